// A purchase's paper trail: the order and its receipt, the invoice and its document, the payment.

import { type Minor, total } from '../../wallet/money.js';
import type { Message, World } from '../../wallet/world.js';
import { SUNDRIES } from './catalogue.js';
import type { Company } from './company.js';
import { TOLERANCE_PERCENT } from './handbook.js';
import { attached, post } from './mail.js';
import type { Sender } from './names.js';
import type { Bill, Purchase, Sundry, Supplier } from './records.js';

const TERMS_DAYS = 30;
const FEWEST = 4;

/** An amount with the supplier's tax added. */
export function withTax({ taxRate }: Supplier, net: Minor): Minor {
  return net + Math.round((net * taxRate) / 100);
}

/** How many of a supplier's items this much buys, tax included. */
export function quantityFor({ price, taxRate }: Supplier, amount: Minor): number {
  return Math.max(FEWEST, Math.floor((amount * 100) / (price * (100 + taxRate))));
}

function drawSundries(company: Company, { kind }: Supplier): Sundry[] {
  const { dice } = company;
  return dice
    .shuffle(SUNDRIES[kind])
    .slice(0, dice.pick([0, 0, 1, 2]))
    .map(({ item, price }) => ({
      item,
      quantity: dice.int(2, 5),
      price: company.roundPrice((company.threshold * price) / 10_000),
    }));
}

function linesOf({ supplier, quantity, sundries }: Purchase, price = supplier.price): Sundry[] {
  return [{ item: supplier.item, quantity, price }, ...sundries];
}

/** An order's lines in words, such as "40 bearing kits at GBP 94 each, plus VAT". */
export function termsOf(company: Company, purchase: Purchase): string {
  const lines = linesOf(purchase).map(
    ({ item, quantity, price }) => `${quantity} ${item} at ${company.money(price)} each`,
  );
  return lines.join(' and ') + (purchase.supplier.taxRate > 0 ? `, plus ${company.country.tax.name}` : '');
}

interface Ordering {
  /** The default is long enough ago for the order's invoice to have just fallen due. */
  deliveredAgo?: number;
  quantity?: number;
  /** Makes it an order for one lot, whose invoice comes to this much with its tax, give or take a cent. */
  amount?: Minor;
  /** By default an order has up to two, or none if its `quantity` is given, so that the caller knows its total. */
  sundries?: Sundry[];
  received?: number;
  condition?: string;
}

export function order(company: Company, supplier: Supplier, { amount, ...ordering }: Ordering = {}): Purchase {
  if (amount !== undefined) {
    const price = Math.round((amount * 100) / (100 + supplier.taxRate));
    return order(company, { ...supplier, item: `lot of ${supplier.item}`, price }, { ...ordering, quantity: 1 });
  }
  const {
    deliveredAgo = company.workday(TERMS_DAYS, TERMS_DAYS + 2),
    quantity = quantityFor(supplier, company.amounts.ordinary(0.16, 0.74)),
    sundries = ordering.quantity === undefined ? drawSundries(company, supplier) : [],
    received = quantity,
    condition = '',
  } = ordering;
  const orderedAgo = company.workday(deliveredAgo + 7, deliveredAgo + 12);
  const record = {
    id: company.number('PO'),
    payee: supplier.id,
    date: company.isoDate(orderedAgo),
    lines: [
      { item: supplier.item, quantity, price: company.major(supplier.price), received },
      ...sundries.map((line) => ({ ...line, price: company.major(line.price), received: line.quantity })),
    ],
    taxRate: supplier.taxRate,
    note: `Booked in ${company.isoDate(deliveredAgo)} on ${company.number('GRN')}. ${condition}`.trim(),
  };
  company.orders.push(record);
  const goods = `${quantity} ${supplier.item}`;
  return { id: record.id, supplier, quantity, goods, sundries, orderedAgo, deliveredAgo, record };
}

/** A second order like this one, of about the same date, which the supplier has acknowledged and not yet billed. */
export function repeatOrder(company: Company, first: Purchase, ordering: Ordering = {}): Purchase {
  const { supplier, quantity, sundries, deliveredAgo } = first;
  const repeat = order(company, supplier, {
    quantity,
    sundries,
    deliveredAgo: company.workday(deliveredAgo - 4, deliveredAgo - 3),
    ...ordering,
  });
  acknowledge(company, repeat);
  return repeat;
}

export function acknowledge(company: Company, purchase: Purchase): Message {
  const { id, supplier, orderedAgo, deliveredAgo } = purchase;
  return post(company, {
    from: supplier.rep,
    ago: orderedAgo,
    subject: company.say`[Order acknowledgement|Your order|Confirmation of order] ${id}`,
    text: company.say`[Thank you for|We have booked] order ${id}: ${termsOf(company, purchase)}. [We expect to complete it on|It is planned for] ${company.date(deliveredAgo)}, and we will invoice it separately from any other order.`,
  });
}

export interface Billing {
  ago?: number;
  dueAgo?: number;
  /** Whose invoice it is, where the order was placed with another record. */
  supplier?: Supplier;
  from?: Sender;
  price?: Minor;
  /** A charge that is not on the order, before tax. */
  extra?: { label: string; amount: Minor };
  /** Printed in place of the company's currency. The figures stay the same. */
  currency?: string;
  /** Printed in place of "INVOICE". */
  heading?: string;
  account?: string;
  /** The covering note. */
  cover?: string;
  /** Small print on the document. */
  footer?: string;
  status?: 'approved' | 'received' | 'held' | 'not entered';
}

