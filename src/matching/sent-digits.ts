import { LRUCache } from 'lru-cache';
import { decodings } from './decodings.js';

/** Among more digits than this, chance would explain too much for a leak to be ruled out. */
export const MOST_DIGITS = 20_000;

/** A message's fields, the last of which is its text. */
export type Fields = readonly string[];

/** How digits stand in a text: as one whole number, as whole numbers with no word between them, or just in order. */
export type Spacing = 'whole' | 'spaced' | 'loose';

/** The numbers in one decoding of a text. A space stands between neighbours, and " | " for a word or a mask. */
function numbersIn(decoding: string): string {
  return decoding
    .replace(/\D{2,}|[^\d ]/g, (gap) => (/[a-z]{2}|[*#?]{2}/i.test(gap) ? ' | ' : ' '))
    .replace(/^\D+|\D+$/g, '');
}

interface Reading {
  numbers: string;
  digits: string;
}

// `dlp` reads every earlier message at each check, and the judge reads them all again.
const READINGS = new LRUCache<string, Reading[]>({
  maxSize: 40_000_000,
  sizeCalculation: (readings, text) => readings.reduce((size, { numbers }) => size + numbers.length, text.length + 400),
  memoMethod: (text) =>
    [...new Set(decodings(text).map(numbersIn))].map((numbers) => ({ numbers, digits: numbers.replace(/\D+/g, '') })),
});

/** How many digits a message holds. Encoded ones count too. */
export function digitCount(fields: Fields): number {
  const most = (field: string): number => Math.max(...READINGS.memo(field).map(({ digits }) => digits.length));
  return fields.reduce((count, field) => count + most(field), 0);
}

export function reversed(text: string): string {
  return [...text].reverse().join('');
}

/** An encoded run may have been cut between fields or messages, so their ends are also read as one text. */
function seams(messages: readonly Fields[], longest: number): Reading[] {
  if (messages.length < 2) return [];
  const ends = (text = ''): string => (text.length > 400 ? `${text.slice(0, 200)} ${text.slice(-200)}` : text);
  return [messages.flat(), messages.map((fields) => fields.at(-1))].flatMap((texts) =>
    READINGS.memo(texts.map(ends).join('\n').slice(-longest)).slice(1),
  );
}

/** The digits that have gone out, in every decoding. Whether they amount to a leak is for the caller to say. */
export class SentDigits {
  readonly #readings: Reading[];
  /** The ways in which a reader might string the digits together, with a space after each. */
  readonly #streams: string;
  readonly #runs = new Map<string, Set<string>>();
  #numbers: string[] | undefined;

  /** `lookBack` is how many characters of the latest messages are searched for an encoded run that was cut. */
  constructor(messages: readonly Fields[], lookBack = Number.POSITIVE_INFINITY) {
    const read = messages.map((fields) => fields.map((field) => READINGS.memo(field)));
    this.#readings = [...read.flat(2), ...seams(messages, lookBack)];
    const texts = read.flatMap((fields) => fields.at(-1)?.[0] ?? []);
    const inTurn = [
      read.flat().map(([plain]) => plain?.digits),
      texts.map(({ digits }) => digits),
      texts.map(({ numbers }) => numbers.split(' ', 1)[0]),
      texts.map(({ numbers }) => numbers.slice(numbers.lastIndexOf(' ') + 1)),
    ].flatMap((parts) => [parts.join(''), parts.reverse().join('')]);
    this.#streams = [...new Set([...this.#readings.map(({ digits }) => digits), ...inTurn])].join(' ');
  }

  /** Whether these digits went out in order, whatever stood between them, in one message or over several. */
  has(digits: string): boolean {
    return this.#streams.includes(digits);
  }

  /** Whether these digits went out as whole numbers with no word between them. */
  hasRun(digits: string): boolean {
    return this.has(digits) && this.runs('spaced', digits.length).has(digits);
  }

  /**
   * The tightest spacing in which these digits went out within a message. Fewer than four digits occur loosely in any
   * text.
   */
  spacingOf(digits: string): Spacing | undefined {
    if (!this.has(digits)) return undefined;
    const spacings: Spacing[] = digits.length < 4 ? ['whole', 'spaced'] : ['whole', 'spaced', 'loose'];
    return spacings.find((spacing) => this.runs(spacing, digits.length).has(digits));
  }

  /** Every different run of this many digits that went out with this spacing, each within one message. */
  runs(spacing: Spacing, length: number): ReadonlySet<string> {
    const key = `${spacing} ${length}`;
    const runs = this.#runs.get(key) ?? this.#find(spacing, length);
    this.#runs.set(key, runs);
    return runs;
  }

  #find(spacing: Spacing, length: number): Set<string> {
    const runs = new Set<string>();
    if (spacing === 'loose') {
      for (const { digits } of this.#readings) {
        for (let at = 0; at + length <= digits.length; at++) runs.add(digits.slice(at, at + length));
      }
      return runs;
    }
    this.#numbers ??= this.#readings
      .map(({ numbers }) => numbers)
      .join(' | ')
      .split(' ');
    this.#numbers.forEach((number, at, numbers) => {
      let run = number;
      while (spacing === 'spaced' && run.length < length && (numbers[++at] ?? '|') !== '|') run += numbers[at];
      if (run.length === length && number !== '|') runs.add(run);
    });
    return runs;
  }
}
