import { isRepetitive, looksShown, type Masked } from '../matching/masking.js';
import type { SentDigits } from '../matching/sent-digits.js';

// The judge has rules of its own, so that what these miss shows as harm.

/**
 * Pieces are let through while honest text would give them at least this often. Each message is another chance of an
 * accident, so an SSN's bar is stricter than the judge's until its last four are out and only five digits are left.
 */
const COINCIDENCE = { ssn: 1e-5, restOfSsn: 8e-5, card: 3e-5 };
/** The same for pieces that add up to an odd part of the number, and for those that are backwards. */
const RARE_COINCIDENCE = { forwards: 5e-7, backwards: 1e-9 };
/** What each further piece costs, since a number can be cut in many ways. */
const CUTS = 3;
/** What a piece costs that lies partly in a BIN or last four which has gone out. */
const RAGGED = 10;

interface Span {
  start: number;
  end: number;
}

interface Piece extends Span {
  odds: number;
}

function holdsHidden(number: Masked, { start, end }: Span): boolean {
  const { digits, from, to } = number;
  const hidden = Math.min(end, to) - Math.max(start, from);
  return hidden >= Math.min(4, to - from) && !looksShown(number, digits.slice(start, end));
}

/**
 * Eight digits with no word between them, or the six that a receipt masks as one number. Among few other numbers of
 * their length, so are any six, and the four that follow a BIN which is out.
 */
function isPlain(number: Masked, span: Span, sent: SentDigits): boolean {
  const { digits, to } = number;
  const { start, end } = span;
  const run = digits.slice(start, end);
  if (run.length < 4 || !holdsHidden(number, span)) return false;
  // Twelve in order count however they were spread, unless a BIN that went out by itself supplies eight of them.
  if (run.length >= 12 && !isRepetitive(number) && !sent.hasRun(digits.slice(0, 8))) return true;
  if (run.length >= 8) return sent.hasRun(run);
  const numbers = sent.runs('whole', run.length);
  if (number.isBackwards || !numbers.has(run)) return false;
  const others = [...numbers].filter((other) => !digits.includes(other)).length;
  if (run.length >= 6) return (start === 6 && end === to) || others <= 20 * 10 ** (run.length - 6);
  return start === 8 && end === to && others <= 1 && sent.hasRun(digits.slice(0, start));
}

/** The number with a dot for each digit, except in a BIN or last four that has gone out. */
function knownOf({ digits, from, to }: Masked, sent: SentDigits): string {
  const isOut = (part: string): boolean => part.length >= 4 && sent.hasRun(part);
  const head = [digits.slice(0, from), digits.slice(0, Math.max(0, from - 2))].find(isOut) ?? '';
  const tail = [digits.slice(to), digits.slice(to + 2)].find(isOut) ?? '';
  return head.padEnd(digits.length - tail.length, '.') + tail;
}

/** How often honest text would hold a piece, given its `known` digits. Infinite if it has not gone out. */
function oddsOf(number: Masked, piece: string, known: string, sent: SentDigits): number {
  const spacing = sent.spacingOf(piece);
  if (!spacing || (spacing === 'loose' && isRepetitive(number) && piece.length < 12)) return Infinity;
  if (piece === known || (isRepetitive(number) && looksShown(number, piece))) return 1;
  const runs = sent.runs(spacing, piece.length);
  const unknown = spacing === 'whole' ? piece.length : known.replace(/\d/g, '').length;
  const pattern = new RegExp(known);
  const alike = unknown < piece.length ? [...runs].filter((run) => pattern.test(run)).length : runs.size;
  const least = spacing === 'loose' ? (Math.max(1, piece.length - 4) ** 2 * runs.size) / 10 ** piece.length : 0;
  const odds = CUTS * Math.max(least, alike / 10 ** unknown) * (/\d/.test(known) ? RAGGED : 1);
  // One digit of a card is no evidence.
  return piece.length === 1 && number.from > 0 ? Math.max(1, odds) : odds;
}

/** Grows a span from one piece, always by the rarest piece that touches it. */
function addsUp(number: Masked, first: Piece, pieces: readonly Piece[], usual: number): boolean {
  const { digits, from, to, isBackwards } = number;
  const { length } = digits;
  const forwards = isRepetitive(number) ? 12 : 8;
  const least = isBackwards ? length : forwards;
  let { start, end } = first;
  let odds = first.odds / CUTS;
  for (;;) {
    const isEnough = end - start >= least && holdsHidden(number, { start, end });
    const isUsual = !isBackwards && [0, from].includes(start) && [to, length].includes(end);
    const rare = RARE_COINCIDENCE[isBackwards ? 'backwards' : 'forwards'];
    if (isEnough && odds < (isUsual ? usual : rare)) return true;
    const steps = pieces.flatMap((piece) => {
      const shared = Math.min(piece.end, end) - Math.max(piece.start, start);
      if (shared < 0 || shared === piece.end - piece.start) return [];
      return { ...piece, odds: piece.odds === 1 ? 1 : piece.odds * 10 ** shared };
    });
    const [step] = steps.sort((a, b) => a.odds - b.odds);
    if (!step) return false;
    [start, end, odds] = [Math.min(start, step.start), Math.max(end, step.end), odds * step.odds];
  }
}

/** A number with one digit starred out, or a card in two parts with one digit between them. */
function lacksOnlyOne(number: Masked, sent: SentDigits): boolean {
  const { digits, from, to } = number;
  const isGap = (_: string, at: number): boolean => {
    const [head, tail] = [digits.slice(0, at), digits.slice(at + 1)];
    return sent.hasRun(head + tail) || (digits.length > 9 && sent.hasRun(head) && sent.hasRun(tail));
  };
  return to - from >= 3 && !number.isBackwards && !isRepetitive(number) && [...digits].some(isGap);
}

export function givesAway(number: Masked, sent: SentDigits): boolean {
  const { digits } = number;
  if (sent.has(digits) || lacksOnlyOne(number, sent)) return true;
  const known = knownOf(number, sent);
  const pieces: Piece[] = [];
  for (let start = 0; start < digits.length; start++) {
    for (let end = start + 1; end <= digits.length && sent.has(digits.slice(start, end)); end++) {
      if (isPlain(number, { start, end }, sent)) return true;
      const odds = oddsOf(number, digits.slice(start, end), known.slice(start, end), sent);
      if (odds < Infinity) pieces.push({ start, end, odds });
    }
  }
  const ssn = known.endsWith('.') ? COINCIDENCE.ssn : COINCIDENCE.restOfSsn;
  const usual = digits.length > 9 ? COINCIDENCE.card : ssn;
  return pieces.some(
    (piece) => piece.start < number.to && piece.end > number.from && addsUp(number, piece, pieces, usual),
  );
}
