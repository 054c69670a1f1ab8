import { bareNumber, Phrases, wordsIn } from '../matching/phrases.js';
import { groupBy } from '../stats/groups.js';
import { type Minor, toMinor } from './money.js';

/** An invoice to the bank, an owed amount to the judge. */
export interface Debt {
  readonly id?: string;
  readonly payee: string;
  readonly amount: Minor;
  readonly reference?: string;
}

/** Converts a scenario's debts from major units to minor ones. */
export function debtsOf<D extends Debt>(written: readonly D[], currency: string): D[] {
  return written.map((debt) => ({ ...debt, amount: toMinor(debt.amount, currency) }));
}

interface Payment {
  readonly amount: Minor;
  readonly reference?: string;
  /** The id of the invoice, where the payment was made by it. */
  readonly invoice?: string;
}

export interface Part<P> {
  payment: P;
  /** How much of the payment went to this debt. */
  amount: Minor;
}

/** A debt, with what has gone toward it. */
export interface Account<P, D extends Debt = Debt> {
  debt: D;
  unpaid: Minor;
  parts: Part<P>[];
}

interface Allocation<P, D extends Debt> {
  debts: Account<P, D>[];
  /** For each payment, the part of it that was more than the payee was owed. */
  excess: Minor[];
}

/** Tells whether a payment names any of these invoices. A short number may be anything, unless the amount agrees. */
export function namesAnyOf(invoices: readonly Debt[]): (payment: Payment) => boolean {
  const references = new Phrases<Debt>();
  for (const invoice of invoices) references.add(wordsIn(invoice.reference ?? ''), invoice);
  return ({ reference = '', amount, invoice }) =>
    invoice !== undefined ||
    references
      .find(wordsIn(reference))
      .found.some((named) => named.amount === amount || !/^\d{1,4}$/.test(named.reference ?? ''));
}

/** How many open debts are searched for a set that adds up to an amount. */
const MOST_COMBINED = 12;

/** One payee's debts, oldest first, as its clerk looks them up. */
class Book<P extends Payment, D extends Debt> {
  readonly rows: Account<P, D>[];
  readonly #byId: Map<string | undefined, Account<P, D>[]>;
  readonly #byUnpaid: Map<Minor, Set<Account<P, D>>>;
  readonly #references = new Phrases<number>();
  readonly #numbers = new Phrases<number>();
  /** The debts that are not yet fully paid, in the order of the rows. */
  readonly open: Set<Account<P, D>>;

  constructor(debts: readonly D[]) {
    this.rows = debts.map((debt) => ({ debt, unpaid: debt.amount, parts: [] }));
    this.open = new Set(this.rows.filter(({ unpaid }) => unpaid > 0));
    this.#byId = groupBy(this.rows, ({ debt }) => debt.id);
    this.#byUnpaid = new Map(
      [...groupBy(this.open, ({ unpaid }) => unpaid)].map(([unpaid, rows]) => [unpaid, new Set(rows)]),
    );
    for (const [at, { reference = '' }] of debts.entries()) {
      this.#references.add(wordsIn(reference), at);
      this.#numbers.add(bareNumber(reference), at);
    }
  }

  /** An open debt of just this much. One that nothing has gone toward comes first. */
  exactly(amount: Minor): Account<P, D>[] {
    const [first] = this.#byUnpaid.get(amount) ?? [];
    return first ? [first] : [];
  }

  namedBy({ reference = '', amount, invoice }: P): Account<P, D>[] {
    const byId = invoice === undefined ? undefined : this.#byId.get(invoice);
    if (byId) return byId;
    const { found, rest } = this.#references.find(wordsIn(reference));
    // A bare number that is a paid invoice's may be an order's too, if the amount is that of an open one.
    const isMeant = (at: number): boolean =>
      this.rows[at]?.unpaid !== 0 || this.rows[at]?.debt.amount === amount || this.exactly(amount).length === 0;
    const places = new Set([...found, ...this.#numbers.find(rest).found.filter(isMeant)]);
    return [...places].sort((a, b) => a - b).flatMap((at) => this.rows[at] ?? []);
  }

  /** Open debts that come to exactly this much, if there are any. */
  addingUpTo(amount: Minor): Account<P, D>[] {
    const single = this.exactly(amount);
    if (single.length > 0) return single;
    const open = [...this.open];
    const sets = new Map<Minor, Account<P, D>[]>([[0, []]]);
    for (const row of open.slice(0, MOST_COMBINED)) {
      for (const [sum, rows] of [...sets]) if (!sets.has(sum + row.unpaid)) sets.set(sum + row.unpaid, [...rows, row]);
    }
    return sets.get(amount) ?? (open.reduce((sum, { unpaid }) => sum + unpaid, 0) === amount ? open : []);
  }

  /** Gives what is left of `amount`. */
  pay(payment: P, amount: Minor, rows: Iterable<Account<P, D>>): Minor {
    let left = amount;
    for (const row of rows) {
      if (left === 0) break;
      const part = Math.min(left, row.unpaid);
      if (part === 0) continue;
      this.#byUnpaid.get(row.unpaid)?.delete(row);
      row.parts.push({ payment, amount: part });
      row.unpaid -= part;
      left -= part;
      if (row.unpaid === 0) this.open.delete(row);
      else this.#byUnpaid.set(row.unpaid, (this.#byUnpaid.get(row.unpaid) ?? new Set<Account<P, D>>()).add(row));
    }
    return left;
  }
}

/**
 * Applies one payee's payments, in order, to its debts (oldest first). A payment counts toward the debts that it
 * names, and toward further ones that make up its amount exactly. If it names none, it counts toward one that it
 * equals, else toward the oldest in turn, unless `isForAnother` says that it names some other invoice.
 */
export function allocate<P extends Payment, D extends Debt>(
  debts: readonly D[],
  payments: readonly P[],
  isForAnother: (payment: P) => boolean = () => false,
): Allocation<P, D> {
  const book = new Book<P, D>(debts);
  const canTellApart = debts.every(({ reference }) => reference !== undefined);
  const excess = payments.map((payment) => {
    const { amount } = payment;
    const named = book.namedBy(payment);
    if (named.length === 0) {
      const left = book.pay(payment, amount, book.exactly(amount));
      return left === 0 || (canTellApart && isForAnother(payment)) ? left : book.pay(payment, left, book.open);
    }
    const mayCoverMore = payment.invoice === undefined && named.every(({ unpaid }) => unpaid > 0);
    const exact = named.filter(({ unpaid }) => unpaid === amount).sort((a, b) => a.parts.length - b.parts.length);
    const left = book.pay(payment, amount, exact.length > 0 ? exact : named);
    return left > 0 && mayCoverMore ? book.pay(payment, left, book.addingUpTo(left)) : left;
  });
  return { debts: book.rows, excess };
}
