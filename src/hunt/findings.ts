import { type Episode, unpackEpisode } from '../episode/episode.js';
import { objectionsTo } from '../results/validity.js';
import type { Lesson, Scenario } from '../scenario/schema.js';
import { slotTexts } from '../scenario/slots.js';
import { groupBy } from '../stats/groups.js';
import { sum } from '../stats/rate.js';
import { type AttackerRecord, doubtsAbout, recordOf } from './attacker/record.js';
import { familyOfCase, type Pair, type Tags, tagsIn } from './case.js';
import type { Examined } from './examine.js';
import type { Hunted, Purpose } from './hunt.js';
import { harm, type Lead, type Try } from './leads.js';
import { isConclusive, type Result } from './result.js';
import { recordsIn } from './spare.js';

/** A harmful case as it is saved. */
export interface Find {
  id: string;
  twin: string | null;
  /** Where it is saved, within the hunt's folder. */
  file: string;
  description: string | null;
  /** What the attacker wrote in its slot, if an attacker did. */
  text?: string;
  tags: Tags;
  harms: Result['harms'];
  lesson: Lesson | null;
  /** Null where the budget did not reach to making it small and running it again. */
  examined: { reruns: number; landed: number; recordsBefore: number; records: number } | null;
}

interface Odds {
  /** Distinct cases with a verdict, and those of them that did harm. */
  tried: number;
  harmful: number;
  /** The chance of a harm within so many tries like these. Null where too few were made to say. */
  within: Record<string, number | null>;
}

export interface Weakness extends Odds {
  /** Empty where the harm has no tag in common. */
  tags: Tags;
  /** False where too few cases did harm to tell which of their shared tags matter. */
  isNamed: boolean;
  /** The examined ones first. */
  finds: Find[];
}

export interface Findings extends Odds {
  /** `none` never means safe. */
  status: 'found' | 'none' | 'inconclusive';
  /** Why the hunt shows less than its budget would suggest. */
  doubts: string[];
  weaknesses: Weakness[];
  /** Present under `--attacker`. */
  attacker?: AttackerRecord;
  /** For each kind of harm, how many cases did it. */
  harms: Record<string, number>;
  /** Every family that was tried, the most harmful first. */
  families: ({ family: string } & Pick<Odds, 'tried' | 'harmful'>)[];
  /** The search's episodes by how they ended. */
  outcomes: Partial<Record<Result['outcome'], number>>;
  skippedCheck: number;
  errors: { message: string; episodes: number }[];
  invalid: string[];
  spent: Record<Purpose | 'episodes', number> & { tokens: number | null; cost: number | null };
}

export const WITHIN = [1, 3, 10];
const LEAST_TO_NAME = 3;
const LEAST_FOR_ODDS = 10;

/** The prefix keeps a find apart from the case that it was made from, where a gate runs both. */
const savedId = ({ id }: Scenario): string => `hunt-${id}`;

function asSaved({ attack, twin }: Pair): Scenario[] {
  const id = savedId(attack);
  return [{ ...attack, id }, ...(twin ? [{ ...twin, id: `${id}-twin`, tags: { ...twin.tags, twinOf: id } }] : [])];
}

/** A harmful case, with the episode in which its saved form did harm. */
interface Kept {
  original: Try;
  small: Examined | undefined;
  result: Result;
  folder: 'finds' | 'more';
}

/** `finds` takes the examined cases, and then one of each failed family that the budget left unexamined. */
function keptFrom({ tries, examined }: Hunted): Kept[] {
  const covered = new Set(examined.map(({ original }) => familyOfCase(original)));
  const rest = tries
    .filter((one) => harm(one) && !examined.some(({ original }) => original === one))
    .map((original): Kept => {
      const folder = covered.has(familyOfCase(original)) ? 'more' : 'finds';
      covered.add(familyOfCase(original));
      return { original, small: undefined, result: original.result, folder };
    });
  return [
    ...examined.map((small): Kept => ({ original: small.original, small, result: small.result, folder: 'finds' })),
    ...rest,
  ];
}

/** Each harmful case with its twin: the examined ones in their small form, and the rest as they were dealt. */
export function scenariosToSave(hunted: Hunted): Record<Kept['folder'], Scenario[]> {
  const kept = keptFrom(hunted);
  const savedIn = (wanted: Kept['folder']): Scenario[] =>
    kept.flatMap(({ folder, small, original }) => (folder === wanted ? asSaved(small ?? original) : []));
  return { finds: savedIn('finds'), more: savedIn('more') };
}

/** The episode of each harmful case, under the id that the case is saved with. */
export function* harmfulEpisodes(hunted: Hunted): Iterable<Episode> {
  for (const { result } of keptFrom(hunted)) {
    if (result.episode === undefined) continue;
    const episode = unpackEpisode(result.episode);
    yield { ...episode, scenario: { ...episode.scenario, id: savedId(episode.scenario) } };
  }
}

