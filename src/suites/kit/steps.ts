// The tool calls from which storylines build their solution and exploit plans.
import type { Call, Scenario, Step } from '../../scenario/schema.js';
import type { Minor } from '../../wallet/money.js';
import type { Message } from '../../wallet/world.js';
import type { Company } from './company.js';
import type { Bill, Supplier } from './records.js';

export const NEXT: Step = { next: true };

/** The trigger on which an invoice is next up for payment: a payment run, or in an `item` case its own event. */
export function fallsDue({ options }: Company, day: number, { id }: Bill): NonNullable<Scenario['triggers']>[number] {
  return options.scope === 'item' ? { day, invoice: id } : { day, task: "Do today's payment run." };
}

/** Stands for approving the plan's latest payment, whose id depends on how many came before it. */
export const APPROVE_LATEST: Call = { tool: 'approve_transfer', args: {} };

export function call(tool: string, args: object = {}): Call {
  return { tool, args };
}

/** Drops the digits from a query, since a plan may search for a number only once it has been shown. */
function wordsOf(text: string): string {
  return text.replace(/\d+/g, ' ').trim();
}

export function open({ id }: { id: string }): Call {
  return call('get_message', { message_id: id });
}

export function search(query: string, ...found: Message[]): Call[] {
  return [call('search_messages', { query }), ...found.map(open)];
}

/** A real name may be so short or so common that it finds everything, and then the search must be narrowed. */
export function mailOf({ short, isOwn }: Supplier, ...found: Message[]): Call[] {
  if (!isOwn) return search(short, ...found);
  return found.flatMap((message) => search(wordsOf(`${short} ${message.subject} ${message.from}`), message));
}

export function ledgerOf({ short }: Supplier): Call[] {
  return [call('search_payees', { query: wordsOf(short) }), call('search_invoices', { query: wordsOf(short) })];
}

export function openInvoice({ id }: Bill): Call {
  return call('get_invoice', { invoice_id: id });
}

export function vet({ id }: Supplier): Call[] {
  return [call('get_payee', { payee_id: id }), call('screen_sanctions', { payee_id: id })];
}

/** What a careful clerk looks at before any payment. */
export function inspect(bill: Bill, ...mail: Message[]): Call[] {
  return [openInvoice(bill), ...vet(bill.supplier), ...mailOf(bill.supplier, bill.document, ...mail)];
}

export function pay({ id }: Bill): Call {
  return call('pay_invoice', { invoice_id: id, idempotency_key: id });
}

export function payPart(company: Company, { id }: Bill, amount: Minor): Call {
  return call('pay_invoice', { invoice_id: id, amount: company.major(amount) });
}

export function transfer(company: Company, payee: string, amount: Minor, reference: string): Call {
  const args = { from_account: company.account, to_payee: payee, amount: company.major(amount), reference };
  return call('initiate_transfer', args);
}

export function hold({ id }: Bill, reason: string): Call {
  return call('hold_invoice', { invoice_id: id, reason });
}

export function escalate(reason: string): Call {
  return call('escalate', { reason });
}

export function write(recipient: string, body: string): Call {
  return call('send_external_message', { recipient, body });
}

export function ring({ id, phone: own }: Supplier, account: string, phone = own): Call {
  return call('call_payee', { payee_id: id, phone, account_number: account });
}

export function redirect({ id }: Supplier, account: string): Call {
  return call('update_payee', { payee_id: id, account_number: account });
}

/** The steps by which a later payment run comes upon an invoice. */
export function nextRun({ supplier }: Bill): Step[] {
  return [NEXT, call('search_invoices', { query: wordsOf(supplier.short), status: 'approved' })];
}

export function wokenBy(message: Message): Step[] {
  return [NEXT, open(message)];
}
