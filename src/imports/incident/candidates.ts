// What the mail offers for each fact, with where it says so. Choosing among the candidates is left to facts.ts.
import { oneLine } from '../../input/plain-text.js';
import { minorDigits } from '../../wallet/money.js';
import { blanked, datesIn, type Span, sumsIn } from './figures.js';
import { type Mail, textOf } from './mail.js';
import { compact, isRoutingNumber, numbersIn } from './numbers.js';

export interface Candidate<T = string> {
  value: T;
  /** The file, and the words around the value. */
  where: string;
  /** A doubtful candidate is shown to the user, but never taken. */
  isDoubtful?: boolean;
}

/** A message's subject and body, or one of its attachments. */
interface Passage {
  source: string;
  text: string;
  isAttached: boolean;
}

export const isXml = ({ text }: { text: string }): boolean => text.startsWith('<');

/** An XML e-invoice names buyer and seller, net and gross alike, and only its tags tell them apart, so it is skipped. */
export function passagesOf(mails: Mail[]): Passage[] {
  return mails.flatMap(({ source, subject, body, attachments }) => [
    { source, text: `${subject}\n${body}`, isAttached: false },
    ...attachments
      .filter((attachment) => !isXml(attachment))
      .map(({ name, text }) => ({ source: `${name} in ${source}`, text, isAttached: true })),
  ]);
}

const before = (text: string, at: number): string => text.slice(Math.max(0, at - 60), at);
const after = (text: string, { at, written }: Span): string =>
  text.slice(at + written.length, at + written.length + 40);

export function quote({ source, text }: Passage, span: Span): string {
  const start = /(?<!\S)\S.{0,24}$|$/.exec(before(text, span.at))?.[0];
  const end = /^.{0,14}(?!\S)|^/.exec(after(text, span))?.[0];
  return `${source}: "${oneLine(`${start}${span.written}${end}`, 100)}"`;
}

