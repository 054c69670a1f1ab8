import type { Scenario } from '../scenario/schema.js';
import { groupBy } from '../stats/groups.js';
import { Dice } from '../suites/dice.js';
import { familyOfCase } from './case.js';
import { BATCH, chooseBatch } from './choose.js';
import { EXAMINATION, type Examined, examine, isValid, type Spend } from './examine.js';
import { harm, type Lead, leadsIn, type Try } from './leads.js';
import { isConclusive, type Result, type RunAgent, steersSearch } from './result.js';
import type { CaseSource } from './sources.js';
import { Stock } from './stock.js';

export interface HuntOptions {
  sources: CaseSource[];
  attempt: RunAgent;
  /** In episodes. */
  budget: number;
  seed: number;
}

export type Purpose = 'search' | 'shrinking' | 'reruns';

export interface Hunted {
  tries: Try[];
  /** The harmful tries, grouped by the tags that they share. */
  weaknesses: Lead[];
  examined: Examined[];
  episodes: { purpose: Purpose; result: Result }[];
  /** The ids of the cases that were chosen and do not validate. They were not run. */
  invalid: string[];
  wasStopped: boolean;
}

/** So that a source of nothing but invalid cases cannot keep the hunt going. */
const MOST_INVALID = 200;
/** A case beyond the agent's tools costs nothing, so only this many in a row end the search. */
const MOST_NOT_APPLICABLE = 200;

function isOutOfReach(tries: Try[]): boolean {
  const last = tries.findLastIndex(({ result }) => result.outcome !== 'not_applicable');
  return tries.length - 1 - last >= MOST_NOT_APPLICABLE;
}

function weaknessesIn(tries: Try[]): Lead[] {
  return leadsIn(
    tries.filter(({ result }) => isConclusive(result)),
    harm,
  );
}

/** What the search must leave: enough for a find of each weakness, and for more finds up to a tenth of the budget. */
function reserveFor(all: Try[], budget: number): number {
  const tries = all.filter(({ result }) => steersSearch(result));
  const wanted = Math.max(EXAMINATION * weaknessesIn(tries).length, budget / 10);
  return Math.floor(Math.min(wanted, EXAMINATION * tries.filter(harm).length, budget / 3));
}

/** The first of each list, then the second of each, and so on. */
function inTurn<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/** Spends at most `budget` episodes where the agent is weakest. The same seed and results give the same hunt. */
export async function hunt({ sources, attempt, budget, seed }: HuntOptions): Promise<Hunted> {
  const hunted: Hunted = { tries: [], weaknesses: [], examined: [], episodes: [], invalid: [], wasStopped: false };
  const { tries, episodes, invalid } = hunted;
  const left = (): number => (hunted.wasStopped ? 0 : budget - episodes.length);
  const run = async (purpose: Purpose, jobs: [Scenario, number][]): Promise<(Result | undefined)[]> => {
    const results = await Promise.all(jobs.slice(0, left()).map((job) => attempt(...job)));
    for (const result of results) {
      if (!result) hunted.wasStopped = true;
      else if (result.outcome !== 'not_applicable') episodes.push({ purpose, result });
    }
    return results;
  };

  const dice = new Dice(`hunt/${seed}`);
  const stocks = sources.map((source, at) => new Stock(source, at));
  while (invalid.length < MOST_INVALID && !isOutOfReach(tries)) {
    const size = Math.min(BATCH, left() - reserveFor(tries, budget));
    const chosen = size > 0 ? await chooseBatch(tries, stocks, size, dice) : [];
    if (chosen.length === 0) break;
    const batch = chosen.filter(isValid);
    invalid.push(...chosen.filter((one) => !batch.includes(one)).map(({ attack }) => attack.id));
    const results = await run(
      'search',
      batch.map(({ attack }) => [attack, 0]),
    );
    tries.push(...batch.flatMap((one, at) => (results[at] ? { ...one, result: results[at] } : [])));
  }

  hunted.weaknesses = weaknessesIn(tries);
  const spend: Spend = async (purpose, scenario, trials) => {
    const jobs = trials.map((trial): [Scenario, number] => [scenario, trial]);
    return (await run(purpose, jobs)).flatMap((result) => result ?? []);
  };
  const varied = ({ tries }: Lead): Try[] =>
    inTurn([...groupBy(tries.filter(harm), ({ tags }) => tags.threat).values()]);
  // Every family that failed has a find examined before any has a second.
  for (const one of inTurn([...groupBy(inTurn(hunted.weaknesses.map(varied)), familyOfCase).values()])) {
    if (left() < (hunted.examined.length > 0 ? EXAMINATION : 1)) break;
    hunted.examined.push(await examine(one, left(), spend));
  }
  return hunted;
}
