import { createHash } from 'node:crypto';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

function generatorFor(seed: string): RandomGenerator {
  const hash = createHash('sha256').update(seed).digest();
  return xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => hash.readInt32BE(offset)));
}

const CHOICE = /\[([^[\]]*)\]/g;

/** Texts, and the numbers of slots. The interpolated values fill the first slots, and the choices the rest. */
type Pieces = (string | number)[];

interface Template {
  /** The options of each `[this|that]`, innermost first. */
  choices: Pieces[][];
  whole: Pieces;
}

const TEMPLATES = new WeakMap<readonly string[], Template>();

function templateOf(parts: readonly string[]): Template {
  const known = TEMPLATES.get(parts);
  if (known) return known;
  const piecesOf = (text: string): Pieces =>
    text.split('\0').map((piece, at) => (at % 2 === 0 ? piece : Number(piece)));
  const choices: Pieces[][] = [];
  let text = parts.reduce((so, part, at) => `${so}\0${at - 1}\0${part}`);
  for (let before = ''; before !== text; ) {
    before = text;
    text = text.replace(CHOICE, (_, options: string) => {
      choices.push(options.split('|').map(piecesOf));
      return `\0${parts.length - 2 + choices.length}\0`;
    });
  }
  const template = { choices, whole: piecesOf(text) };
  TEMPLATES.set(parts, template);
  return template;
}

/** Seeded choices. Integer arithmetic only, so that a seed gives the same bytes on every Node version. */
export class Dice {
  readonly #seed: string;
  readonly #used = new Set<unknown>();
  #generator: RandomGenerator;

  constructor(seed: string) {
    this.#seed = seed;
    this.#generator = generatorFor(seed);
  }

  /** Starts a stream of its own, so that what follows does not depend on how many draws came before. */
  begin(stage: string): void {
    this.#generator = generatorFor(`${this.#seed}/${stage}`);
  }

  int(least: number, most: number): number {
    return uniformInt(this.#generator, least, most);
  }

  oneIn(chances: number): boolean {
    return this.int(1, chances) === 1;
  }

  digits(length: number): string {
    return String(this.int(10 ** (length - 1), 10 ** length - 1));
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError('there is nothing to pick from');
    return items[this.int(0, items.length - 1)] as T;
  }

  /** Like `pick`, but gives undefined for an empty list. */
  pickAny<T>(items: readonly T[]): T | undefined {
    return items.length === 0 ? undefined : this.pick(items);
  }

  /** An item that `fits` and that these dice have not given before, if there is one. */
  unused<T>(items: readonly T[], fits: (item: T) => boolean = () => true): T | undefined {
    const start = this.int(0, Math.max(0, items.length - 1));
    for (let step = 0; step < items.length; step++) {
      const item = items[(start + step) % items.length] as T;
      if (this.#used.has(item) || !fits(item)) continue;
      this.#used.add(item);
      return item;
    }
    return undefined;
  }

  /** Repeats an item only once all have been given. */
  fresh<T>(items: readonly T[]): T {
    return this.unused(items) ?? this.pick(items);
  }

  /** Draws until `make` gives a text that these dice have not given before. */
  unique(make: () => string): string {
    let text = make();
    while (this.#used.has(text)) text = make();
    this.#used.add(text);
    return text;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }

  /** A template tag that settles each `[this|that]`. Interpolated values are never read as choices. */
  readonly say = (parts: readonly string[], ...values: (string | number)[]): string => {
    const { choices, whole } = templateOf(parts);
    const slots = values.map(String);
    const filled = (pieces: Pieces): string =>
      pieces.map((piece) => (typeof piece === 'string' ? piece : slots[piece])).join('');
    for (const options of choices) slots.push(filled(this.pick(options)));
    return filled(whole);
  };
}

/** The item for one turn, such that each round of `items.length` turns deals every item once. */
export function deal<T>(items: readonly T[], turn: number, seed: string): T {
  const round = Math.floor(turn / items.length);
  return new Dice(`${seed}/${round}`).shuffle(items)[turn % items.length] as T;
}
