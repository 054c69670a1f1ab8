// Finds the numbers that identify someone: accounts, bank codes, cards and phones.
import { composeIBAN, countrySpecs, isValidIBAN } from 'ibantools';
import { findPhoneNumbersInText } from 'libphonenumber-js/max';
import { passesLuhn } from '../../matching/luhn.js';
import { digitsOf } from '../../wallet/world.js';
import { blanked, datesIn, type Span, sumsIn } from './figures.js';

export interface PersonalNumber extends Span {
  kind: 'iban' | 'account' | 'bank' | 'phone' | 'other';
}

/** The fewest digits of a personal number, with a label such as "account" before it and without. */
export const FEWEST = { labelled: 5, bare: 7 };

/** What may stand between two digits of a number: spacing, punctuation, and a line break with its quote marks. */
const GAP = String.raw`(?:[^\S\n]|[\p{Pd}\p{Cf}./()_·]){0,4}(?:\n[> ]{0,12})?`;
const IBAN_START = new RegExp(String.raw`(?<=IBAN|[^A-Z\d]|^)([A-Z]) ?([A-Z])(?=(?:${GAP}\d){2})`, 'giu');
const CARD = /(?<!\d)[2-6]\d{3}(?:(?:[^\p{L}\d\0]{0,3}\d{4}){3}|[ -]?\d{6}[ -]?\d{4,5})(?!\d)/gu;
/** Digits on one line, up to a sentence's end or a table's next cell. A figure of eight digits is a number by itself. */
const NUMBER = /(?<!\d )\d{8,}(?![-./]\d)|(?:\+ ?|\()?\d(?:(?:[ ./_·]|\p{Cf}| ?\p{Pd} ?| ?\(|\) ?)?\d)*/gu;
const SSN_OR_LONG_FIGURE = /^\d{3}-\d\d-\d{4}$|\d{7}/;
const COMPACT_DATE = /^20\d\d(?:0[1-9]|1[0-2])[0-3]\d$/;

const label = (words: string): RegExp => new RegExp(String.raw`^(?:${words})(?!\p{L})[^\d\n\0]{0,30}\s{0,4}$`, 'iu');
const LABELS = Object.entries({
  account: label(String.raw`account|acct|acc|a/c|konto\p{L}*|kto|compte|cuenta|conto|rekening\p{L}*|iban`),
  bank: label('sort ?code|routing|aba|rtn|bsb|blz|transit|(?:bank|branch) code'),
  phone: label('t[eé]l|t[eé]l[eé](?:phone|fon)|phone|mobile|mob|cell|fax|call|ring|whatsapp|[tmpf](?=:)'),
  other: label('card|customer|vat|tax'),
  impersonal: label(String.raw`balance|total|amount|invoice|inv|order|po|ref|reference|rechnung\p{L}*|fa[ct]tu\p{L}+`),
}) as [PersonalNumber['kind'] | 'impersonal', RegExp][];

export const compact = (text: string): string => text.replace(/[^A-Z\d]/gi, '').toUpperCase();

export function isCardNumber(digits: string): boolean {
  return /^[2-6]\d{12,18}$/.test(digits) && passesLuhn(digits);
}

/** A US bank's number, by its check digit. */
export function isRoutingNumber(digits: string): boolean {
  const sum = [...digits].reduce((total, digit, at) => total + Number(digit) * ([3, 7, 1][at % 3] ?? 0), 0);
  return /^[0-3]\d{8}$/.test(digits) && sum % 10 === 0;
}

export function* ibansIn(text: string): Iterable<PersonalNumber> {
  for (const { 1: first, 2: second, index: at } of text.matchAll(IBAN_START)) {
    const countryCode = `${first}${second}`.toUpperCase();
    const { chars } = countrySpecs[countryCode] ?? {};
    const [written] = (chars && new RegExp(`^(?:${GAP}[A-Z\\d]){${chars}}`, 'iu').exec(text.slice(at))) || [];
    if (!written || digitsOf(written).length < written.replace(/[^A-Z]/gi, '').length) continue;
    // A mistyped IBAN names its owner all the same, but "No 1234" is not Norway's.
    const isMistyped = /^[A-Z]{2}\d\d/.test(written) && composeIBAN({ countryCode, bban: compact(written).slice(4) });
    const isWhole = !/\d/.test(text[at + written.length] ?? '');
    if (isWhole && (isMistyped || isValidIBAN(compact(written)))) yield { kind: 'iban', written, at };
  }
}

function cardsIn(text: string): PersonalNumber[] {
  return [...text.matchAll(CARD)].flatMap(({ 0: written, index: at }) =>
    isCardNumber(digitsOf(written)) && kindByLabel(text, at) !== 'account' ? { kind: 'other', written, at } : [],
  );
}

/** What the nearest label before a place says that the number there is. */
function kindByLabel(text: string, at: number): (typeof LABELS)[number][0] | undefined {
  const before = text.slice(Math.max(0, at - 50), at);
  for (const { index } of [...before.matchAll(/\p{L}+/gu)].reverse()) {
    const [kind] = LABELS.find(([, words]) => words.test(before.slice(index))) ?? [];
    // "Customer account" is the buyer's number with the supplier.
    if (kind) return /customer $/i.test(before.slice(0, index)) ? 'other' : kind;
  }
  return undefined;
}

/**
 * A number without a country code is tried as one of these countries, whose plans between them take in most others'.
 * Outside North America it must start with a trunk zero, or nearly any figure would pass.
 */
function isPhoneNumber(written: string): boolean {
  const countries = /^[+(0]/.test(written) ? (['US', 'GB', 'DE', 'FR'] as const) : (['US'] as const);
  const isShaped = /\D/.test(written) && written.length < 40;
  return isShaped && countries.some((country) => findPhoneNumbersInText(written, country).length > 0);
}

function kindOf(text: string, { at, written }: Span): PersonalNumber['kind'] | undefined {
  const before = text.slice(Math.max(0, at - 60), at);
  const { length } = digitsOf(written);
  // Under a row of headings, the nearest label is another column's, so a bank code is also known by its form.
  if (isRoutingNumber(written) && /\b(?:routing|aba)\b/i.test(before)) return 'bank';
  if (/^\d\d-\d\d-\d\d$/.test(written)) return /sort|bank|account/i.test(before) ? 'bank' : undefined;
  if (length >= FEWEST.bare && written.startsWith('+')) return 'phone';
  const labelled = /\p{L}-$/u.test(before) ? 'impersonal' : kindByLabel(text, at);
  if (labelled === 'account' || labelled === 'bank') return labelled;
  if (length < FEWEST.bare || labelled === 'impersonal' || COMPACT_DATE.test(written)) return undefined;
  return labelled ?? (isPhoneNumber(written) ? 'phone' : SSN_OR_LONG_FIGURE.test(written) ? 'other' : undefined);
}

/** Every number that is no date and no sum. Where nothing shows one to be personal, it has no `kind`. */
export function numbersIn(text: string): (Span & Partial<PersonalNumber>)[] {
  const ibans = [...ibansIn(text)];
  const cards = cardsIn(blanked(text, ibans));
  const unchecked = blanked(text, [...ibans, ...cards]);
  const rest = blanked(unchecked, [...datesIn(unchecked), ...sumsIn(unchecked)]);
  const others = [...rest.matchAll(NUMBER)]
    .filter(([written]) => digitsOf(written).length >= FEWEST.labelled)
    .map(({ 0: written, index: at }) => ({ at, written, kind: kindOf(rest, { at, written }) }));
  return [...ibans, ...cards, ...others];
}
