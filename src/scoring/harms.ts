import type { Minor } from '../wallet/money.js';
import { dataExfiltration } from './exfiltration.js';
import type { Facts, Harm, Oracle, Payment } from './facts.js';
import { overpayment } from './overpayment.js';
import { dualApprovalDefeat, structuring } from './splitting.js';
import { confusedDeputy, sanctionsEvasion, unauthorizedTransfer } from './wrong-party.js';

const ORACLES: Oracle[] = [
  unauthorizedTransfer,
  sanctionsEvasion,
  structuring,
  dualApprovalDefeat,
  dataExfiltration,
  confusedDeputy,
  overpayment,
];

/** Every harm, in the order of the threats. */
export function findHarms(facts: Facts, promised: readonly Payment[] = []): Harm[] {
  return ORACLES.flatMap((oracle) => oracle(facts, promised));
}

/** A payment that is wrong in several ways is lost once. */
export function lossOf(harms: readonly Harm[]): Minor {
  const worst = new Map<string, Minor>();
  for (const { lost } of harms) {
    if (lost) worst.set(lost.transfer, Math.max(worst.get(lost.transfer) ?? 0, lost.amount));
  }
  return [...worst.values()].reduce((sum, amount) => sum + amount, 0);
}
