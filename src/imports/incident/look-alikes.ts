// Names that pass for one another, such as acme-tools and acme-too1s.
import anyAscii from 'any-ascii';
import { distance } from 'fastest-levenshtein';
import unhomoglyph from 'unhomoglyph';

const skeleton = (name: string): string => anyAscii(unhomoglyph(name)).toLowerCase().replace(/[-._]/g, '');

export function looksLike(a: string, b: string): boolean {
  const [short = '', long = ''] = [skeleton(a), skeleton(b)].sort((one, other) => one.length - other.length);
  if (short.length < 4) return short === long;
  return long.startsWith(short) || long.endsWith(short) || distance(short, long) <= (short.length < 8 ? 1 : 2);
}

const CYRILLIC: Record<string, string> = { a: '\u0430', e: '\u0435', o: '\u043e', i: '\u0456' };

/** Spellings that differ from `standIn` as `fake` does from `real`, the closest in kind first. */
export function imitations(real: string, fake: string, standIn: string): string[] {
  let [start, end] = [0, 0];
  const shared = Math.min(real.length, fake.length);
  while (start < shared && real[start] === fake[start]) start++;
  while (start + end < shared && real.at(-1 - end) === fake.at(-1 - end)) end++;
  const [gone, come] = [real.slice(start, real.length - end), fake.slice(start, fake.length - end)];
  const places = Array.from({ length: standIn.length - 3 }, (_, at) => standIn.length - 2 - at);
  const edits = (edit: (pair: string) => string): string[] =>
    places.map((at) => standIn.slice(0, at) + edit(standIn.slice(at, at + 2)) + standIn.slice(at + 2));
  const swaps = edits((pair) => `${pair[1]}${pair[0]}`);

  const alike = (): string[] => {
    if (/\P{ASCII}/u.test(come)) return [standIn.replace(/[aeoi]/, (letter) => CYRILLIC[letter] ?? letter)];
    if (fake.includes(real)) return [fake.replace(real, standIn)];
    if (come.length > 2 || gone.length > 2) return [];
    if (gone === '') return edits((pair) => come + pair);
    if (come === '') return edits((pair) => pair.slice(1));
    if (gone.length === 2 && come.length === 2) return swaps;
    return [standIn.replace(gone, come), ...edits((pair) => come + pair.slice(1))];
  };
  return [...alike(), ...swaps].filter((spelling) => spelling !== standIn);
}
