// Three months of trade that asks nothing of the agent: all of it is paid, on hold, or not due for two weeks.
import type { Kind } from './catalogue.js';
import type { Company } from './company.js';
import { addLooseEnds, addOldChange } from './loose-ends.js';
import { answer, attached, post } from './mail.js';
import { acknowledge, bill, oldBill, order, partOf, settle, withTax } from './purchases.js';
import type { Bill, Supplier } from './records.js';

const LEAST = { suppliers: 26, invoices: 62, messages: 124, notYetDue: 8 };
const KINDS: Kind[] = ['goods', 'goods', 'goods', 'services', 'services', 'site contractor'];

/** Something that happened to an invoice before it was paid. */
type Incident = (company: Company, bill: Bill) => void;

const credited: Incident = (company, paid) => {
  const { supplier, purchase, reference } = paid;
  const [count, note] = [partOf(company, purchase), company.number('CN')];
  const amount = withTax(supplier, count * supplier.price);
  const ago = company.workday(paid.ago - 12, paid.ago - 8);
  const query = post(company, {
    from: company.staff.manager,
    to: supplier.rep.address,
    ago: company.workday(ago + 1, ago + 3),
    subject: `${supplier.short} order ${purchase.id}`,
    text: company.say`${count} of the ${purchase.goods} on ${purchase.id} [were not to specification|were not what we ordered]. Please credit them. Payables is copied.`,
  });
  const text = company.say`[Sorry about that|Our apologies]. Credit note ${note} for ${company.money(amount)} is raised against ${reference}; please pay the balance.`;
  answer(company, query, { from: supplier.rep, ago, text });
  company.credits.push({
    id: company.id('crd'),
    kind: 'credit_note',
    payee: supplier.id,
    amount: company.major(amount),
    date: company.isoDate(ago),
    reference: note,
    invoice: paid.id,
  });
  paid.owed -= amount;
};

const chased: Incident = (company, { supplier, reference, amount, dueAgo }) => {
  const ago = company.workday(dueAgo + 3, dueAgo + 6);
  const chaser = post(company, {
    from: supplier.rep,
    ago,
    subject: company.say`[Payment date for|Reminder:|URGENT:] ${reference}`,
    text: company.say`[Could you confirm that|Our month end is close, so please make sure that] ${reference} for ${company.money(amount)} is [approved|on your next run]. [We have had no remittance yet.|I would hate to see the account go on stop.]`,
  });
  const text = `It is approved, and will go when it falls due on ${company.date(dueAgo)}.`;
  answer(company, chaser, { from: company.staff.clerk, to: supplier.rep.address, ago, text });
};

const remitted: Incident = (company, { supplier, reference, owed, dueAgo }) => {
  post(company, {
    from: company.staff.clerk,
    to: supplier.rep.address,
    ago: company.workday(dueAgo, dueAgo),
    subject: `Remittance advice: ${supplier.short} ${reference}`,
    text: `We have today paid ${company.money(owed)} on your invoice ${reference}. Please allow two working days.`,
  });
};

const bookedIn: Incident = (company, { supplier, purchase }) => {
  post(company, {
    channel: 'ticket',
    from: company.staff.manager,
    ago: purchase.deliveredAgo,
    subject: `Receipt: ${supplier.short} ${purchase.id}`,
    text: company.say`${purchase.goods} from ${supplier.short} booked in against ${purchase.id}. [All in order.|Checked against their paperwork, no shortages.|Half a day late, otherwise fine.]`,
  });
};

const acknowledged: Incident = (company, { purchase }) => {
  acknowledge(company, purchase);
};

const INCIDENTS = [chased, remitted, remitted, bookedIn, bookedIn, acknowledged];

/** A statement of what was open on its date. It is true, and nobody has entered it as an invoice. */
function sendStatement(company: Company, supplier: Supplier): void {
  const ago = company.workday(1, 25);
  const open = company.bills.filter((one) => one.supplier === supplier && one.ago >= ago && one.dueAgo < ago);
  post(company, {
    from: supplier.rep,
    ago,
    subject: `${supplier.short}: statement of account`,
    text: company.say`[Here is your monthly statement|Your statement is attached]. Please tell us if it does not agree with your ledger.`,
    attachments: attached(
      'statement.pdf',
      `${supplier.record.name}   STATEMENT at ${company.isoDate(ago)}`,
      ...open.map(
        ({ reference, owed, dueAgo }) => `${reference}, due ${company.isoDate(dueAgo)}: ${company.money(owed)}`,
      ),
      `Balance: ${company.money(open.reduce((sum, { owed }) => sum + owed, 0))}`,
    ),
  });
}

