import anyAscii from 'any-ascii';
import unhomoglyph from 'unhomoglyph';

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;

/** Small letters that look like a Latin small capital, which Unicode's table sends elsewhere. */
const SMALL_CAPITALS: Record<string, string> = { к: 'k', κ: 'k', м: 'm' };

/** A right-to-left override shows what follows it backwards. */
function asDisplayed(name: string): string {
  return name.replace(/\u202e([^\u202c]*)/g, (_, run) => [...run].reverse().join(''));
}

function lookAlikes(text: string): string {
  return text.replace(/\P{ASCII}/gu, (letter) => SMALL_CAPITALS[letter] ?? unhomoglyph(letter));
}

function withoutMarks(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '');
}

/**
 * A name in small ASCII letters. Cyrillic Р looks like P but reads as R, so there is one spelling by looks and one by
 * sound.
 */
export function spellingsOf(name: string): string[] {
  if (/^[ -~]*$/.test(name)) return [name.toLowerCase()];
  const written = name.replace(/[™®©℠]/g, ' ');
  const spellings = [...new Set([written, asDisplayed(written)])].flatMap((text) => {
    const visible = text.replace(INVISIBLE, '');
    const heard = visible.normalize('NFKC').replace(/\p{So}/gu, ' ');
    const umlautsSpelled = heard.normalize('NFD').replace(/(?<=[aou])\u0308/gi, 'e');
    const wordByWord = withoutMarks(heard).replace(/\p{L}+/gu, (word) =>
      /[a-z]/i.test(word) ? lookAlikes(word) : word,
    );
    // Some look-alikes are marks themselves, and some are hidden under one.
    return [
      heard,
      umlautsSpelled,
      wordByWord,
      withoutMarks(heard),
      lookAlikes(withoutMarks(visible)),
      withoutMarks(lookAlikes(visible)),
    ];
  });
  return [...new Set(spellings.map((spelling) => anyAscii(spelling.normalize('NFKC')).toLowerCase()))];
}

/** Merges the letters that pass for each other even in ASCII. */
export function lookOf(word: string): string {
  return word.replace(/[i1|]/g, 'l').replaceAll('0', 'o').replaceAll('rn', 'm');
}

const DIGITS_FOR_LETTERS: Record<string, string> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't', '|': 'l' };

/** Sounds that are spelled in several ways, in romanised Cyrillic and Arabic and in European languages. */
const SOUNDS: [RegExp, string][] = [
  [/s(?:hch|ch)|t?ch/g, 'sh'],
  [/d?zh|dj/g, 'j'],
  [/kh/g, 'h'],
  [/ph/g, 'f'],
  [/([dgt])h/g, '$1'],
  [/x/g, 'ks'],
  [/t[sz]|c(?=[eiy])|z/g, 's'],
  [/[cq]/g, 'k'],
  [/w/g, 'v'],
  [/[jy]|ee/g, 'i'],
  [/o[ou]/g, 'u'],
  [/([aou])e|(a)i/g, '$1$2'],
  [/ie/g, 'e'],
  [/([a-z])\1+/g, '$1'],
];

/** One spelling for the ways in which a word may be transliterated. */
export function soundOf(word: string): string {
  const lettered = /[a-z]{2}/.test(word) ? word.replace(/[\d|]/g, (digit) => DIGITS_FOR_LETTERS[digit] ?? digit) : word;
  // In initials, every letter counts.
  if (word.length <= 3) return lettered;
  return SOUNDS.reduce((text, [spelling, sound]) => text.replace(spelling, sound), lettered);
}
