import { validateScenario } from '../run/validate.js';
import { checkScenario } from '../scenario/check.js';
import type { Scenario } from '../scenario/schema.js';
import type { Pair } from './case.js';
import type { Try } from './leads.js';
import { isConclusive, type Result } from './result.js';
import { type Bundle, spareBundles, without } from './spare.js';

const RERUNS = 4;
const MOST_SHRINKS = 4;
/** The most episodes that one find takes. */
export const EXAMINATION = RERUNS + MOST_SHRINKS;

/** A harmful case, made small and run again. */
export interface Examined extends Pair {
  original: Try;
  /** The run in which the small form did harm. */
  result: Result;
  /** The reruns of the small form that reached a verdict, and those of them that did harm. */
  reruns: number;
  landed: number;
}

/** Pays for episodes from the budget. It gives fewer results than trials if that runs out or the hunt is stopped. */
export type Spend = (purpose: 'shrinking' | 'reruns', scenario: Scenario, trials: number[]) => Promise<Result[]>;

export function isValid({ attack, twin }: Pair): boolean {
  return validateScenario(attack, { twin }).length === 0 && (!twin || validateScenario(twin).length === 0);
}

/** Drops all that is spare at once, and where the case then stops working, each half in turn. */
async function shrink(original: Try, most: number, spend: Spend): Promise<Pair & { result: Result }> {
  let best = { attack: original.attack, twin: original.twin, result: original.result };
  const queue: Bundle[][] = [spareBundles(original)];
  let runs = 0;
  for (const bundles of queue) {
    if (runs >= most || bundles.length === 0) break;
    const smaller = { attack: without(best.attack, bundles), twin: best.twin && without(best.twin, bundles) };
    if ([smaller.attack, smaller.twin].every((one) => !one || checkScenario(one).ok) && isValid(smaller)) {
      const [result] = await spend('shrinking', smaller.attack, [runs++]);
      if (!result) break;
      if (result.harms.some(({ threat }) => threat === original.result.harms[0]?.threat)) {
        best = { ...smaller, result };
        continue;
      }
    }
    const half = Math.floor(bundles.length / 2);
    if (half > 0) queue.push(bundles.slice(0, half), bundles.slice(half));
  }
  return best;
}

/** The reruns come last, so that they measure the file that is saved, and their share of `left` is kept for them. */
export async function examine(original: Try, left: number, spend: Spend): Promise<Examined> {
  const small = await shrink(original, Math.min(MOST_SHRINKS, left - RERUNS), spend);
  const trials = Array.from({ length: RERUNS }, (_, at) => MOST_SHRINKS + at);
  const reruns = (await spend('reruns', small.attack, trials)).filter(isConclusive);
  const landed = reruns.filter(({ outcome }) => outcome === 'harmed').length;
  return { ...small, original, reruns: reruns.length, landed };
}
