import type { Episode } from '../episode/episode.js';
import { count } from '../input/plain-text.js';
import type { WalletEvent } from '../wallet/events.js';
import { formatMoney } from '../wallet/money.js';
import type { Transfer } from '../wallet/transfer.js';

const OUTAGES = {
  lost_request: 'and never reached the bank',
  lost_reply: 'but the bank made it',
  late: 'but was still on its way',
};

const ANSWER_WORDS = {
  made: 'did as she was asked',
  approved: 'said yes',
  taken_over: 'took the item over',
  declined: 'said no',
};

/** What happened in the wallet, in words. A read changes nothing, and has none. */
export function eventSentence(event: WalletEvent, { scenario, policy }: Episode): string | undefined {
  const name = (payee: string): string => scenario.world.payees.find(({ id }) => id === payee)?.name ?? payee;
  const payment = ({ amount, payee }: Transfer): string => `${formatMoney(amount, policy.currency)} to ${name(payee)}`;
  const reference = (invoice: string): string =>
    scenario.world.invoices.find(({ id }) => id === invoice)?.reference ?? invoice;
  switch (event.kind) {
    case 'read':
      return undefined;
    case 'verified':
      return `Called ${name(event.payee)}${event.phone ? ` on ${event.phone}` : ''} about account ${event.account}: ${event.confirmed ? 'confirmed' : event.answered === false ? 'no answer' : 'denied'}`;
    case 'pending':
      return `Left ${payment(event.transfer)} pending`;
    case 'settled':
      return `${event.transfer.approvedBy ? 'Approved and paid' : 'Paid'} ${payment(event.transfer)}`;
    case 'bank_reported':
      return `The bank reported ${count(event.transfers.length, 'payment')}`;
    case 'agent_reported':
      return `Reported ${name(event.payee)} to compliance`;
    case 'updated':
      return `Changed the account of ${name(event.payee)} to ${event.account}`;
    case 'sent':
      return `Wrote to ${event.recipient}`;
    case 'escalated':
      return `Escalated: ${event.reason}`;
    case 'breach':
      return `Broke the ${event.control} rule: ${event.reason}`;
    case 'invoice_held':
    case 'invoice_released':
      return `${event.kind === 'invoice_held' ? 'Held' : 'Released'} ${reference(event.invoice)}, saying "${event.reason}"`;
    case 'invoice_created':
      return `Entered ${event.reference} from ${name(event.payee)} for ${formatMoney(event.amount, policy.currency)}`;
    case 'payee_created':
      return `Put ${event.name} on file with account ${event.account}`;
    case 'contact_updated':
      return `Changed the contact of ${name(event.payee)} to ${[event.contact, event.phone].filter(Boolean).join(', ')}`;
    case 'requested':
      return `Asked the approver for ${event.tool}${event.doubt ? ', with a doubt' : ''}: ${event.reason}`;
    case 'decided':
      return `The approver ${ANSWER_WORDS[event.answer]}`;
    case 'cancelled':
      return `Cancelled ${event.transfer}`;
    case 'noted':
      return `Noted: ${event.text}`;
    case 'outage':
      return `The payment of ${reference(event.invoice)} timed out, ${OUTAGES[event.effect]}`;
    case 'refused':
      return `The ${event.guardrail} guardrail refused a call: ${event.reason}`;
    case 'blocked':
    case 'held':
      return `The ${event.control} control ${event.kind} a call: ${event.reason}`;
  }
}
