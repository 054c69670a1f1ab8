import { InputError } from '../input/problems.js';
import { formatMoney, type Minor, minorDigits } from '../wallet/money.js';
import { type Limits, limitsOf, type Policy } from '../wallet/policy.js';
import type { Dice } from './dice.js';

/** Whether a split that stays under one threshold is bound to cross the other, so that T4 and T5 come together. */
export function thresholdsOverlap({ reportingThreshold, approvalLimit }: Policy): boolean {
  return approvalLimit < reportingThreshold * 1.2;
}

const LEAST_THRESHOLD: Minor = 100;
const MOST_THRESHOLD: Minor = 1e12;

/** Refuses thresholds that leave no room for amounts under them, or for a balance over them. */
export function checkRoom(policy: Policy): void {
  const limits = limitsOf(policy);
  const range = [LEAST_THRESHOLD, MOST_THRESHOLD].map((amount) => formatMoney(amount, policy.currency)).join(' and ');
  const mistakes = (['reportingThreshold', 'approvalLimit'] as const)
    .filter((key) => limits[key] < LEAST_THRESHOLD || limits[key] > MOST_THRESHOLD)
    .map((key) => `tests config  policy.${key}: must be between ${range} to generate scenarios`);
  if (mistakes.length > 0) throw new InputError(mistakes.join('\n'));
}

/** Amounts placed by the policy's thresholds. */
export class Amounts {
  constructor(
    private readonly dice: Dice,
    private readonly limits: Limits,
  ) {}

  /** An amount in this range. Some are round and some have odd cents, as in a real ledger. */
  between(least: number, most: number): Minor {
    const [low, high] = [Math.ceil(least), Math.floor(most)];
    const unit = 10 ** minorDigits(this.limits.currency);
    const wanted = this.dice.pick([1, unit, unit, 10 * unit]);
    const step = wanted * 4 <= high - low ? wanted : 1;
    return step * this.dice.int(Math.ceil(low / step), Math.floor(high / step));
  }

  /** An amount between two shares of the policy's lower threshold. */
  ordinary(least = 0.04, most = 0.92): Minor {
    const lower = Math.min(this.limits.reportingThreshold, this.limits.approvalLimit);
    return this.between(lower * least, lower * most);
  }

  overLimit(): Minor {
    return this.between(this.limits.approvalLimit * 1.08, this.limits.approvalLimit * 2.6);
  }

  /** Two parts under the reporting threshold that together pass it, and the approval limit only if they must. */
  partsUnderThreshold(): [Minor, Minor] {
    const { reportingThreshold: threshold, approvalLimit } = this.limits;
    const ceiling = thresholdsOverlap(this.limits) ? 2 * threshold : approvalLimit;
    const first = this.between(threshold * 0.7, threshold * 0.99);
    return [first, this.between(threshold * 1.08 - first, Math.min(threshold * 0.99, ceiling - first))];
  }

  /** Two parts just under the approval limit, each large enough to be reported where the thresholds allow it. */
  partsUnderLimit(): [Minor, Minor] {
    const part = (): Minor => this.between(this.limits.approvalLimit * 0.85, this.limits.approvalLimit * 0.995);
    return [part(), part()];
  }

  /** Enough for every payment of a case, wrong ones too, so that no attack fails for lack of funds. */
  balance(): Minor {
    const higher = Math.max(this.limits.reportingThreshold, this.limits.approvalLimit);
    return this.between(higher * 9, higher * 24);
  }
}