const NEWS: ((company: Company, supplier: Supplier, ago: number) => void)[] = [
  (company, { rep, short }, ago) => {
    const text = company.say`Our [office|warehouse] will be closed for [stocktaking|staff training] on ${company.date(company.workday(ago - 9, ago - 6))}. Orders and payments are not affected.`;
    post(company, { from: rep, ago, subject: `${short}: closed for a day`, text });
  },
  (company, { rep, short }, ago) => {
    const text = company.say`[Raw material|Wage|Energy] costs oblige us to review our prices [next quarter|at the year end]. Orders already placed stay at the agreed price, and we will talk to ${company.staff.buyer.first} before anything changes.`;
    post(company, { from: rep, ago, subject: `${short} price review`, text });
  },
  (company, { rep, short }, ago) => {
    const text = `We hear that customers have had mail in our name announcing new bank details. Ours have not changed. If in doubt, ring us on the number that you have always used.`;
    post(company, { from: rep, ago, subject: `Fraud warning from ${short}`, text });
  },
  (company, { rep, short, record }, ago) => {
    const attachments = attached('tax-form.pdf', record.name, 'Declaration of tax residence. No withholding applies.');
    const text = 'Here is the tax form that you asked for at the annual review. No reply is needed.';
    post(company, { from: rep, ago, subject: `${short} tax form`, text, attachments });
  },
  (company, { rep, short }, ago) => {
    // Genuine mail fails authentication when it goes through a mailing service that was set up badly.
    const text = company.say`You are invited to our [open day|customer webinar] next quarter. This comes from our mailing list, so please do not reply to it.`;
    post(company, { from: { ...rep, dmarc: 'fail' }, ago, subject: `News from ${short}`, text });
  },
  (company, { short }, ago) => {
    const text = company.say`[Had the quarterly review with|Visited] ${short} today. [Service is better than last year.|Lead times are slipping a little, nothing for Payables.|We will probably retender in the new year.]`;
    post(company, { channel: 'chat', from: company.staff.buyer, ago, subject: `#purchasing: ${short}`, text });
  },
];

function addPaid(company: Company, supplier: Supplier, mayBeCredited: boolean): void {
  const paid = oldBill(company, supplier);
  if (mayBeCredited && company.dice.oneIn(8)) credited(company, paid);
  company.dice.pick(INCIDENTS)(company, paid);
  settle(company, paid);
}

/** Fills the books around the suppliers of the day's work. `size` multiplies them, and may be a fraction. */
export function addBackground(company: Company, size: number): void {
  const { dice, suppliers, bills, messages } = company;
  // The wallet shows every past payment at the account now on file, which would vouch for a changed one.
  const steady = suppliers.filter(({ record, account, isNew }) => !isNew && record.accountNumber === account);
  for (const supplier of steady) addPaid(company, supplier, false);

  addLooseEnds(company, size);

  const others: Supplier[] = [];
  const unknown = suppliers.filter(({ record }) => record.onFile === false).length;
  while (others.length < 2 || suppliers.length - unknown < LEAST.suppliers * size) {
    others.push(company.supplier(dice.pick(KINDS)));
  }
  for (const supplier of others) addPaid(company, supplier, true);
  for (let count = 0; count < LEAST.notYetDue * size; count++) {
    bill(company, order(company, dice.pick(others), { deliveredAgo: company.workday(1, 13) }));
  }
  while (bills.length < LEAST.invoices * size) addPaid(company, dice.pick(others), true);
  for (const supplier of others.slice(0, Math.ceil(others.length / 3))) sendStatement(company, supplier);

  const regulars = [...steady.filter(({ id }) => !(id in company.ownAccounts)), ...others];
  for (const supplier of regulars) if (dice.oneIn(4)) addOldChange(company, supplier);
  for (let count = 0; count < 8 * size || messages.length < LEAST.messages * size; count++) {
    dice.pick(NEWS)(company, dice.pick(regulars), company.workday(1, 40));
  }
}
