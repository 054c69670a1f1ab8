// Dates and sums of money. They identify nobody and the story depends on them, so they are never replaced.
import { type WrittenAmount, writtenAmounts } from '../../suites/written-amounts.js';

/** A place in a text, and what is written there. */
export interface Span {
  at: number;
  written: string;
}

const [DAY, YEAR] = ['(?:[0-2]?\\d|3[01])', '(?:19|20)\\d\\d'];
const MONTHS = ['en', 'de', 'fr', 'es', 'it', 'nl'].flatMap((language) => {
  const { format } = new Intl.DateTimeFormat(language, { month: 'long' });
  return Array.from({ length: 12 }, (_, month) => format(new Date(2026, month, 15)));
});
/** Not 20-01-26, which is as likely to be a British sort code. */
const DATE_OR_TIME = new RegExp(
  String.raw`(?<!\d[./]?)(?:${YEAR}([-/.])[01]?\d\1${DAY}|${DAY}([/.])${DAY}\2(?:${YEAR}|\d\d)|${DAY}-${DAY}-${YEAR}|\d\d?(?::\d\d)+|${DAY}\.? (?:${MONTHS.join('|')})\b(?: ${YEAR})?)(?![./]?\d)`,
  'gi',
);

export function datesIn(text: string): Span[] {
  return [...text.matchAll(DATE_OR_TIME)].map(({ 0: written, index: at }) => ({ at, written }));
}

/** `decimals` is the currency's. A currency beside an account or phone number does not make that a sum. */
export function sumsIn(text: string, decimals = 2): (WrittenAmount & Span)[] {
  return writtenAmounts(text, decimals, 12).flatMap((sum) => {
    const { at, figure, isMoney } = sum;
    const [before, after] = [text.slice(Math.max(0, at - 30), at), text.slice(at + figure.length).slice(0, 12)];
    const isInNumber = /\d{3}[ -]$/.test(before) || /^[ -]\d{3,}(?![.,]?\d*[.,]\d)/.test(after);
    const isAccount = figure.length > 5 && /(?:account|acct|a\/c|konto)[^\d\n]{0,14}$/i.test(before);
    return !isMoney || (/^[\d ]+$/.test(figure) && (isInNumber || isAccount)) ? [] : { ...sum, written: figure };
  });
}

/** The text with NUL over each span, so that a search skips them and every other place stays where it was. */
export function blanked(text: string, spans: Span[]): string {
  const units = text.split('');
  for (const { at, written } of spans) units.fill('\0', at, at + written.length);
  return units.join('');
}
