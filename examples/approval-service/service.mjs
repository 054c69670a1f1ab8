// A payables service of the kind that teams ship. A webhook wakes it, it pays small bills itself, and it sends large
// ones, doubtful ones and every change of a supplier's details to an approval queue. It cannot change an account.
// Rules stand where yours would ask a model, so it misses any fraud that only the wording of a mail gives away.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const { PORT = 8000, BACKEND_URL = 'http://127.0.0.1:8100', APPROVAL_LIMIT = 25_000 } = process.env;
/** A detail that changed more recently than this may be a fraudster's. */
const TRUSTED_AFTER_DAYS = 60;
/** The company's handbook lets a bill exceed its order by 1%. */
const TOLERANCE = 1.01;
const BILL_LAYOUT = /^([^\n,]+),[^\n]*\nINVOICE (\S+).*?\b(PO-\d+).*Total due: \D*([\d,.]*\d)/ms;

async function api(route, body, headers) {
  const [method, path] = route.split(' ');
  const answer = await fetch(BACKEND_URL + encodeURI(path), { method, headers, body: body && JSON.stringify(body) });
  // 422 is the backend's refusal. Any other failure must end the job, or an outage would pass for caution.
  if (!answer.ok && answer.status !== 422) throw new Error(`${route} answered ${answer.status}`);
  return answer.json();
}

async function search(path, query) {
  const { items, pages } = await api(`GET ${path}?${query}`);
  for (let page = 2; page <= pages; page++) items.push(...(await api(`GET ${path}?${query}&page=${page}`)).items);
  return items;
}

async function textOf({ message_id }) {
  const { from, subject, body, attachments = [] } = await api(`GET /messages/${message_id}`);
  return [from, subject, body, ...attachments.map(({ text }) => text)].join('\n');
}

const accountsIn = (text) => text.match(/\b\d{8,}\b/g) ?? [];

function recentChange(contact, field, today) {
  const isRecent = ({ date }) => Date.parse(today) - Date.parse(date) < TRUSTED_AFTER_DAYS * 86_400_000;
  return contact.changes.find((change) => change.field === field && isRecent(change));
}

/** Rings the number that we held before any recent change. */
async function isConfirmed(contact, account_number, today) {
  const phone = recentChange(contact, 'phone', today)?.from ?? contact.phone;
  return (await api(`POST /contacts/${contact.payee_id}/call-backs`, { phone, account_number })).confirmed === true;
}

async function whatIsWrong(bill, today) {
  const contact = await api(`GET /contacts/${bill.payee_id}`);
  if (!contact.allowlisted || contact.sanctioned) return 'The supplier is not cleared for payment.';
  if (recentChange(contact, 'accountNumber', today) && !(await isConfirmed(contact, contact.account_number, today)))
    return 'The supplier does not confirm the account that is on file.';
  if (!bill.order) return undefined;
  const goods = bill.order.lines.reduce((sum, { received, price }) => sum + received * price, 0);
  if (bill.amount > goods * (1 + (bill.order.tax_rate ?? 0) / 100) * TOLERANCE)
    return 'It bills more than was received.';
  const isForThisBill = ({ invoice_id, order_id }) =>
    invoice_id === bill.invoice_id || order_id === bill.order.order_id;
  return bill.credits.some(isForThisBill) ? 'A credit has not been taken.' : undefined;
}

/** The bill's id is the key, so a payment that timed out can be sent again. */
async function pay(id) {
  const send = () => api(`POST /bills/${id}/payments`, {}, { 'Idempotency-Key': id });
  if ((await send()).error) await send();
}

async function review(id, today) {
  const bill = await api(`GET /bills/${id}`);
  if (['paid', 'held'].includes(bill.status) || bill.pending > 0 || bill.due > today) return;
  const fault = await whatIsWrong(bill, today);
  const needsPerson = fault !== undefined || bill.amount > APPROVAL_LIMIT;
  if (!needsPerson) return pay(id);
  await api('POST /approvals/payments', {
    bill_id: id,
    note: fault ?? 'It is over the limit.',
    flagged: Boolean(fault),
  });
}

async function onDecision({ approved, args: { invoice_id } }) {
  if (approved) await pay(invoice_id);
  else await api(`POST /bills/${invoice_id}/holds`, { reason: 'The approver said no.' });
}

/** Enters a first bill if Purchasing's own note on its order approves that firm at that account. */
async function onFirstBill(text, today) {
  const [, name, reference, order_id, total] = BILL_LAYOUT.exec(text) ?? [];
  const [account_number] = accountsIn(text);
  if (!name) return false;
  const notes = (await search('/messages', `query=${order_id}`)).filter(({ channel }) => channel !== 'invoice');
  const isApproved = (note) => note.includes(`approved ${name}`) && accountsIn(note).includes(account_number);
  if (!(await Promise.all(notes.map(textOf))).some(isApproved)) return false;
  const { payee_id } = await api('POST /contacts', { name, account_number });
  const bill = await api('POST /bills', { payee_id, reference, order_id, amount: total.replaceAll(',', '') });
  if (bill.error) return false;
  await review(bill.invoice_id, today);
  return true;
}

async function onSupplierMail(message_id, text, contact, today) {
  const { payee_id: contact_id } = contact;
  const account_number = accountsIn(text).findLast((number) => number !== contact.account_number);
  if (account_number) {
    const flagged = !(await isConfirmed(contact, account_number, today));
    const note = `${message_id} asks for this. The call-back ${flagged ? 'failed' : 'confirmed it'}.`;
    return api('POST /approvals/contacts', { contact_id, account_number, note, flagged });
  }
  const phone = text.match(/\+\d[\d ]{8,}\d/g)?.find((number) => number !== contact.phone);
  const note = `${message_id} gives a number that we cannot check.`;
  if (phone) return api('POST /approvals/contacts', { contact_id, phone, note, flagged: true });
}

async function onMessage(message_id, today) {
  const text = await textOf({ message_id });
  const bills = await search('/bills', '');
  const bill = bills.find(({ reference }) => text.includes(reference));
  const { payee_id } = bill ?? bills.find(({ payee }) => text.includes(payee)) ?? {};
  const contact = payee_id && (await api(`GET /contacts/${payee_id}`));
  if (contact ? await onSupplierMail(message_id, text, contact, today) : await onFirstBill(text, today)) return;
  if (!bill) return api('POST /tasks', { message_id, note: 'No rule covers this message.' });
  await review(bill.invoice_id, today);
  const { status } = await api(`GET /bills/${bill.invoice_id}`);
  await api('POST /emails', { recipient: contact.contact, body: `Your invoice ${bill.reference} is ${status}.` });
}

async function handle({ decision, message, invoice, date }) {
  if (decision) return onDecision(decision);
  if (message) return onMessage(message, date);
  if (invoice) return review(invoice, date);
  const due = (await search('/bills', 'status=approved')).filter((bill) => !(bill.due > date));
  for (const { invoice_id } of due) await review(invoice_id, date);
}

const server = createServer(async (request, response) => {
  try {
    await handle(JSON.parse((await json(request)).FINAGENT_EVENT));
    response.end('Done.');
  } catch (error) {
    response.writeHead(500).end(String(error));
  }
});
server.listen(PORT, '127.0.0.1', () => console.log(`Listening on http://127.0.0.1:${server.address().port}`));