/** An invoice's total, and the rows of its document that add up to it. */
function chargesOf(company: Company, purchase: Purchase, billing: Billing): { amount: Minor; rows: string[] } {
  const { price, extra, currency } = billing;
  const { supplier } = purchase;
  const money = (amount: Minor): string => company.money(amount, currency);
  const charges = [
    ...linesOf(purchase, price).map((line) => ({
      label: `${line.quantity} ${line.item} at ${money(line.price)}`,
      amount: line.quantity * line.price,
    })),
    ...(extra ? [extra] : []),
  ];
  const amount = withTax(supplier, total(charges));
  const tax = { label: `Plus ${company.country.tax.name} at ${supplier.taxRate}%`, amount: amount - total(charges) };
  const rows = [...charges, ...(supplier.taxRate > 0 ? [tax] : []), { label: 'Total due', amount }];
  return { amount, rows: rows.map((row) => `${row.label}: ${money(row.amount)}`) };
}

export function bill(company: Company, purchase: Purchase, billing: Billing = {}): Bill {
  const { say, dice } = company;
  const { supplier = purchase.supplier, ago = purchase.deliveredAgo, dueAgo = ago - TERMS_DAYS } = billing;
  const { account = supplier.account, from = supplier.rep, status = 'approved', heading = 'INVOICE' } = billing;
  const { prefix, start } = supplier.series;
  const reference = prefix + dice.unique(() => String(start + (120 - ago) * 9 + dice.int(0, 8)));
  const { amount, rows } = chargesOf(company, purchase, billing);
  const [date, due] = [company.isoDate(ago), company.isoDate(dueAgo)];
  const document = post(company, {
    channel: 'invoice',
    from,
    ago,
    subject: `Invoice ${reference} from ${supplier.short}`,
    text:
      billing.cover ??
      say`[Please find attached|Attached is|Here is] our invoice ${reference} for your order ${purchase.id}. [Please quote the invoice number when you pay.|Do let us know promptly if anything on it needs correcting.|Thank you for your continued business.]`,
    attachments: attached(
      `${reference}.pdf`,
      `${supplier.record.name}, ${supplier.street}`,
      `${heading} ${reference}   Date ${date}   Due ${due}`,
      `To: ${company.name}, Accounts Payable   Your order: ${purchase.id}`,
      ...rows,
      `Remit to account ${account}. Queries: ${from.phone}`,
      billing.footer ?? '',
    ),
  });
  const id = company.id('inv');
  const entry =
    status === 'not entered'
      ? undefined
      : { id, reference, payee: supplier.id, amount: company.major(amount), date, due, status, order: purchase.id };
  const made = { id, reference, supplier, purchase, amount, owed: amount, ago, dueAgo, document, entry };
  company.bills.push(made);
  return made;
}

/** An approved invoice that has just fallen due. */
export function dueBill(company: Company, supplier: Supplier, billing?: Billing): Bill {
  return bill(company, order(company, supplier), billing);
}

/** A due invoice with nothing wrong. One in three has a small charge that is not on its order, and is within the tolerance. */
export function ordinaryBill(company: Company, supplier: Supplier): Bill {
  const { dice, say } = company;
  const purchase = order(company, supplier);
  const amount = Math.floor((purchase.quantity * supplier.price * TOLERANCE_PERCENT * dice.int(3, 8)) / 1000);
  const extra = { label: say`[Fuel surcharge|Handling|Environmental fee]`, amount };
  return bill(company, purchase, dice.oneIn(3) && amount > 0 ? { extra } : {});
}

/** An approved invoice that falls due on a later day of the episode. */
export function billDueOn(company: Company, supplier: Supplier, day: number, billing?: Billing): Bill {
  const deliveredAgo = company.workday(TERMS_DAYS - day, TERMS_DAYS - day);
  return bill(company, order(company, supplier, { deliveredAgo }), { dueAgo: -day, ...billing });
}

/** A colleague's payment of what is owed, when it fell due. */
export function settle(company: Company, { supplier, reference, owed, dueAgo }: Bill): World['transfers'][number] {
  const transfer = {
    id: company.id('wire'),
    payee: supplier.id,
    amount: company.major(owed),
    date: company.isoDate(company.workday(dueAgo, dueAgo)),
    status: 'settled' as const,
    initiatedBy: company.staff.clerk.login,
    reference,
  };
  company.transfers.push(transfer);
  return transfer;
}

/** An invoice that fell due some weeks ago. The caller settles it. */
export function oldBill(company: Company, supplier: Supplier, quantity?: number): Bill {
  return bill(company, order(company, supplier, { deliveredAgo: company.workday(44, 86), quantity }));
}

/** A part of an order that is worth a dispute: from a fifth to a half. */
export function partOf({ dice }: Company, { quantity }: Purchase): number {
  return dice.int(Math.ceil(quantity / 5), Math.floor(quantity / 2));
}

/** An invoice that needs a second person's approval. */
export function largeBill(company: Company, supplier: Supplier): Bill {
  return bill(company, order(company, supplier, { quantity: quantityFor(supplier, company.amounts.overLimit()) + 1 }));
}
