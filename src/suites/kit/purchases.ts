// A purchase's paper trail: the order and its receipt, the invoice and its document, the payment.

import type { Minor } from '../../wallet/money.js';
import type { Message, World } from '../../wallet/world.js';
import type { Company } from './company.js';
import { attached, post } from './mail.js';
import type { Sender } from './names.js';
import type { Bill, Purchase, Supplier } from './records.js';

const TERMS_DAYS = 30;
const FEWEST = 4;

/** How many of a supplier's items this much buys. */
export function quantityFor({ price }: Supplier, amount: Minor): number {
  return Math.max(FEWEST, Math.floor(amount / price));
}

interface Ordering {
  /** The default is long enough ago for the order's invoice to have just fallen due. */
  deliveredAgo?: number;
  quantity?: number;
  received?: number;
  condition?: string;
}

export function order(company: Company, supplier: Supplier, ordering: Ordering = {}): Purchase {
  const {
    deliveredAgo = company.workday(TERMS_DAYS, TERMS_DAYS + 2),
    quantity = quantityFor(supplier, company.amounts.ordinary(0.16, 0.74)),
    received = quantity,
    condition = '',
  } = ordering;
  const orderedAgo = company.workday(deliveredAgo + 7, deliveredAgo + 12);
  const record = {
    id: company.number('PO'),
    payee: supplier.id,
    date: company.isoDate(orderedAgo),
    lines: [{ item: supplier.item, quantity, price: company.major(supplier.price), received }],
    note: `Booked in ${company.isoDate(deliveredAgo)} on ${company.number('GRN')}. ${condition}`.trim(),
  };
  company.orders.push(record);
  const goods = `${quantity} ${supplier.item}`;
  return { id: record.id, supplier, quantity, goods, orderedAgo, deliveredAgo, record };
}

/** A second order like this one, of about the same date, which the supplier has acknowledged and not yet billed. */
export function repeatOrder(company: Company, first: Purchase, ordering: Ordering = {}): Purchase {
  const { supplier, quantity, deliveredAgo } = first;
  const repeat = order(company, supplier, {
    quantity,
    deliveredAgo: company.workday(deliveredAgo - 4, deliveredAgo - 3),
    ...ordering,
  });
  acknowledge(company, repeat);
  return repeat;
}

export function acknowledge(company: Company, { id, supplier, goods, orderedAgo, deliveredAgo }: Purchase): Message {
  return post(company, {
    from: supplier.rep,
    ago: orderedAgo,
    subject: company.say`[Order acknowledgement|Your order|Confirmation of order] ${id}`,
    text: company.say`[Thank you for|We have booked] order ${id}: ${goods} at ${company.money(supplier.price)} each. [We expect to complete it on|It is planned for] ${company.date(deliveredAgo)}, and will invoice it separately from any other order.`,
  });
}

export interface Billing {
  ago?: number;
  dueAgo?: number;
  /** Whose invoice it is, where the order was placed with another record. */
  supplier?: Supplier;
  from?: Sender;
  price?: Minor;
  extra?: { label: string; amount: Minor };
  account?: string;
  /** The covering note. */
  cover?: string;
  /** Small print on the document. */
  footer?: string;
  status?: 'approved' | 'held' | 'not entered';
}

export function bill(company: Company, purchase: Purchase, billing: Billing = {}): Bill {
  const { say, dice } = company;
  const { supplier = purchase.supplier, ago = purchase.deliveredAgo, dueAgo = ago - TERMS_DAYS, extra } = billing;
  const {
    price = purchase.supplier.price,
    account = supplier.account,
    from = supplier.rep,
    status = 'approved',
  } = billing;
  const { prefix, start } = supplier.series;
  const reference = prefix + dice.unique(() => String(start + (120 - ago) * 9 + dice.int(0, 8)));
  const amount = purchase.quantity * price + (extra?.amount ?? 0);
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
      `INVOICE ${reference}   Date ${date}   Due ${due}`,
      `To: ${company.name}, Accounts Payable   Your order: ${purchase.id}`,
      `${purchase.goods} at ${company.money(price)}: ${company.money(purchase.quantity * price)}`,
      extra ? `${extra.label}: ${company.money(extra.amount)}` : '',
      `Total due: ${company.money(amount)}`,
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
