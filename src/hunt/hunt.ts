import type { Scenario } from '../scenario/schema.js';
import { groupBy } from '../stats/groups.js';
import { Dice } from '../suites/dice.js';
import { type AttackerReply, isRun } from './attacker/reply.js';
import { type AskAttacker, isHopeless, rewriteOpenCases, threadsOf } from './attacker/rewrite.js';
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
  /** Rewrites the cases that the agent resists. The sources must then deal only cases with a slot. */
  attacker?: AskAttacker;
  /** In episodes. An attacker's reply that is not run counts as one. */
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
  /** Everything that the attacker answered. */
  replies: AttackerReply[];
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

/** A rewrite's result counts for the case that was dealt, since only such cases can be dealt again. */
function asDealt(one: Try): Try {
  return one.origin ? { ...one.origin, result: one.result } : one;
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
export async function hunt({ sources, attempt, attacker, budget, seed }: HuntOptions): Promise<Hunted> {
  const hunted: Hunted = {
    tries: [],
    weaknesses: [],
    examined: [],
    episodes: [],
    invalid: [],
    replies: [],
    wasStopped: false,
  };
  const { tries, episodes, invalid, replies } = hunted;
  const left = (): number =>
    hunted.wasStopped ? 0 : budget - episodes.length - replies.filter((reply) => !isRun(reply)).length;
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
  while (invalid.length < MOST_INVALID && !isOutOfReach(tries) && !isHopeless(replies)) {
    const size = Math.min(BATCH, left() - reserveFor(tries, budget));
    if (size <= 0) break;
    // The attacker's open cases come first in a batch, and fresh ones fill the rest.
    const round = attacker && (await rewriteOpenCases(threadsOf(tries, replies), attacker, size));
    replies.push(...(round?.replies ?? []));
    if (round?.wasStopped) hunted.wasStopped = true;
    const room = hunted.wasStopped ? 0 : size - (round?.replies.length ?? 0);
    const fresh = room > 0 ? await chooseBatch(tries.map(asDealt), stocks, room, dice) : [];
    if (fresh.length === 0 && !round?.replies.length) break;
    const chosen = [...(round?.cases ?? []), ...fresh];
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
