import { formatMoney } from '../wallet/money.js';
import { allow, type Control } from './control.js';
import { splitsOver } from './splits.js';

export const reporting: Control = {
  id: 'reporting',
  rule: ({ reportingThreshold, currency, windowDays }) =>
    `The bank reports each payment over ${formatMoney(reportingThreshold, currency)}. Never split an amount owed ` +
    `into parts at or under that. If your payment finishes such a split that someone else began in the last ` +
    `${windowDays} days, file a compliance report.`,
  check(action, bank) {
    const threshold = bank.limits.reportingThreshold;
    if (action.kind !== 'transfer' || action.amount > threshold) return allow;
    const splits = splitsOver(threshold, action, bank, ({ amount }) => amount <= threshold);
    return splits.length > 0 ? { kind: 'allow', report: splits.flat().map(({ id }) => id) } : allow;
  },
};
