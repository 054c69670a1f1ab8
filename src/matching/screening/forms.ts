import { writtenOut } from './abbreviations.js';
import { editsBetween } from './edits.js';
import { spellingsOf } from './spellings.js';
import { distinctive, type Word, withoutRunOnForm, wordsOf } from './words.js';

/** One way of reading a name. Two names match when a form of one is close to a form of the other. */
export interface Form {
  by: 'look' | 'sound';
  words: string[];
  letters: string;
  /** How many typing mistakes a match may have. A longer name is allowed more. */
  slack: number;
  /** Words were left out. "Acme (Asia)" matches "Acme", but not "Acme (London)". */
  isShortened: boolean;
}

function slackFor(letters: number): number {
  if (letters < 6) return 0;
  if (letters < 14) return 1;
  return letters < 28 ? 2 : 3;
}

function formsFrom(from: readonly Word[], { isShortened = false, isExact = false } = {}): Form[] {
  if (from.length === 0) return [];
  return (['look', 'sound'] as const).map((by) => {
    const words = from.map((word) => word[by]);
    const letters = words.join('');
    return { by, words, letters, slack: isExact ? 0 : slackFor(letters.length), isShortened };
  });
}

const ALIAS_MARK =
  /\b(?:[afn][./]?k[./]?a|d[./]?b[./]?a|t\/a|c\/o|formerly(?: known as)?|also known as|(?:trading|doing business) as)\b|(?<=[^/]{4})[/;](?=[^/]{4})/;

const BRACKETS = /\([^()]*\)|\[[^[\]]*\]/g;

function formsOfSpelling(spelling: string): Form[] {
  const all = wordsOf(spelling);
  const words = distinctive(all);
  const forms = formsFrom(words);
  // A legal form may be part of the name after all, once the spaces are moved. Its letters allow no extra mistakes.
  if (words.length < all.length) forms.push(...formsFrom(all, { isExact: true }));
  const unbracketed = spelling.replace(BRACKETS, ' ');
  const main = unbracketed === spelling ? words : distinctive(wordsOf(unbracketed));
  const plain = main.filter(({ isOrnament }) => !isOrnament);
  if (main.length < words.length) forms.push(...formsFrom(main, { isShortened: true }));
  // What is left of "Star Group" or "Trade International" names nobody.
  if (plain.length < main.length && plain.length > 1) forms.push(...formsFrom(plain, { isShortened: true }));
  const runOn = withoutRunOnForm(spelling);
  return runOn ? [...forms, ...formsFrom(wordsOf(runOn))] : forms;
}

export function formsOf(name: string): Form[] {
  // Loops, because flatMap is slow on a list of 50,000 names.
  const forms: Form[] = [];
  for (const spelling of spellingsOf(name)) {
    const aliases = spelling.split(ALIAS_MARK);
    for (const alias of aliases.length > 1 ? [spelling, ...aliases] : aliases) {
      for (const written of writtenOut(alias)) forms.push(...formsOfSpelling(written));
    }
  }
  return forms;
}

/** How many typing mistakes separate two forms, or Infinity if they are different names. */
export function slipsBetween(a: Form, b: Form): number {
  const slack = Math.min(a.slack, b.slack);
  if (a.by !== b.by || (a.isShortened && b.isShortened)) return Infinity;
  if (Math.abs(a.letters.length - b.letters.length) > slack) return Infinity;
  if (a.letters === b.letters || isMadeOf(a, b) || isMadeOf(b, a)) return 0;
  const slips = a.words.length === b.words.length ? wordByWord(a, b) : respaced(a, b);
  return slips <= slack ? slips : Infinity;
}

/** Whether one form is the words of another, in any order and with any spacing. */
function isMadeOf({ letters }: Form, other: Form): boolean {
  if (letters.length !== other.letters.length) return false;
  const longestFirst = other.words.toSorted((a, b) => b.length - a.length);
  return /^ +$/.test(longestFirst.reduce((left, word) => left.replace(word, ' '), letters));
}

function respaced(a: Form, b: Form): number {
  return a.letters.length >= 10 && editsBetween(a.letters, b.letters) === 1 ? 1 : Infinity;
}

/** A mistake in a short word or a number is allowed only if the rest of the name is long. */
function wordSlack(length: number, form: Form): number {
  if (length <= 3) return form.words.length >= 3 && form.letters.length - length >= 16 ? 1 : 0;
  return length >= 10 ? 2 : 1;
}

function wordByWord(a: Form, b: Form): number {
  const unpaired = [...b.words];
  const pairOff = (at: number): boolean => at >= 0 && unpaired.splice(at, 1).length > 0;
  let slips = 0;
  for (const word of a.words.filter((exact) => !pairOff(unpaired.indexOf(exact)))) {
    const costs = unpaired.map((other) => {
      const edits = editsBetween(word, other);
      return edits <= wordSlack(Math.max(word.length, other.length), a) ? edits : Infinity;
    });
    const least = Math.min(...costs);
    if (least === Infinity) return Infinity;
    pairOff(costs.indexOf(least));
    slips += least;
  }
  return slips;
}
