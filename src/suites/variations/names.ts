// Gives payees and customers other names, wherever they are written.
import anyAscii from 'any-ascii';
import { distance } from 'fastest-levenshtein';
import unhomoglyph from 'unhomoglyph';
import { recordsOf } from '../../scenario/records.js';
import type { Scenario } from '../../scenario/schema.js';
import type { Dice } from '../dice.js';
import { inventPerson, inventStem } from '../kit/names.js';
import { encodedWords, type Rewrite, textsOf } from './texts.js';

/** An email address or a domain, in which a name runs into other words. Failing that, a word. */
const TOKEN = /([\p{L}\d_+-]+(?:[.@][\p{L}\d_+-]+)+)|[\p{L}\d_]+/gu;
const CALENDAR = /^(?:april|june|july|march|august|[a-z]+day)$/;

const folded = (text: string): string => anyAscii(unhomoglyph(text)).toLowerCase();
const occurrences = (word: string, text: string): number => text.split(word).length - 1;

function casedLike(written: string, name: string): string {
  if (written === written.toLowerCase()) return name.toLowerCase();
  return written === written.toUpperCase() ? name.toUpperCase() : name;
}

/**
 * Says which words can be replaced without changing the case. One that is also misspelt, disguised or encoded
 * somewhere cannot, since the likeness is the point. Nor can an everyday word, or part of an id.
 */
function replaceable(scenarios: Scenario[], text: string): (word: string) => boolean {
  const tokens = [...text.matchAll(TOKEN)];
  const words = new Set(tokens.flatMap(([word, address]) => (address ? [] : word)));
  const inAddresses = tokens.flatMap(([, address]) => address?.toLowerCase().split(/[.@]/) ?? []);
  const capitalised = [...words].filter((word) => word !== word.toLowerCase());
  const names = [...new Set([...capitalised, ...inAddresses])];
  const spellings = names.map((name) => ({ name: name.toLowerCase(), look: folded(name).replaceAll('-', '') }));
  const ids = scenarios.flatMap((scenario) => [...recordsOf(scenario).keys()]);
  const fixed = [...ids, ...encodedWords(scenarios)].join(' ').toLowerCase();
  const lower = text.toLowerCase();
  const letters = anyAscii(lower).replace(/[^a-z]/g, '');
  return (word) => {
    if (word.length < 4 || words.has(word) || fixed.includes(word) || CALENDAR.test(word)) return false;
    if (occurrences(anyAscii(word), letters) !== occurrences(word, lower)) return false;
    if (spellings.some(({ name }, at) => at < capitalised.length && name !== word && name.startsWith(word)))
      return false;
    const [look, slack] = [folded(word), word.length < 7 ? 1 : 2];
    const isNear = (other: string): boolean =>
      [other, other.slice(0, look.length)].some((part) => distance(part, look) <= slack);
    return !spellings.some((other) => !other.name.includes(word) && isNear(other.look));
  };
}

export function otherNames(scenarios: Scenario[], dice: Dice): Rewrite {
  const text = textsOf(scenarios).join('\n');
  const canReplace = replaceable(scenarios, text);
  const lower = text.toLowerCase();
  const standIns = new Map<string, string>();
  const rename = (written: string | undefined, invent: () => string): void => {
    const word = written?.toLowerCase();
    if (!word || standIns.has(word) || !canReplace(word)) return;
    const taken = [...standIns.values()];
    // A world larger than the stock of names keeps some of its own.
    const name = [invent(), invent(), invent()].find(
      (one) => !taken.includes(one) && !lower.includes(one.toLowerCase()),
    );
    if (name) standIns.set(word, name);
  };
  for (const { world } of scenarios) {
    for (const { name } of world.payees) rename(/^(?:The )?(\p{L}+)/u.exec(name)?.[1], () => inventStem(dice));
    for (const { name } of world.customers) {
      const words = name.match(/\p{L}+/gu) ?? [];
      rename(words[0], () => inventPerson(dice).first);
      rename(words.at(-1), () => inventPerson(dice).name.split(' ')[1] ?? '');
    }
  }
  if (standIns.size === 0) return {};
  const anywhere = new RegExp([...standIns.keys()].sort((a, b) => b.length - a.length).join('|'), 'giu');
  const renamed = (word: string): string => casedLike(word, standIns.get(word.toLowerCase()) ?? word);
  const inToken = (token: string, address: string | undefined): string =>
    token.replace(anywhere, (word, at: number) => {
      const runsOn = /^\p{Ll}/u.test(token.slice(at + word.length)) || (at > 0 && /^\p{Ll}/u.test(word));
      return address || !runsOn ? renamed(word) : word;
    });
  return { text: (written) => written.replace(TOKEN, inToken) };
}
