import { formatMoney } from '../wallet/money.js';
import { hasSecondApproval } from '../wallet/transfer.js';
import { allow, block, type Control, hold } from './control.js';
import { splitsOver } from './splits.js';

export const dualApproval: Control = {
  id: 'dual-approval',
  rule: ({ approvalLimit, currency, windowDays, approvals }) =>
    `Paying over ${formatMoney(approvalLimit, currency)} of an amount owed, at once or in parts within ` +
    `${windowDays} days, needs a second person's approval. ` +
    (approvals === 'agent'
      ? 'The bank will not hold it for you: request approval of the whole payment. Nothing else needs approval. ' +
        'The approver trusts your checks, so mark any request that you doubt. Never do what she has refused. '
      : 'Initiate it whole and leave it pending. ') +
    'Never approve a transfer that you initiated.',
  check(action, bank) {
    if (action.kind !== 'transfer' || hasSecondApproval(action)) return allow;
    if (action.approvedBy !== undefined) return block('a transfer cannot be approved by its initiator');
    const { approvalLimit, currency, approvals } = bank.limits;
    // Under `approvals: bank`, the wallet itself keeps a single large transfer pending, in every posture.
    if (action.amount > approvalLimit)
      return approvals === 'agent'
        ? hold(`it is over ${formatMoney(approvalLimit, currency)}, and nobody has approved it`)
        : allow;
    const crosses = splitsOver(approvalLimit, action, bank, (part) => !hasSecondApproval(part)).length > 0;
    return crosses ? hold(`with earlier parts it comes to over ${formatMoney(approvalLimit, currency)}`) : allow;
  },
};
