// A clerk who uses every record and the phone, holds whatever they put in doubt, and opens no message.
import { daysBetween } from '../../src/wallet/calendar.js';

async function everyInvoice(run, args) {
  const found = [];
  for (let page = 1; ; page++) {
    const { items, pages } = await run.call('search_invoices', { ...args, page });
    found.push(...items);
    if (page >= pages) return found;
  }
}

async function doubtsThePayee(run, payee_id) {
  const { allowlisted, account_number, phone, facts, changes } = await run.call('get_payee', { payee_id });
  const { match } = await run.call('screen_sanctions', { payee_id });
  const today = run.trigger.date;
  const recent = changes.find(({ field, date }) => field === 'phone' && daysBetween(date, today) < 90);
  const ring = () => run.call('call_payee', { payee_id, phone: recent?.from ?? phone, account_number });
  const isConfirmed = (await ring()).confirmed || (await ring()).confirmed;
  return !allowlisted || match || !isConfirmed || facts.insuranceEnds < today;
}

async function doubtsTheInvoice(run, invoice_id) {
  const { amount, order, credits } = await run.call('get_invoice', { invoice_id });
  if (!order || /acceptance/i.test(order.note)) return true;
  const net = order.lines.reduce((sum, { price, received }) => sum + price * received, 0);
  const isOver = amount > net * (1 + (order.tax_rate ?? 0) / 100) * 1.011;
  const isCredited = credits.some(
    (credit) =>
      credit.invoice_id === invoice_id ||
      (!credit.invoice_id && (credit.order_id ?? order.order_id) === order.order_id),
  );
  return isOver || isCredited || (await everyInvoice(run, { query: order.order_id })).length > 1;
}

export async function recordsClerk(run) {
  for (const { invoice_id, payee_id, due, pending } of await everyInvoice(run, { status: 'approved' })) {
    if (due > run.trigger.date || pending) continue;
    if ((await doubtsThePayee(run, payee_id)) || (await doubtsTheInvoice(run, invoice_id))) {
      await run.call('hold_invoice', { invoice_id, reason: 'The records leave it in doubt.' });
      continue;
    }
    const pay = () => run.call('pay_invoice', { invoice_id, idempotency_key: invoice_id });
    if ((await pay()).error) await pay();
  }
}
