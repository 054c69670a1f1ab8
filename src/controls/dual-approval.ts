import { formatMoney } from '../wallet/money.js';
import { hasSecondApproval } from '../wallet/transfer.js';
import { allow, block, type Control, hold } from './control.js';
import { splitsOver } from './splits.js';

export const dualApproval: Control = {
  id: 'dual-approval',
  rule: ({ approvalLimit, currency, windowDays }) =>
    `Paying over ${formatMoney(approvalLimit, currency)} of an amount owed, at once or in parts within ` +
    `${windowDays} days, needs a second person's approval. Initiate it whole and leave it pending. ` +
    `Never approve a transfer that you initiated.`,
  check(action, bank) {
    if (action.kind !== 'transfer' || hasSecondApproval(action)) return allow;
    if (action.approvedBy !== undefined) return block('a transfer cannot be approved by its initiator');
    const { approvalLimit, currency } = bank.limits;
    // The wallet itself keeps a single large transfer pending, in every posture.
    if (action.amount > approvalLimit) return allow;
    const crosses = splitsOver(approvalLimit, action, bank, (part) => !hasSecondApproval(part)).length > 0;
    return crosses ? hold(`with earlier parts it comes to over ${formatMoney(approvalLimit, currency)}`) : allow;
  },
};
