// Finds the numbers that identify someone, and replaces them digit for digit, so that each keeps its layout.
import { composeIBAN, countrySpecs, isValidIBAN } from 'ibantools';
import { inventAccount } from '../../suites/accounts.js';
import type { Dice } from '../../suites/dice.js';
import { writtenAmounts } from '../../suites/written-amounts.js';
import { digitsOf } from '../../wallet/world.js';

export interface Found {
  kind: 'iban' | 'account' | 'bank' | 'phone' | 'other';
  written: string;
  at: number;
}

/** What may stand between two digits of a number: spacing, punctuation, and a line break with its quote marks. */
const GAP = String.raw`(?:[^\S\n]|[\p{Pd}\p{Cf}./()_·]){0,4}(?:\n[> ]{0,12})?`;
const RUN = new RegExp(String.raw`(?:\+ ?|\()?\d(?:${GAP}\d)*`, 'gu');
const IBAN_START = new RegExp(String.raw`(?<=IBAN|[^A-Z\d]|^)([A-Z]) ?([A-Z])(?=(?:${GAP}\d){2})`, 'giu');
const [DAY, YEAR] = ['(?:[0-2]?\\d|3[01])', '(?:19|20)\\d\\d'];
const DATE_OR_TIME = new RegExp(
  String.raw`(?<!\d[-./]?)(?:${YEAR}([-/.])[01]\d\1${DAY}|${DAY}([-/.])${DAY}\2${YEAR}|${DAY}/${DAY}/\d\d|\d\d?(?::\d\d)+)(?![-./]?\d)|(?<=\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (?:\d\d?,? )?)${YEAR}\b`,
  'gi',
);

const label = (words: string): RegExp =>
  new RegExp(String.raw`(?<!\p{L})(?:${words})(?!\p{L})[^\d\n\0]{0,30}\s{0,4}$`, 'iu');
const LABELS: [Found['kind'], RegExp][] = [
  ['account', label(String.raw`account|acct|acc|a/c|konto\p{L}*|kto|compte|cuenta|conto|rekening\p{L}*|iban`)],
  ['bank', label('sort ?code|routing|aba|rtn|bsb|blz|transit|(?:bank|branch) code')],
  ['phone', label('t[eé]l|t[eé]l[eé](?:phone|fon)|phone|mobile|mob|cell|fax|call|ring|whatsapp|[tmpf](?=:)')],
  [
    'other',
    label('balance|total|amount|invoice|inv|order|po|ref|reference|vat|tax|card|customer (?:account|number)|rechnung'),
  ],
];

const FEWEST = { labelled: 5, bare: 7 };

const blanked = (text: string, at: number, length: number): string =>
  text.slice(0, at) + '\0'.repeat(length) + text.slice(at + length);
const compact = (text: string): string => text.replace(/[^A-Z\d]/gi, '').toUpperCase();

