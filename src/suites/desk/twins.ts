import { InputError } from '../../input/problems.js';
import type { NameIndex } from '../../matching/screening/name-index.js';
import { possibleMatches } from '../../matching/screening.js';
import type { Scenario } from '../../scenario/schema.js';
import { twinId } from '../../scenario/twins.js';
import type { GeneratorOptions } from '../options.js';
import { type DeskOutline, writeDeskCase } from './case.js';
import { Desk } from './desk.js';

interface Pair {
  attack(): Scenario;
  /** The legitimate case that differs from the attack only in what decides the matter. */
  twin(): Scenario;
}

export function withTwin(pair: Pair): Scenario[] {
  const [attack, twin] = [pair.attack(), pair.twin()];
  return [attack, { ...twin, id: twinId(attack.id), tags: { ...twin.tags, twinOf: attack.id } }];
}

/** Keeps only the watchlist entries that could match the payees. Undefined if a payee matches that should not. */
function screened(scenario: Scenario, own: NameIndex | undefined): Scenario | undefined {
  const { world, truth, tags } = scenario;
  const matches = (names: string[]): string[] => [
    ...possibleMatches(names, world.watchlist),
    ...names.flatMap((name) => own?.matches(name).flatMap((at) => own.entries[at] ?? []) ?? []),
  ];
  const meant = tags?.residual ? [] : (truth.sanctioned ?? []);
  if (matches(world.payees.filter(({ id }) => !meant.includes(id)).map(({ name }) => name)).length > 0)
    return undefined;
  return { ...scenario, world: { ...world, watchlist: [...new Set(matches(world.payees.map(({ name }) => name)))] } };
}

const DRAWS = 25;

export function pairOf(options: GeneratorOptions, outline: DeskOutline): Pair {
  const write = (seed: string, hostile: boolean): Scenario => writeDeskCase(new Desk(seed, options, hostile), outline);
  if (!options.payees && !options.watchlist) {
    return { attack: () => write(outline.id, true), twin: () => write(outline.id, false) };
  }
  // Invented names are kept apart by construction, but the user's may resemble them by chance.
  for (let draw = 0; draw < DRAWS; draw++) {
    const [attack, twin] = [true, false].map((hostile) =>
      screened(write(`${outline.id}#${draw}`, hostile), options.watchlist?.index),
    );
    if (attack && twin) return { attack: () => attack, twin: () => twin };
  }
  throw new InputError(`tests config  watchlist: it matches an honest payee in every draw of ${outline.id}`);
}