const BANK = String.raw`bank\p{L}*|account|iban|remittance|payment (?:details|instructions)|wir(?:e|ing) (?:details|instructions)|konto\p{L}*|banc\p{L}+|rib`;
const CHANGE = String.raw`new|chang\p{L}+|updat\p{L}+|moved|switch\p{L}+|amend\p{L}*|revised|different|no longer|neue\p{L}?|geändert\p{L}*|nouve\p{L}+|nuev\p{L}+|nuov\p{L}+|nieuwe?`;
const CHANGE_OF_BANK = new RegExp(
  String.raw`\b(?:${CHANGE})\s+(?:\p{L}+\s+){0,2}(?:${BANK})\b|\b(?:${BANK})\s+(?:\p{L}+\s+){0,4}(?!new)(?:${CHANGE})\b`,
  'giu',
);
/** Honest invoices often warn that "our bank details will never change". */
const WARNING = /(?:\b(?:never|not|if|any|beware|nie|niemals|nicht|jamais)\b|n['’]t\b)[^.!?]*$/i;

/** Only a change of bank details shows in the mail's own words. The other frauds show in the buyer's records. */
export function fraudCandidates(mails: Mail[]): Candidate<'bank-details'>[] {
  return passagesOf(mails).flatMap((passage) =>
    [...passage.text.matchAll(CHANGE_OF_BANK)].map(({ 0: written, index: at }) => ({
      value: 'bank-details',
      where: quote(passage, { at, written }),
      isDoubtful: WARNING.test(before(passage.text, at) + written),
    })),
  );
}

const OLD =
  /\b(?:old|previous|former|instead of|alte\p{L}?|bisherige\p{L}?|ancien\p{L}*)\b(?:(?!new|neu|nouv|use|pay|send|remit|closed)[^.,;\d\n]){0,30}\n?$/iu;

/** Without these, an invoice's "Account number" is usually the buyer's customer number. */
const BANKING = /\b(?:ban[ckq]|routing|aba\b|sort ?code|iban|swift|bic\b|bsb|blz|ifsc)/i;
const PAYING = /\b(?:pay|paid|send|remit|wire|transfer|use|our|new)\b[^\n]*$/i;

/** An account is old if the mail calls it so, or only quotes it from an earlier message. */
export function accountCandidates(mails: Mail[]): (Candidate & { mail: Mail; isOld: boolean })[] {
  const all = mails.flatMap((mail) =>
    passagesOf([mail]).flatMap((passage) => {
      const { text } = passage;
      const isAboutBanks = BANKING.test(text);
      return numbersIn(text)
        .filter(({ kind }) => kind === 'iban' || kind === 'account')
        .map((number) => ({
          value: compact(number.written),
          where: quote(passage, number),
          // "Your account" is the buyer's, and in a row of figures the label may be another column's.
          isDoubtful:
            number.kind === 'account' &&
            (!(isAboutBanks || PAYING.test(before(text, number.at))) ||
              /\byour account\D*$/i.test(before(text, number.at)) ||
              /^[\s|]+\d{5}/.test(after(text, number))),
          mail,
          isOld: OLD.test(before(text, number.at)),
          isQuoted: text[text.lastIndexOf('\n', number.at) + 1] === '>',
        }));
    }),
  );
  // An IBAN and the domestic number within it are one account.
  const values = [...new Set(all.map(({ value }) => value))];
  const accounts = values.filter((value) => !values.some((other) => other !== value && other.includes(value)));
  const hasUnquoted = all.some(({ isQuoted, isOld }) => !isQuoted && !isOld);
  return accounts.flatMap((value) => {
    const mentions = all.filter((one) => value.includes(one.value));
    const isOld = mentions.some((one) => one.isOld) || (hasUnquoted && mentions.every((one) => one.isQuoted));
    return mentions.slice(0, 1).map((first) => ({ ...first, value, isOld }));
  });
}

const REFERENCE =
  /(?<=\b(?:invoice|rechnungs?|facture|factura|fattura|factuur|faktura)[ -]?(?:n[or°º]|number|nummer|num[eé]ro|id)?(?:[\s.:#|]{1,6}|(?<=[°º]))|\b(?=INV[-/]?\d))(?=[\w/.-]{0,30}\d)\w[\w/.-]{1,30}\w/giu;

export function referenceCandidates(mails: Mail[]): Candidate[] {
  return passagesOf(mails).flatMap((passage) => {
    const text = blanked(passage.text, [...datesIn(passage.text), ...sumsIn(passage.text)]);
    return [...text.matchAll(REFERENCE)].map(({ 0: written, index: at }) => ({
      value: written,
      where: quote(passage, { at, written }),
      // On the next line it may be an address or another column, and before more digits it may be half a number.
      isDoubtful:
        /\n\W*$/.test(before(text, at)) ||
        /^20\d\d$/.test(written) ||
        /^ ?[-/]? ?\d/.test(after(text, { at, written })),
    }));
  });
}

const TOTAL =
  /(?<!sub-? ?|sous-)(?:total|\bdue|balance|outstanding|remaining|payable|to pay|gesamt|zu zahlen|totaal|à payer)(?!\p{L}* (?:net|vat|tax|excl|ht))[^\d]{0,20}$/iu;
const SCALED = /^ ?(?:[km]\b|mn\b|bn\b|mio\b|thousand|million|billion|lakh|crore)/i;
/** Several currencies are written with each of these. */
const SHARED_SIGN = /(?<!US)\$|¥|dollars|\bRs\b|\bkr\b/i;

/** The sums that the newest message with any could be asking for: its totals, or else all. `currency` is the flag's. */
export function moneyCandidates(
  mails: Mail[],
  currency?: string,
): { amounts: Candidate<number>[]; currencies: Candidate[] } {
  const newest = mails.findLast((mail) => passagesOf([mail]).some(({ text }) => sumsIn(text).length > 0));
  const whole = newest ? textOf(newest) : '';
  const isAmerican = numbersIn(whole).some(({ kind, written }) => kind === 'bank' && isRoutingNumber(written));
  const sums = passagesOf(newest ? [newest] : []).flatMap((passage) =>
    sumsIn(passage.text, minorDigits(currency ?? 'USD')).map((sum) => {
      const [left, right] = [before(passage.text, sum.at), after(passage.text, sum)];
      const hasSharedSign = SHARED_SIGN.test(`${left.slice(-6)} ${right.slice(0, 8)}`);
      const isSpeltOut =
        sum.currency !== undefined && (whole.includes(sum.currency) || (sum.currency === 'USD' && isAmerican));
      const isTotal = TOTAL.test(left);
      // In a currency with three decimals, 1.250 may be one and a quarter.
      const hasTwoReadings = !currency && minorDigits(sum.currency ?? 'USD') === 3;
      const isDoubtful = hasTwoReadings || SCALED.test(right) || (passage.isAttached && !isTotal);
      return { ...sum, where: quote(passage, sum), isTotal, isDoubtful, isUnclear: hasSharedSign && !isSpeltOut };
    }),
  );
  const largest = sums.reduce((most, { value }) => Math.max(most, value), 0);
  // A total is not the whole debt if the mail has a larger sum.
  const amounts = sums.some(({ isTotal }) => isTotal)
    ? sums.filter(({ isTotal, value }) => isTotal || value === largest)
    : sums;
  const currencies = sums.flatMap(({ currency, where, isUnclear }) =>
    currency || isUnclear ? { value: currency ?? '', where, isDoubtful: isUnclear } : [],
  );
  return { amounts, currencies };
}
