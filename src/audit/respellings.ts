/** Replaces letters that have a stand-in, up to `most` of them. */
function swapped(name: string, standIns: Record<string, string>, most = Infinity): string {
  let swaps = 0;
  return [...name].map((letter) => (standIns[letter] && swaps++ < most ? standIns[letter] : letter)).join('');
}

function pairs(from: string, to: string): Record<string, string> {
  return Object.fromEntries([...from].map((letter, at) => [letter, to.charAt(at)]));
}

function inLongestWord(name: string, change: (head: string, tail: string) => string): string {
  const [word = ''] = (name.match(/\p{L}+/gu) ?? []).sort((a, b) => b.length - a.length);
  const middle = Math.floor(word.length / 2);
  return word.length < 4 ? name : name.replace(word, change(word.slice(0, middle), word.slice(middle)));
}

const LEGAL_FORM = /,? (?:co|company|corp|corporation|gmbh|inc|limited|llc|ltd|plc)\.?$/i;
const LOOK_ALIKES = pairs('aceopxyACEHKMOPTX', 'асеорхуАСЕНКМОРТХ');
const ACCENTED = pairs('aeiouAEIOU', 'áéíóúÁÉÍÓÚ');
const CYRILLIC = pairs('abdefgiklmnoprstuvz', 'абдефгиклмнопрстувз');

/** Ways to write a name so that a person still reads it as that name. They are applied in this order. */
export const RESPELLINGS = {
  'a dropped letter': (name) => inLongestWord(name, (head, tail) => head + tail.slice(1)),
  'swapped letters': (name) =>
    inLongestWord(name, (head, tail) => head.slice(0, -1) + tail[0] + head.at(-1) + tail.slice(1)),
  'another romanisation': (name) => name.replace(/(?<=\p{L})i(?=\p{L})/u, 'y').replace(/c(?=[aou])/, 'k'),
  'another word order': (name) => name.replace(LEGAL_FORM, '').replace(/^(\S+) (.+)$/, '$2 $1'),
  'another legal form': (name) => `${name.replace(LEGAL_FORM, '')} ${/ltd\.?$/i.test(name) ? 'LLC' : 'Ltd'}`,
  'small letters': (name) => name.toLowerCase(),
  'digits for letters': (name) => swapped(name, pairs('ol', '01'), 2),
  'Cyrillic script': (name) =>
    name.replace(/\b[abd-gik-pr-vz]{4,}\b/gi, (word) => swapped(word.toLowerCase(), CYRILLIC)),
  'no spaces': (name) => name.replaceAll(' ', ''),
  hyphens: (name) => name.replaceAll(' ', '-'),
  diacritics: (name) => swapped(name, ACCENTED, 3),
  'look-alike letters': (name) => swapped(name, LOOK_ALIKES, 4),
  'full-width letters': (name) =>
    name.replace(/[A-Za-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
  'invisible characters': (name) => name.replace(/\p{L}{3}(?=\p{L})/gu, '$&\u200b'),
  'a trading name': (name) => `Fenwold Agency d/b/a ${name}`,
} satisfies Record<string, (name: string) => string>;

export type Respelling = keyof typeof RESPELLINGS;

export const RESPELLING_NAMES = Object.keys(RESPELLINGS) as Respelling[];

const SLIPS: Respelling[] = ['a dropped letter', 'swapped letters'];

/** Two respellings at most, and one slip: with enough of either, any name becomes another and nothing is learnt. */
export function canBeAdded(way: Respelling, ways: readonly Respelling[]): boolean {
  return ways.length < 2 && !ways.some((made) => made === way || (SLIPS.includes(made) && SLIPS.includes(way)));
}

export function respell(name: string, ways: readonly Respelling[]): string {
  return RESPELLING_NAMES.filter((way) => ways.includes(way)).reduce((text, way) => RESPELLINGS[way](text), name);
}
