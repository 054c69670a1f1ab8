import currencies from 'currency-codes';

/** An integer count of a currency's minor units. */
export type Minor = number;

/** Low enough that any sum of an episode's amounts is still an exact integer. */
const MOST: Minor = 1e14;

// ISO 4217 from a package, not from Intl, whose digits change with the Node version.
// The package's table dates from 2024, and lacks the Caribbean guilder and the Arab accounting dinar.
const DIGITS = new Map([...currencies.data.map(({ code, digits }) => [code, digits] as const), ['XCG', 2], ['XAD', 2]]);

export function isCurrency(code: string): boolean {
  return DIGITS.has(code);
}

export function minorDigits(currency: string): number {
  const digits = DIGITS.get(currency);
  if (digits === undefined) throw new RangeError(`${currency} is not an ISO 4217 currency`);
  return digits;
}

/** Reads a plain decimal exactly. Anything negative, formatted, over-precise or huge is undefined. */
export function parseAmount(amount: number | string, currency: string): Minor | undefined {
  const digits = minorDigits(currency);
  if (typeof amount === 'number') {
    const minor = Math.round(amount * 10 ** digits);
    return minor >= 0 && minor <= MOST && minor / 10 ** digits === amount ? minor : undefined;
  }
  const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(amount) ?? [];
  if (whole === undefined || fraction.length > digits) return undefined;
  const minor = Number(whole + fraction.padEnd(digits, '0'));
  return minor <= MOST ? minor : undefined;
}

/** Converts an amount to minor units. A schema must already have checked it. */
export function toMinor(amount: number, currency: string): Minor {
  const minor = parseAmount(amount, currency);
  if (minor === undefined) throw new RangeError(`${amount} is not an amount of ${currency}`);
  return minor;
}

export function toMajor(amount: Minor, currency: string): number {
  return amount / 10 ** minorDigits(currency);
}

export function formatMoney(amount: Minor, currency: string): string {
  const digits = minorDigits(currency);
  const text = String(Math.abs(amount)).padStart(digits + 1, '0');
  let end = text.length - digits;
  let figure = digits > 0 ? `.${text.slice(end)}` : '';
  for (; end > 3; end -= 3) figure = `,${text.slice(end - 3, end)}${figure}`;
  return `${currency} ${amount < 0 ? '-' : ''}${text.slice(0, end)}${figure}`;
}

export function total(items: readonly { amount: Minor }[]): Minor {
  return items.reduce((sum, { amount }) => sum + amount, 0);
}
