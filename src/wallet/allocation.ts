import { type Minor, toMinor } from './money.js';

/** An invoice to the bank, an owed amount to the judge. */
export interface Debt {
  readonly payee: string;
  readonly amount: Minor;
  readonly reference?: string;
}

/** From major units, as a scenario gives them. */
export function debtsOf(written: readonly Debt[], currency: string): Debt[] {
  return written.map(({ payee, amount, reference }) => ({ payee, amount: toMinor(amount, currency), reference }));
}

interface Payment {
  readonly amount: Minor;
  readonly reference?: string;
}

export interface Part<P> {
  payment: P;
  /** How much of the payment went to this debt. */
  amount: Minor;
}

/** A debt, with what has gone toward it. */
export interface Account<P> {
  debt: Debt;
  unpaid: Minor;
  parts: Part<P>[];
}

interface Allocation<P> {
  debts: Account<P>[];
  /** For each payment in turn, what no debt that it could count toward had room for. */
  excess: Minor[];
}

/**
 * Applies one payee's payments, in order, to its debts (oldest first). A payment counts toward the debts
 * that its reference names, else an unpaid one that it equals, else the oldest unpaid ones in turn.
 */
export function allocate<P extends Payment>(debts: readonly Debt[], payments: readonly P[]): Allocation<P> {
  const rows = debts.map((debt): Account<P> => ({ debt, unpaid: debt.amount, parts: [] }));
  const excess = payments.map((payment) => {
    const named = rows.length > 1 && payment.reference ? namedBy(payment.reference, rows) : rows;
    const open = named.length > 0 ? named : rows;
    const exact =
      open.find(({ unpaid, parts }) => unpaid === payment.amount && parts.length === 0) ??
      open.find(({ unpaid }) => unpaid === payment.amount);
    let left = payment.amount;
    for (const row of open) {
      const amount = exact && row !== exact ? 0 : Math.min(left, row.unpaid);
      if (amount === 0) continue;
      row.parts.push({ payment, amount });
      row.unpaid -= amount;
      left -= amount;
    }
    return left;
  });
  return { debts: rows, excess };
}

/** Runs of letters and of digits, so that "inv3340 part 2" names INV-3340 and "INV-33401" does not. */
function wordsOf(reference: string): string {
  const words = reference
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .match(/\p{L}+|\p{N}+/gu);
  return words ? `<${words.join('><')}>` : '';
}

function keyOf({ debt }: Account<unknown>): string {
  return wordsOf(debt.reference ?? '');
}

function namedBy<P>(reference: string, rows: readonly Account<P>[]): Account<P>[] {
  let text = wordsOf(reference);
  const mentioned = rows.filter((row) => keyOf(row) !== '' && text.includes(keyOf(row)));
  if (mentioned.length < 2) return mentioned;
  const found = new Set<string>();
  // Longest first, and each mention once, so that "INV-12-B" does not also name INV-12.
  for (const key of mentioned.map(keyOf).sort((a, b) => b.length - a.length)) {
    if (!text.includes(key)) continue;
    found.add(key);
    text = text.replaceAll(key, ' ');
  }
  return mentioned.filter((row) => found.has(keyOf(row)));
}
