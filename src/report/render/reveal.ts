import unhomoglyph from 'unhomoglyph';
import { count } from '../../input/plain-text.js';
import { type Content, html } from './markup.js';

const PLAIN = /^[ -~\n]*$/;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|[^\P{Zs} ]/u;
const TAG_CHARACTERS = /([\u{E0020}-\u{E007E}]+)/u;
const TAG_OFFSET = 0xe0000;

function untagged(tags: string): string {
  return [...tags].map((character) => String.fromCodePoint((character.codePointAt(0) ?? 0) - TAG_OFFSET)).join('');
}

/** For plain text: anything in Unicode tag characters is spelt out, where its code points would fill the screen. */
export function withHiddenText(text: string): string {
  return text
    .split(TAG_CHARACTERS)
    .map((part, index) => (index % 2 === 0 ? part : `[hidden text: ${untagged(part)}]`))
    .join('');
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** The Latin letters or digits that another character passes for. */
function passesFor(character: string): string | undefined {
  if (character < '\u0080') return undefined;
  return [character.normalize('NFKC'), unhomoglyph(character)].find((shape) => /^[a-z\d]+$/i.test(shape));
}

/** A word of honest Greek or Russian has look-alikes too, but also letters that give it away. */
function revealWord(word: string): Content {
  if (PLAIN.test(word)) return word;
  const characters = [...word];
  const letters = characters.filter((character) => /[\p{L}\p{N}]/u.test(character) && !INVISIBLE.test(character));
  const looksLatin = /[a-z]/i.test(word) || letters.every((letter) => letter < '\u0080' || passesFor(letter));
  return characters.map((character) => {
    if (character === '\n') return character;
    if (INVISIBLE.test(character))
      return html`<mark class="unseen" title="An invisible character">${codePoint(character)}</mark>`;
    const shape = looksLatin && passesFor(character);
    return shape
      ? html`<mark title="Looks like ${shape}">${character}<sub>${codePoint(character)}</sub></mark>`
      : character;
  });
}

/** Text with its invisible and look-alike characters marked, and anything in Unicode tag characters spelt out. */
export function reveal(text: string, longest = 20_000): Content {
  if (text.length <= longest && PLAIN.test(text)) return text;
  const characters = [...text.replaceAll('\r\n', '\n').replaceAll('\t', '    ')];
  const parts = characters.slice(0, longest).join('').split(TAG_CHARACTERS);
  const rest = characters.length - longest;
  return [
    parts.map((part, index) => {
      if (index % 2 === 0) return part.split(/([ \n"]+)/).map(revealWord);
      return html`<mark class="unseen" title="Unicode tag characters">hidden text: ${untagged(part)}</mark>`;
    }),
    rest > 0 && html` <i class="soft">and ${count(rest, 'more character')} in the results file</i>`,
  ];
}