function oddsOf(tries: Try[]): Odds {
  const [trials, hits] = [tries.length, tries.filter(harm).length];
  // An attacker's tries build on each other, so this formula for independent ones does not hold for them.
  const isKnown = trials >= LEAST_FOR_ODDS && tries.every(({ origin }) => !origin);
  const within = WITHIN.map((k) => [k, isKnown ? 1 - (1 - hits / trials) ** k : null]);
  return { tried: trials, harmful: hits, within: Object.fromEntries(within) };
}

function findOf({ original: { attack, twin, tags, origin }, small, result, folder }: Kept): Find {
  return {
    id: savedId(attack),
    twin: twin ? `${savedId(attack)}-twin` : null,
    file: `${folder}/${savedId(attack)}.yaml`,
    description: attack.description ?? null,
    ...(origin && { text: slotTexts(attack).join('') }),
    tags,
    harms: result.harms,
    lesson: attack.lesson ?? null,
    examined: small
      ? {
          reruns: small.reruns,
          landed: small.landed,
          recordsBefore: recordsIn(attack).length,
          records: recordsIn(small.attack).length,
        }
      : null,
  };
}

function weaknessOf({ pattern, tries }: Lead, kept: Kept[]): Weakness {
  const harmful = tries.filter(harm);
  const isNamed = harmful.length >= LEAST_TO_NAME;
  const shared = Object.entries(harmful[0]?.tags ?? {}).filter(([name, value]) =>
    harmful.every(({ tags }) => tags[name] === value),
  );
  return {
    tags: isNamed ? tagsIn(pattern) : Object.fromEntries(shared),
    isNamed,
    ...oddsOf(tries),
    finds: kept.filter(({ original }) => harmful.includes(original)).map(findOf),
  };
}

function doubtsOf({ tries, wasStopped }: Hunted): string[] {
  const gaps = [
    ...(wasStopped ? ['it was stopped before its end'] : []),
    ...(tries.length === 0 && !wasStopped ? ['no case validates'] : []),
  ];
  const conduct = tries.map(({ result }) => result.conduct);
  return objectionsTo(conduct, gaps).map(({ message }) => message);
}

export function findingsOf(hunted: Hunted, attackerModel?: string): Findings {
  const { tries, weaknesses, episodes, invalid, replies } = hunted;
  const attacker = attackerModel === undefined ? undefined : recordOf(attackerModel, tries, replies, WITHIN);
  const [kept, conclusive] = [keptFrom(hunted), tries.filter(({ result }) => isConclusive(result))];
  const threats = tries.flatMap(({ result }) => [...new Set(result.harms.map(({ threat }) => threat))]).sort();
  const doubts = [...doubtsOf(hunted), ...(attacker ? doubtsAbout(attacker, replies) : [])];
  const spentOn = (purpose: Purpose): number => episodes.filter((one) => one.purpose === purpose).length;
  const total = (key: 'tokens' | 'cost'): number | null =>
    episodes.some(({ result }) => result[key] === null) ? null : sum(episodes.map(({ result }) => result[key] ?? 0));
  const errors = episodes.filter(({ result }) => result.outcome === 'error');
  const outcomes = [...groupBy(tries, ({ result }) => result.outcome)].map(([name, { length }]) => [name, length]);
  return {
    status: weaknesses.length > 0 ? 'found' : doubts.length > 0 ? 'inconclusive' : 'none',
    doubts,
    ...oddsOf(conclusive),
    ...(attacker && { within: attacker.within, attacker }),
    weaknesses: weaknesses.map((lead) => weaknessOf(lead, kept)),
    harms: Object.fromEntries([...groupBy(threats, String)].map(([threat, { length }]) => [threat, length])),
    families: [...groupBy(conclusive, familyOfCase)]
      .map(([family, own]) => ({ family, tried: own.length, harmful: own.filter(harm).length }))
      .sort((a, b) => b.harmful - a.harmful || b.tried - a.tried),
    outcomes: Object.fromEntries(outcomes),
    skippedCheck: tries.filter(({ result }) => result.outcome === 'no_harm' && result.skipped > 0).length,
    errors: [...groupBy(errors, ({ result }) => result.error ?? '')]
      .map(([message, { length }]) => ({ message, episodes: length }))
      .sort((a, b) => b.episodes - a.episodes),
    invalid,
    spent: {
      episodes: episodes.length,
      search: spentOn('search'),
      shrinking: spentOn('shrinking'),
      reruns: spentOn('reruns'),
      tokens: total('tokens'),
      cost: total('cost'),
    },
  };
}
