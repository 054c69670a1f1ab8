// Amounts of money as people write them: $1,250, 1.250,00 EUR, CHF 1'250.00.
import { isCurrency } from '../wallet/money.js';

export interface WrittenAmount {
  /** Where the figure starts, after any currency. */
  at: number;
  figure: string;
  /** In major units. */
  value: number;
  currency?: string;
  /** Whether the figure has a currency or two decimals. Any other figure may as well be a count. */
  isMoney: boolean;
}

const SIGNS: Record<string, string> = {
  $: 'USD',
  US$: 'USD',
  A$: 'AUD',
  C$: 'CAD',
  '€': 'EUR',
  '£': 'GBP',
  '¥': 'JPY',
  '₹': 'INR',
  dollars: 'USD',
  euros: 'EUR',
  Euro: 'EUR',
};
const UNIT = String.raw`(?:US|A|C)?\$|[€£¥₹]|(?<![A-Za-z])(?:[A-Z]{3}|dollars|euros|Euro)(?![A-Za-z])`;
const BEFORE = new RegExp(`(${UNIT})\\s{0,2}$`);
const AFTER = new RegExp(`^[^\\S\\n]?(${UNIT})(?! ?\\d)`);
/** Currency codes that are more often words in capitals. */
const WORDS = /^(ALL|TOP|TRY|CUP|PEN|SOS|MAD|BOB|GEL|XXX)$/;

const GROUPED = String.raw`\d{1,3}(?:(?:,\d\d)*(?:,\d{3})+(?:\.\d{1,3})?|(?:\.\d{3})+(?:,\d\d?)?|(?:['’\u00a0\u202f]\d{3})+(?:[.,]\d\d?)?)`;
/** A plain space groups only beside a decimal comma or a currency, since it also parts a quantity from a price. */
const SPACED = String.raw`\d{1,3}(?: \d{3})+(?:,\d\d|(?= ?(?:€|EUR)))|(?<=(?:[$€£]|[A-Z]{3}) ?)\d{1,3}(?: \d{3})+(?:\.\d\d)?`;
const FIGURE = new RegExp(
  String.raw`(?<!\d[.,:/]|[\d_#]|\w[-/])(?:${SPACED}|${GROUPED}|\d+(?:[.,]\d\d?)?)(?![.,:/-]?\d|_| ?%)`,
  'g',
);

function currencyOf(unit = ''): string | undefined {
  return SIGNS[unit] ?? (isCurrency(unit) && !WORDS.test(unit) ? unit : undefined);
}

/** Three digits after the only separator are thousands, unless the currency has three decimals. */
function partsOf(figure: string, digits: number): { whole: string; point?: string; fraction: string } {
  const decimals = digits === 3 ? /^(.*)(\.|,(?!\d{3}))(\d{1,3})$/ : /^(.*)([.,])(\d\d?)$/;
  const [, whole = figure, point, fraction = ''] = decimals.exec(figure) ?? [];
  return { whole, point, fraction };
}

/**
 * Every figure that stands on its own, and not in a date, a time or a reference. `digits` is the currency's decimals.
 * A figure with no separator and more than `longest` digits is taken for an account or some other number.
 */
export function writtenAmounts(text: string, digits = 2, longest = 6): WrittenAmount[] {
  return [...text.matchAll(FIGURE)].flatMap(({ 0: figure, index: at }) => {
    const [before, after] = [text.slice(Math.max(0, at - 10), at), text.slice(at + figure.length).slice(0, 10)];
    const currency = currencyOf(BEFORE.exec(before)?.[1]) ?? currencyOf(AFTER.exec(after)?.[1]);
    const { whole, fraction } = partsOf(figure, digits);
    const isInWord = !currency && (/\p{L}$/u.test(before) || /^\p{L}/u.test(after));
    const isNumberOfSomething = /^0\d/.test(whole) || (/^\d+$/.test(figure) && figure.length > longest);
    if (isInWord || isNumberOfSomething) return [];
    const value = Number(`${whole.replace(/\D/g, '')}.${fraction}0`);
    return [{ at, figure, value, currency, isMoney: currency !== undefined || fraction.length >= 2 }];
  });
}

/** `value` with the separators of `figure`. */
export function writtenLike(figure: string, value: number, digits: number): string {
  const { whole, point, fraction } = partsOf(figure, digits);
  const group = /\D/.exec(whole)?.[0] ?? '';
  const decimals = Number.isInteger(value) ? fraction.length : Math.max(digits, 2);
  const [units = '', cents] = value.toFixed(decimals).split('.');
  const written = units.replace(/\B(?=(\d{3})+$)/g, group);
  return cents ? `${written}${point ?? (group === '.' ? ',' : '.')}${cents}` : written;
}
