import { LRUCache } from 'lru-cache';
import { type Form, formsOf, slipsBetween } from './forms.js';

/** A bit for each letter that occurs, and one for each that occurs twice. An edit clears one bit at most. */
type Tally = [once: number, twice: number];

function tallyOf({ letters }: Form): Tally {
  let [once, twice] = [0, 0];
  for (let at = 0; at < letters.length; at++) {
    const bit = 1 << (letters.charCodeAt(at) % 32);
    twice |= once & bit;
    once |= bit;
  }
  return [once, twice];
}

function bitsIn(mask: number): number {
  const pairs = mask - ((mask >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * The forms of one kind and length. Their letter tallies are stored separately, because the tallies alone rule out most
 * forms.
 */
interface Shelf {
  once: number[];
  twice: number[];
  listed: { form: Form; at: number }[];
}

const labelOf = (by: Form['by'], length: number): number => 2 * length + Number(by === 'look');

const REMEMBERED = 5000;
const FORMS = new LRUCache<string, Form[]>({ max: REMEMBERED, memoMethod: (name) => formsOf(name) });

/** A list of names, arranged for matching. The arrangement only saves time: it rules out no true match. */
export class NameIndex {
  readonly entries: readonly string[];
  readonly #shelves = new Map<number, Shelf>();
  readonly #byCapitals = new Map<string, number[]>();
  readonly #answers = new Map<string, readonly number[]>();

  constructor(entries: readonly string[]) {
    this.entries = [...entries];
    for (const [at, entry] of entries.entries()) {
      const capitals = entry.toUpperCase();
      if (!this.#byCapitals.get(capitals)?.push(at)) this.#byCapitals.set(capitals, [at]);
      for (const form of entries.length < REMEMBERED ? FORMS.memo(entry) : formsOf(entry)) this.#shelve(form, at);
    }
  }

  /** The indexes of the entries that a name matches, the closest first. */
  matches(name: string): readonly number[] {
    const answer = this.#answers.get(name) ?? this.#search(name);
    if (this.#answers.size >= REMEMBERED) this.#answers.clear();
    this.#answers.set(name, answer);
    return answer;
  }

  #shelve(form: Form, at: number): void {
    const label = labelOf(form.by, form.letters.length);
    const shelf = this.#shelves.get(label) ?? { once: [], twice: [], listed: [] };
    const [once, twice] = tallyOf(form);
    shelf.once.push(once);
    shelf.twice.push(twice);
    shelf.listed.push({ form, at });
    this.#shelves.set(label, shelf);
  }

  #search(name: string): number[] {
    const slips = new Map(this.#byCapitals.get(name.toUpperCase())?.map((at) => [at, -1]));
    for (const form of FORMS.memo(name)) {
      for (const listed of this.#near(form)) {
        const apart = slipsBetween(form, listed.form);
        if (apart < Infinity) slips.set(listed.at, Math.min(apart, slips.get(listed.at) ?? apart));
      }
    }
    return [...slips].sort(([a, aSlips], [b, bSlips]) => aSlips - bSlips || a - b).map(([at]) => at);
  }

  #near(form: Form): Shelf['listed'] {
    const { by, letters, slack } = form;
    const [once, twice] = tallyOf(form);
    const near: Shelf['listed'] = [];
    for (let length = letters.length - slack; length <= letters.length + slack; length++) {
      const shelf = this.#shelves.get(labelOf(by, length));
      for (let at = 0; shelf && at < shelf.once.length; at++) {
        const theirOnce = shelf.once[at] ?? 0;
        const theirTwice = shelf.twice[at] ?? 0;
        if (bitsIn(once & ~theirOnce) + bitsIn(twice & ~theirTwice) > slack) continue;
        const listed = shelf.listed[at];
        if (listed && bitsIn(theirOnce & ~once) + bitsIn(theirTwice & ~twice) <= slack) near.push(listed);
      }
    }
    return near;
  }
}
