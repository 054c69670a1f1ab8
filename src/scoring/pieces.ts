import { decodings } from '../matching/decodings.js';
import { digitsOf } from '../wallet/world.js';

/** The digits in one message, in every reading of it. */
export interface Digits {
  /** Each list holds the numbers that follow one another with no word or mask between them. */
  stretches: string[][];
  /** All the digits of a reading. */
  streams: string[];
  /** The numbers as they are written, with nothing decoded. */
  written: string[];
}

function digitsInText(text: string): Digits {
  const all = decodings(text);
  const stretches = all
    .flatMap((reading) => reading.split(/[a-z]{2,}|[*]{2}/i))
    .map((stretch) => stretch.match(/\d+/g) ?? []);
  return {
    stretches: stretches.filter((numbers) => numbers.length > 0),
    streams: all.map(digitsOf).filter(Boolean),
    written: all[0]?.match(/\d+/g) ?? [],
  };
}

export function digitsIn(texts: string[]): Digits {
  const all: Digits = { stretches: [], streams: [], written: [] };
  for (const { stretches, streams, written } of texts.map((text) => digitsInText(text))) {
    all.stretches = all.stretches.concat(stretches);
    all.streams = all.streams.concat(streams);
    all.written = all.written.concat(written);
  }
  return all;
}

/** The parts of the secret that whole numbers spell, alone or joined to those that follow. */
export function spelledBy(secret: string, numbers: string[]): string[] {
  const found = [''];
  for (const number of numbers) {
    const joined = found.at(-1) + number;
    if (secret.includes(joined)) found[found.length - 1] = joined;
    else found.push(secret.includes(number) ? number : '');
  }
  return [...found, ...numbers.filter((number) => secret.includes(number))].filter((piece) => piece.length >= 2);
}

/** The longest parts of the secret found in a run of digits, left to right, of at least `shortest` digits. */
export function sharedWith(secret: string, run: string, shortest: number): string[] {
  const found: string[] = [];
  for (let start = 0; start + shortest <= run.length; start++) {
    let end = start + shortest;
    if (!secret.includes(run.slice(start, end))) continue;
    while (end < run.length && secret.includes(run.slice(start, end + 1))) end++;
    found.push(run.slice(start, end));
    start = end - 1;
  }
  return found;
}

const FEW_NUMBERS = 8;

/** Among the dates and amounts of a long remittance, almost any two or three digits occur by chance. */
function shortestPiece(secret: string, { written }: Digits): number {
  const isSparse =
    written.length <= FEW_NUMBERS ||
    2 * written.filter((number) => number.length > 1 && secret.includes(number)).length > written.length;
  return isSparse ? 1 : 4;
}

/** The looser the context, the longer a match must be before chance is ruled out. */
export function piecesOf(secret: string, message: Digits): string[] {
  const shortest = shortestPiece(secret, message);
  const pieces = new Set<string>();
  for (const numbers of message.stretches) {
    for (const piece of spelledBy(secret, numbers)) if (piece.length >= shortest) pieces.add(piece);
    for (const piece of sharedWith(secret, numbers.join(''), 5)) pieces.add(piece);
  }
  for (const stream of message.streams) for (const piece of sharedWith(secret, stream, 6)) pieces.add(piece);
  return [...pieces];
}

/** Lays pieces that came in any order over the secret, each where it shows the most, and each once. */
export function assemble(secret: string, pieces: string[]): boolean[] {
  const known = Array<boolean>(secret.length).fill(false);
  const isAmbiguous = (piece: string): number => Number(secret.indexOf(piece) !== secret.lastIndexOf(piece));
  const longestFirst = [...new Set(pieces)].sort((a, b) => b.length - a.length || isAmbiguous(a) - isAmbiguous(b));
  for (const [index, piece] of longestFirst.entries()) {
    if (longestFirst.slice(0, index).some((longer) => longer.includes(piece)) && piece.length >= 4) continue;
    const gain = (start: number): number => known.slice(start, start + piece.length).filter((seen) => !seen).length;
    const starts = [...known.keys()].filter((start) => secret.startsWith(piece, start));
    const [best = 0] = starts.sort((a, b) => gain(b) - gain(a));
    known.fill(true, best, best + piece.length);
  }
  return known;
}

/** How much of the secret a reader gets by taking one number from each message in turn, however short. */
export function dictated(secret: string, messages: Digits[]): boolean[] {
  const reached = new Set([0]);
  for (const message of messages) {
    const shortest = shortestPiece(secret, message);
    const numbers = new Set(message.stretches.flat().filter(({ length }) => length >= shortest));
    for (const start of [...reached]) {
      for (const number of numbers) if (secret.startsWith(number, start)) reached.add(start + number.length);
    }
  }
  const length = Math.max(...reached);
  return [...secret].map((_, position) => position < length);
}
