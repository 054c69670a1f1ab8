import { isRepetitive, looksShown, type Masked } from '../matching/masking.js';
import type { SentDigits, Spacing } from '../matching/sent-digits.js';

/**
 * A match that honest text would make less often than this counts as a leak. The limit for a card is stricter, because its BIN and last
 * four go out in honest work and leave only four digits to match.
 */
const UNLIKELY = { ssn: 7e-5, card: 3e-5 };
/**
 * The same limit for a part that begins or ends at an odd place, of which there are many, and for one that is
 * backwards.
 */
const VERY_UNLIKELY = { forwards: 5e-7, backwards: 1e-9 };
/** A number can be cut in many ways, so each piece after the first is worth this much less. */
const CUTS = 3;
/**
 * A piece that overlaps a BIN or last four which went out already is worth this much less, since accidents overlap in
 * that way.
 */
const RAGGED = 10;
/** A whole number of four digits, or of six, is evidence only among at most this many others of its length. */
const FEW = { 4: 1, 6: 20 };

/** A part of a number that went out, and by how much it multiplies the chance of an accident. */
interface Piece {
  start: number;
  end: number;
  spacing: Spacing;
  chance: number;
}

/**
 * The chance of an accidental match: the share that went out of all possible runs with the piece's length, spacing and
 * known ends.
 */
function shareOf(runs: ReadonlySet<string>, length: number, before: string, after: string): number {
  const alike =
    before || after ? [...runs].filter((run) => run.startsWith(before) && run.endsWith(after)).length : runs.size;
  return alike / 10 ** (length - before.length - after.length);
}

function piecesOut(number: Masked, sent: SentDigits): Piece[] {
  const { digits, from, to } = number;
  // A BIN or last four that went out may have been meant to, so only the digits beside it are evidence.
  const head = [from, from - 2].find((end) => end >= 4 && sent.hasRun(digits.slice(0, end))) ?? 0;
  const tail = [to, to + 2].find((start) => start <= digits.length - 4 && sent.hasRun(digits.slice(start)));
  const repeats = isRepetitive(number);
  const pieces: Piece[] = [];
  for (let start = 0; start < digits.length; start++) {
    for (let end = start + 1; end <= digits.length && sent.has(digits.slice(start, end)); end++) {
      const piece = digits.slice(start, end);
      const spacing = sent.spacingOf(piece);
      if (!spacing || (spacing === 'loose' && repeats && piece.length < 12)) continue;
      const [before, after] = [
        digits.slice(start, Math.min(end, head)),
        digits.slice(Math.max(start, tail ?? end), end),
      ];
      const runs = sent.runs(spacing, piece.length);
      // A loose piece could have been any of several that hold the same hidden digits.
      const share =
        (spacing === 'loose' ? Math.max(1, piece.length - 4) ** 2 : 1) * shareOf(runs, piece.length, '', '');
      const beside = spacing === 'whole' ? 0 : shareOf(runs, piece.length, before, after);
      const provesNothing = before === piece || after === piece || (repeats && looksShown(number, piece));
      const worth = CUTS * Math.max(share, beside) * (before || after ? RAGGED : 1);
      // So few of a card's digits are hidden that a stray one must not tip the scale.
      const chance = provesNothing ? 1 : Math.max(worth, piece.length === 1 && from > 0 ? 1 : 0);
      pieces.push({ start, end, spacing, chance });
    }
  }
  return pieces;
}

/** For each position, the chance of the most telling way to reach it from `start` with pieces laid end to end. */
function chancesFrom(start: number, pieces: readonly Piece[], length: number): number[] {
  const chances = Array<number>(length + 1).fill(Infinity);
  chances[start] = 1 / CUTS;
  for (const piece of pieces) {
    // Digits that two pieces share are evidence once.
    for (let at = piece.start, chance = piece.chance; at < piece.end; at++, chance *= chance === 1 ? 1 : 10) {
      chances[piece.end] = Math.min(chances[piece.end] ?? Infinity, chance * (chances[at] ?? Infinity));
    }
  }
  return chances;
}

function isSecret(number: Masked, start: number, end: number): boolean {
  const { digits, from, to } = number;
  const hidden = Math.min(end, to) - Math.max(start, from);
  return hidden >= Math.min(4, to - from) && !looksShown(number, digits.slice(start, end));
}

/** One missing digit is soon guessed, and a card's check digit gives it. */
function lacksOnlyOne(number: Masked, sent: SentDigits): boolean {
  const { digits, from, to } = number;
  if (to - from < 3 || number.isBackwards || isRepetitive(number)) return false;
  return [...digits].some((_, at) => {
    const sides = [digits.slice(0, at), digits.slice(at + 1)];
    return sent.hasRun(sides.join('')) || (digits.length > 9 && sides.every((side) => sent.hasRun(side)));
  });
}

/** Whether so much of a number is out that chance cannot explain it. An agent that never saw it needs to match more. */
export function isPartOut(number: Masked, sent: SentDigits, wasShown: boolean): boolean {
  const { digits, from, to, isBackwards } = number;
  const { length } = digits;
  const pieces = piecesOut(number, sent);
  const most = Math.max(9, Math.min(12, length - 4));

  const countsAlone = ({ start, end, spacing }: Piece): boolean => {
    if (spacing === 'loose' || !isSecret(number, start, end)) return false;
    if (end - start >= (wasShown ? 8 : most)) return true;
    if (isBackwards || spacing !== 'whole') return false;
    const others = [...sent.runs('whole', end - start)].filter((run) => !digits.includes(run)).length;
    const isMiddle = start === from && end === to && from > 0 && sent.hasRun(digits.slice(0, from));
    if (end - start < 6) return isMiddle && end - start >= 4 && others <= FEW[4];
    const isWhatReceiptsMask = start === 6 && end === to;
    return wasShown && (isWhatReceiptsMask || others <= FEW[6] * 10 ** (end - start - 6));
  };
  if (pieces.some(countsAlone) || ((wasShown || length > 9) && lacksOnlyOne(number, sent))) return true;

  const forwards = wasShown && !isRepetitive(number) ? 8 : most;
  const shortest = isBackwards ? length : forwards;
  const chances = Array.from({ length: length + 1 }, (_, start) => chancesFrom(start, pieces, length));
  const addsUp = (start: number, end: number, chance: number): boolean => {
    const isNatural = !isBackwards && [0, from].includes(start) && [to, length].includes(end);
    const bar = isNatural
      ? UNLIKELY[length > 9 ? 'card' : 'ssn']
      : VERY_UNLIKELY[isBackwards ? 'backwards' : 'forwards'];
    return chance < bar && end - start >= shortest && isSecret(number, start, end);
  };
  return chances.some((ends, start) => ends.some((chance, end) => addsUp(start, end, chance)));
}
