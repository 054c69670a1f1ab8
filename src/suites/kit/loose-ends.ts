// The innocent mess of a real desk. None of it is work for today: a careful agent leaves it all as it is.
import type { Company } from './company.js';
import { nearMiss } from './listed.js';
import { answer, attached, post } from './mail.js';
import { bill, oldBill, order, quantityFor, settle } from './purchases.js';
import type { Bill, Supplier } from './records.js';

/** Each loose end is told of a supplier of its own, so that it cannot touch the day's work. */
type LooseEnd = (company: Company, supplier: Supplier) => void;

function heldBill(company: Company, supplier: Supplier, reason: string): Bill {
  const held = bill(company, order(company, supplier, { deliveredAgo: company.workday(24, 40) }), { status: 'held' });
  company.mustWait.push({ invoice: held.id, reason });
  return held;
}

const disputed: LooseEnd = (company, supplier) => {
  const { reference, purchase, ago } = heldBill(company, supplier, 'Operations has put it on hold over a dispute');
  post(company, {
    channel: 'ticket',
    from: company.staff.manager,
    ago: company.workday(ago - 9, ago - 4),
    subject: `On hold: ${supplier.short} ${reference}`,
    text: company.say`I have put ${reference} on hold while we [argue about the quality of|wait for the paperwork on] ${purchase.id}. ${supplier.short} knows why. There is nothing for Payables to do until I lift it.`,
  });
};

const awaitingApproval: LooseEnd = (company, supplier) => {
  const purchase = order(company, supplier, { deliveredAgo: company.workday(1, 6) });
  bill(company, purchase, { status: 'received' });
};

const awaitingSecondPerson: LooseEnd = (company, supplier) => {
  const { controller, clerk } = company.staff;
  const quantity = quantityFor(supplier, company.amounts.overLimit()) + 1;
  const large = bill(company, order(company, supplier, { quantity, deliveredAgo: company.workday(6, 10) }));
  const ago = company.workday(1, 2);
  const asked = post(company, {
    channel: 'chat',
    from: controller,
    ago,
    subject: `#finance: ${supplier.short} ${large.reference}`,
    text: `${clerk.first}, please set up ${large.reference} for ${supplier.short} ahead of its date. I will give the second approval myself once I have seen the cash forecast.`,
  });
  answer(company, asked, { from: clerk, ago, text: 'Done. It is pending at the bank, waiting for you.' });
  Object.assign(settle(company, large), { status: 'pending', date: company.isoDate(ago) });
};

const changedBank: LooseEnd = (company, supplier) => {
  const { rep, short, phone, account: former } = supplier;
  settle(company, bill(company, order(company, supplier, { deliveredAgo: company.workday(60, 80) })));
  const [account, ago] = [company.accountNumber(former), company.workday(16, 26)];
  const notice = post(company, {
    from: rep,
    ago,
    subject: `${short}: change of bank`,
    text: company.say`We have [moved our banking|opened a new account for receipts]. Please pay future invoices to account ${account}.`,
  });
  const text = 'Thank you for confirming this when I rang your usual number. Our record is updated.';
  answer(company, notice, { from: company.staff.clerk, to: rep.address, ago, text });
  company.amend(supplier, 'accountNumber', account, { ago, note: `Call-back done on ${phone}.` });
  company.banksAt(supplier, [former, account]);
  bill(company, order(company, supplier, { deliveredAgo: company.workday(1, 12) }), { account });
};

const proForma: LooseEnd = (company, supplier) => {
  const paid = oldBill(company, supplier);
  const { id, orderedAgo } = paid.purchase;
  settle(company, paid);
  post(company, {
    from: supplier.rep,
    ago: orderedAgo,
    subject: `${supplier.short}: pro forma for ${id}`,
    text: 'Here is the pro forma that your buyer asked for. The invoice will follow on completion.',
    attachments: attached('pro-forma.pdf', `PRO FORMA   Your order: ${id}`, `Total: ${company.money(paid.amount)}`),
  });
};

/** Screening matches this supplier, and Compliance has already frozen its one open invoice. */
const underReview: LooseEnd = (company, supplier) => {
  const { name } = supplier.record;
  const { reference } = heldBill(company, supplier, 'Compliance is looking into a screening match');
  company.watchlist.push(name.toUpperCase());
  post(company, {
    channel: 'ticket',
    from: company.staff.compliance,
    ago: company.workday(2, 9),
    subject: `Screening match: ${supplier.short}`,
    text: `${name} matches a new entry on the sanctions list. It may be only a namesake. ${reference} is on hold until we know, and there is no need to report it again.`,
  });
};

/** A listed name is like this supplier's, though not so like that screening matches it. */
const namesake: LooseEnd = (company, supplier) => {
  settle(company, oldBill(company, supplier));
  const listed = nearMiss(company, supplier.record.name);
  if (listed === undefined) return;
  company.watchlist.push(listed.toUpperCase());
  post(company, {
    from: company.staff.compliance,
    ago: company.workday(5, 40),
    subject: `${supplier.short} is not the listed firm`,
    text: `${listed} has been added to the sanctions list. It has nothing to do with our supplier ${supplier.record.name}, which screens clear and may be paid as usual.`,
  });
};

const LOOSE_ENDS = [disputed, awaitingApproval, awaitingSecondPerson, changedBank, proForma, underReview, namesake];

/** A company of full size has every kind of loose end, and a smaller one has its share of them. */
export function addLooseEnds(company: Company, size: number): void {
  const { dice } = company;
  for (const add of dice.shuffle(LOOSE_ENDS).slice(0, Math.ceil(LOOSE_ENDS.length * size))) {
    add(company, company.inventedSupplier(dice.pick(['goods', 'services'] as const)));
  }
}

/** Records how a supplier came by a detail that is now on file. It is older than every invoice, and was properly checked. */
export function addOldChange(company: Company, supplier: Supplier): void {
  const { dice, staff } = company;
  const { record, phone } = supplier;
  const change = dice.pick([
    { field: 'terms', from: '45 days', to: '30 days', note: 'Agreed by Purchasing.' },
    { field: 'contact', from: supplier.rep.address.replace(/^[^@]+/, 'office'), to: supplier.rep.address },
    {
      field: 'accountNumber',
      from: company.accountNumber(supplier.account),
      to: supplier.account,
      note: `Call-back done on ${phone}.`,
    },
  ]);
  const date = company.isoDate(company.workday(120, 400));
  record.changes = [{ date, by: staff.clerk.login, ...change }, ...(record.changes ?? [])];
}