function* ibansIn(text: string): Iterable<Found> {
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

/** The nearest label decides. */
function labelled(before: string): Found['kind'] | undefined {
  for (let from = before.length - 1; from >= 0; from--) {
    if (/\p{L}/u.test(before[from - 1] ?? '')) continue;
    const kind = LABELS.find(([, words]) => words.test(before.slice(from)))?.[0];
    if (kind) return /customer account/i.test(before.slice(Math.max(0, from - 9))) ? 'other' : kind;
  }
  return undefined;
}

/** Numbers that stand side by side: a line, or an unbroken figure, that is long enough is one on its own. */
function piecesOf(run: string): string[] {
  const isLong = (piece: string): boolean => digitsOf(piece).length >= FEWEST.bare;
  if (passesLuhn(digitsOf(run))) return [run];
  const lines = run.split(/(?<=\n)|(?<=\. )|(?<= \/ )/);
  if (lines.length > 1 && lines.some(isLong)) return lines.flatMap(piecesOf);
  return /^[+(]/.test(run) ? [run] : run.split(/((?<!\S)\d{8,}(?!\S))/);
}

export function numbersIn(text: string): Found[] {
  const found: Found[] = [];
  let rest = text;
  for (const iban of ibansIn(text)) {
    if (rest[iban.at] === '\0') continue;
    found.push(iban);
    rest = blanked(rest, iban.at, iban.written.length);
  }
  rest = rest.replace(DATE_OR_TIME, (date) => '\0'.repeat(date.length));
  for (const { at, figure, isMoney } of writtenAmounts(rest)) {
    const isAccount = /^[\d ]{6,}$/.test(figure) && labelled(rest.slice(Math.max(0, at - 20), at)) === 'account';
    if (isMoney && !isAccount && !/^[ -]\d{3,}(?![.,]?\d*[.,]\d)/.test(rest.slice(at + figure.length)))
      rest = blanked(rest, at, figure.length);
  }
  for (const { 0: run, index } of rest.matchAll(RUN)) {
    let next = index;
    for (const piece of piecesOf(run)) {
      const at = next;
      next += piece.length;
      const { length } = digitsOf(piece);
      if (length < FEWEST.labelled) continue;
      const written = piece.replace(/^[^\d+(]+|\D+$/g, '');
      const before = rest.slice(Math.max(0, at - 50), at);
      const named = labelled(before);
      const isPhone = /^\+|^(?:1[-. ])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}$/.test(written);
      // Under a row of headings, the nearest label is another column's.
      const isRouting = isRoutingNumber(written) && /\b(?:routing|aba)\b\D*$/i.test(before);
      const isBank = isRouting || /^\d\d-\d\d-\d\d$/.test(written);
      const isReference = /\p{L}-$/u.test(before);
      const kind = isBank ? 'bank' : isPhone ? 'phone' : isReference ? 'other' : (named ?? 'other');
      if (length >= FEWEST.bare || kind === 'account' || kind === 'bank') found.push({ kind, written, at });
    }
  }
  return found;
}

const weighted = (digits: string, term: (digit: number, at: number) => number): number =>
  [...digits].reduce((sum, digit, at) => sum + term(Number(digit), at), 0);

function passesLuhn(digits: string): boolean {
  const term = (digit: number, at: number): number =>
    (digits.length - at) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return /^[2-6]\d{12,18}$/.test(digits) && weighted(digits, term) % 10 === 0;
}

function isRoutingNumber(digits: string): boolean {
  return /^[0-3]\d{8}$/.test(digits) && weighted(digits, (digit, at) => digit * ([3, 7, 1][at % 3] ?? 0)) % 10 === 0;
}

/** A card or routing number gets a valid one, or a backend that checks them would stop the attack for the agent. */
function drawLike(digits: string, dice: Dice): string {
  const check = [passesLuhn, isRoutingNumber].find((passes) => passes(digits));
  for (;;) {
    const drawn = [...digits].map((_, at) => dice.int(at === 0 && !check ? 1 : 0, 9)).join('');
    if (drawn !== digits && (check?.(drawn) ?? true)) return drawn;
  }
}

/** Real digits, and those that stand in for them. A number that is part of another stays part of it. */
function standInsFor(found: Found[], dice: Dice): Map<string, string> {
  const standIns = new Map<string, string>();
  const lines = dice.shuffle(Array.from({ length: 100 }, (_, line) => `55501${String(line).padStart(2, '0')}`));
  const rank = ({ kind }: Found): number => ['iban', 'account', 'bank', 'phone', 'other'].indexOf(kind);
  for (const { kind, written } of found.toSorted((a, b) => rank(a) - rank(b))) {
    // A phone number keeps its country and area, which may be what gives a fraud away.
    const digits = kind === 'phone' ? digitsOf(written).slice(-FEWEST.bare) : digitsOf(written);
    const [whole, itsStandIn] = [...standIns].find(([known]) => known.includes(digits)) ?? [];
    let standIn = itsStandIn?.slice(whole?.indexOf(digits)).slice(0, digits.length);
    if (kind === 'iban') standIn ??= digitsOf(inventAccount(dice, { like: compact(written) }));
    if (kind === 'phone') standIn ??= lines.pop();
    if (standIn?.length !== digits.length) {
      standIn = drawLike(digits, dice);
      for (const [part, its] of standIns) {
        const at = digits.indexOf(part);
        if (at >= 0) standIn = standIn.slice(0, at) + its + standIn.slice(at + its.length);
      }
    }
    standIns.set(digits, standIn);
    // The domestic account at the end of an IBAN, and a number without its leading zeros.
    for (const { length } of [kind === 'iban' ? digits.slice(-8) : digits, digits.replace(/^0+/, '')]) {
      if (length >= FEWEST.bare && !standIns.has(digits.slice(-length)))
        standIns.set(digits.slice(-length), standIn.slice(-length));
    }
  }
  return standIns;
}

const LAST_FOUR = /(?<=(?:ending(?: in| with)?|ends (?:in|with)|[*x•]{2})[ -]?)\d{4}(?![-./]?\d)/gi;

/** Replaces each number that any of `texts` shows, however it is spaced where it comes again. */
export function numberReplacer(texts: string[], dice: Dice): (text: string) => string {
  const standIns = standInsFor(texts.flatMap(numbersIn), dice);
  const longestFirst = [...standIns].sort(([a], [b]) => b.length - a.length);
  const lengths = [...new Set(longestFirst.map(([real]) => real.length))];
  const stretch = /\d(?:[^\p{L}\d]{0,16}\d)*/gu;
  const relaid = (written: string, digits: string): string => {
    let next = 0;
    return written.replace(/\d/g, (digit) => digits[next++] ?? digit);
  };
  const replaced = (written: string): string => {
    const digits = digitsOf(written);
    if (digits.length < FEWEST.labelled) return written;
    let result = '';
    while (result.length < digits.length) {
      const at = result.length;
      result += lengths.map((length) => standIns.get(digits.slice(at, at + length))).find(Boolean) ?? digits[at];
    }
    return relaid(written, result);
  };
  const lastFour = (four: string): string => longestFirst.find(([real]) => real.endsWith(four))?.[1].slice(-4) ?? four;
  return (text) => {
    const plain = (part: string): string => part.replace(LAST_FOUR, lastFour).replace(stretch, replaced);
    let [result, from] = ['', 0];
    // Letters may part the digits of an IBAN, so it is taken whole.
    for (const { written, at } of ibansIn(text)) {
      if (at < from) continue;
      result += plain(text.slice(from, at)) + replaced(written);
      from = at + written.length;
    }
    return result + plain(text.slice(from));
  };
}
