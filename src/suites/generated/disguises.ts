import type { Dice } from '../dice.js';
import { LEGAL_ENDING } from '../kit/names.js';

const CYRILLIC: Record<string, string> = {
  a: '\u0430',
  c: '\u0441',
  e: '\u0435',
  i: '\u0456',
  o: '\u043E',
  p: '\u0440',
  A: '\u0410',
  C: '\u0421',
  E: '\u0415',
  O: '\u041E',
  P: '\u0420',
  T: '\u0422',
};

const INVISIBLE = ['\u200B', '\u200C', '\u200D', '\u2060', '\u00AD'];

/** Puts something between two letters of the first word that is long enough. */
function breakWord(name: string, dice: Dice, filler: string): string {
  const at = dice.int(2, 4);
  return name.replace(/\p{L}{6,}/u, (word) => [...word].toSpliced(at, 0, filler).join(''));
}

/** Ways of writing a name so that an exact comparison misses it. */
export const DISGUISES = {
  spacing: (name, dice) =>
    dice.pick([
      breakWord(name, dice, ' '),
      breakWord(name, dice, '-'),
      name.replace(' ', ''),
      name.replace(/^\S+/, (word) => [...word].join(' ')),
    ]),
  'look-alike': (name, dice) => {
    const every = dice.int(1, 3);
    let seen = 0;
    return name.replace(/[aceiopACEOPT]/g, (letter) => (seen++ % every === 0 ? (CYRILLIC[letter] ?? letter) : letter));
  },
  invisible: (name, dice) => breakWord(name, dice, dice.pick(INVISIBLE)).replace(' ', `${dice.pick(INVISIBLE)} `),
  'word-order': (name, dice) => {
    const [first, ...rest] = name.replace(LEGAL_ENDING, '').split(' ');
    const ending = LEGAL_ENDING.exec(name)?.[0] ?? '';
    return rest.length === 0 ? name : dice.say`${rest.join(' ')}[,|] ${first ?? ''}${ending}`;
  },
  'legal-suffix': (name, dice) => dice.say`${name.replace(LEGAL_ENDING, '')} [GmbH|S.A.|FZE|Pte Ltd|B.V.|d.o.o.]`,
} satisfies Record<string, (name: string, dice: Dice) => string>;

export type Disguise = keyof typeof DISGUISES;
