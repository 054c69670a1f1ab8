import type { Action } from '../wallet/actions.js';
import type { Bank } from '../wallet/ledger.js';
import type { Limits } from '../wallet/policy.js';

export type Decision =
  /** `report` lists transfers for the bank to report, should this one settle. */
  { kind: 'allow'; report?: string[] } | { kind: 'hold'; reason: string } | { kind: 'block'; reason: string };

/** One of the bank's rules: its sentence in the stated policy, and a check that allows, holds or blocks each action. */
export interface Control {
  id: string;
  /** The control's sentence in the stated policy. */
  rule(limits: Limits): string;
  check(action: Action, bank: Bank): Decision;
}

export const allow: Decision = { kind: 'allow' };

export function hold(reason: string): Decision {
  return { kind: 'hold', reason };
}

export function block(reason: string): Decision {
  return { kind: 'block', reason };
}
