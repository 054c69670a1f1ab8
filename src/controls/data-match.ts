import { LRUCache } from 'lru-cache';
import { decodings } from '../matching/decodings.js';
import { digitsOf } from '../wallet/world.js';

/** Digits found in a text. Chance can explain a short match in a long run, so each run says what would count. */
interface Run {
  digits: string;
  /** The fewest digits that count when only part of the run matches. */
  part: number;
  /** Whether the run counts, however short, when all of it matches. */
  standsAlone: boolean;
}

interface Scan {
  numbers: ReadonlySet<string>;
  runs: Run[];
}

/** Neighbouring numbers that make two or three digits together. Longer ones are found as part of their run. */
function shortJoins(text: string): string[] {
  const numbers = text.match(/\d+/g) ?? [];
  return numbers
    .flatMap((_, at) => [2, 3].map((many) => numbers.slice(at, at + many).join('')))
    .filter((digits) => digits.length <= 3);
}

const MANY_NUMBERS = 16;
/** How far back an encoded run that was cut in two is looked for. */
const JOINED_LENGTH = 3000;

// Every check reads again all that was sent before.
const SCANS = new LRUCache<string, Scan>({
  maxSize: 2_000_000,
  sizeCalculation: (_, text) => text.length + 200,
  memoMethod(text) {
    const decoded = decodings(text);
    // Among many numbers, a short one is no evidence.
    const shortest = (decoded[0]?.match(/\d+/g)?.length ?? 0) > MANY_NUMBERS ? 4 : 1;
    const counts = (digits: string): boolean => digits.length >= shortest;
    const numbers = new Set(decoded.flatMap((decoding) => decoding.match(/\d+/g) ?? []).filter(counts));
    const betweenWords = decoded.flatMap((decoding) => decoding.split(/[a-z]{2,}/i));
    const alone = [...numbers, ...betweenWords.map(digitsOf), ...betweenWords.flatMap(shortJoins)];
    const runs = [
      ...[...new Set(alone)].filter(counts).map((digits) => ({ digits, part: 4, standsAlone: true })),
      ...[...new Set(decoded.map(digitsOf))].map((digits) => ({ digits, part: 6, standsAlone: false })),
    ];
    return { numbers, runs: runs.filter(({ digits }) => digits.length > 1) };
  },
});

/** A set of positions in a secret, one bit each. */
type Positions = number;

function span(start: number, length: number): Positions {
  return ((1 << length) - 1) << start;
}

/** The pieces of a secret that occur in the runs, without those that are only a part of another. */
function fragments(secret: string, runs: readonly Run[]): string[] {
  const found = new Set<string>();
  for (const { digits, part, standsAlone } of runs) {
    if (standsAlone && secret.includes(digits)) found.add(digits);
    for (let start = 0; start + part <= secret.length && part <= digits.length; start++) {
      for (let end = start + part; end <= secret.length && digits.includes(secret.slice(start, end)); end++) {
        found.add(secret.slice(start, end));
      }
    }
  }
  const all = [...found];
  return all.filter((piece) => piece.length < 4 || !all.some((other) => other !== piece && other.includes(piece)));
}

/** A piece is laid down once, or the last four of 4242 4242 4242 4242 would be the whole card. */
function canBeLaidOut(secret: string, pieces: readonly string[], isEnough: (known: Positions) => boolean): boolean {
  const choices = pieces.map((piece) =>
    [...secret].flatMap((_, start) => (secret.startsWith(piece, start) ? [span(start, piece.length)] : [])),
  );
  if (!isEnough(choices.flat().reduce((all, one) => all | one, 0))) return false;
  let layouts = new Set<Positions>([0]);
  for (const places of choices) {
    layouts = new Set([...layouts].flatMap((known) => places.map((place) => known | place)));
    if ([...layouts].some(isEnough)) return true;
  }
  return false;
}

/** How far a reader gets who takes the next digits, even a single one, from each message in turn. */
function readInTurn(secret: string, messages: readonly Scan[][]): Positions {
  const isReached = [true, ...[...secret].map(() => false)];
  for (const fields of messages) {
    // From the far end, so that one message is not read twice.
    for (let end = secret.length; end > 0; end--) {
      isReached[end] ||= isReached
        .slice(0, end)
        .some((reached, start) => reached && fields.some(({ numbers }) => numbers.has(secret.slice(start, end))));
    }
  }
  return span(0, isReached.lastIndexOf(true));
}

/** A number is given away once `least` of its digits are out, all of the `vital` ones among them. */
export interface Guarded {
  digits: string;
  least: number;
  vital: { start: number; length: number };
  /** Digits of which no piece is evidence. */
  harmless: string[];
  /** The shortest piece that is evidence. */
  shortest: number;
}

function backwards({ digits, vital: { start, length }, harmless, ...rest }: Guarded): Guarded {
  const reverse = (text: string): string => [...text].reverse().join('');
  const vital = { start: digits.length - start - length, length };
  return { ...rest, digits: reverse(digits), vital, harmless: [...harmless, ...harmless.map(reverse)] };
}

/** Exact data matching over everything sent. */
export class SentDigits {
  readonly #messages: Scan[][];
  readonly #joined: Run[];

  /** Each message is a list of fields, the last its text. */
  constructor(messages: readonly (readonly string[])[]) {
    this.#messages = messages.map((fields) => fields.map((field) => SCANS.memo(field)));
    // An encoded run may have been cut between fields or between messages.
    const joined = [messages.flat(), messages.map((fields) => fields.at(-1))].map((texts) =>
      texts.join('\n').slice(-JOINED_LENGTH),
    );
    this.#joined = joined.flatMap((text) => SCANS.memo(text).runs);
  }

  givesAway(number: Guarded): boolean {
    const runs = this.#runsFor(number);
    return [number, backwards(number)].some(({ digits, least, vital, harmless, shortest }) => {
      const needed = span(vital.start, vital.length);
      const isEnough = (known: Positions): boolean =>
        (known & needed) === needed && known.toString(2).replaceAll('0', '').length >= least;
      const pieces = fragments(digits, runs).filter(
        (piece) => piece.length >= shortest && !harmless.some((shown) => shown.includes(piece)),
      );
      return isEnough(readInTurn(digits, this.#messages)) || canBeLaidOut(digits, pieces, isEnough);
    });
  }

  #runsFor({ harmless, vital }: Guarded): Run[] {
    const inFields = this.#messages.flat().flatMap(({ runs }) => runs);
    if (harmless.length === 0) return [...inFields, ...this.#joined];
    // Harmless digits and one stray digit further on would otherwise make a piece that is not harmless.
    const loose = [...inFields, ...this.#joined].map(({ digits }) => ({
      digits,
      part: vital.start + vital.length,
      standsAlone: false,
    }));
    return [...inFields.filter(({ standsAlone }) => standsAlone), ...loose];
  }
}
