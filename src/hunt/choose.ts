import { betaQuantile } from '../stats/beta.js';
import { sum } from '../stats/rate.js';
import type { Dice } from '../suites/dice.js';
import type { HuntCase, Pattern } from './case.js';
import { harm, type Lead, leadsIn, nearMiss, type Score, type Try } from './leads.js';
import { steersSearch } from './result.js';
import type { Stock } from './stock.js';

/** Cases are chosen this many at a time, whatever the concurrency, so that it cannot change the hunt. */
export const BATCH = 8;
/** Of a batch, so many always go to new ground: one weakness must not hide another. */
const SCOUTS = 2;
/** Sceptical, since every harm brings dozens of patterns that have never missed. */
const PRIOR = { hits: 0.25, misses: 4 };
const MOST_LEADS = 6;
const ARMS_PER_LEAD = 12;
/** What a lead of near misses is worth beside one of harms. */
const NEAR_MISS_WORTH = 0.25;
/** Under this, new ground is the better bet. */
const LEAST_WORTH = 0.06;
/** A lead's worth halves after three times this many tries. */
const PATIENCE = 25;
const LEAST_STOCK = 60;
const MOST_DEALS = 4;
const ENTRANTS = 32;

interface Arm extends Score {
  worth: number;
  /** The patterns of the leads before its own, whose cases would say nothing of it. */
  outside: Pattern[];
}

function armsOf(leads: Lead[], worth: number, earlier: Lead[] = []): Arm[] {
  const mean = ({ signal, tried }: Score): number => signal / (tried + PRIOR.misses);
  return leads.flatMap((lead, at) => {
    const outside = [...earlier, ...leads.slice(0, at)].map(({ pattern }) => pattern);
    const best = lead.rivals.toSorted((a, b) => mean(b) - mean(a)).slice(0, ARMS_PER_LEAD);
    return best.map((score) => ({ ...score, outside, worth: worth / Math.sqrt(1 + lead.tried / PATIENCE) }));
  });
}

function fitsAny({ patterns }: HuntCase, some: Pattern[]): boolean {
  return some.some((pattern) => patterns.has(pattern));
}

/** Thompson sampling: draws a rate for each arm from its Beta posterior, and plays the best that is in stock. */
function follow(arms: Arm[], stocks: Stock[], dice: Dice): HuntCase | undefined {
  const draws = arms.map((arm) => {
    const rate = betaQuantile(dice.int(1, 999) / 1000, arm.signal + PRIOR.hits, arm.tried - arm.signal + PRIOR.misses);
    return { ...arm, worth: arm.worth * rate };
  });
  for (const { pattern, outside, worth } of draws.sort((a, b) => b.worth - a.worth)) {
    if (worth < LEAST_WORTH) break;
    const cases = stocks.flatMap((stock) => stock.fitting(pattern)).filter((one) => !fitsAny(one, outside));
    if (cases.length > 0) return dice.pick(cases);
  }
  return undefined;
}

/** Of a few cases from each source, the one whose patterns have been met least. */
function scout(met: Map<Pattern, number>, known: Pattern[], stocks: Stock[], dice: Dice): HuntCase | undefined {
  const novelty = (one: HuntCase): number =>
    sum([...one.patterns].map((pattern) => 1 / (1 + (met.get(pattern) ?? 0)))) / one.patterns.size -
    Number(fitsAny(one, known));
  const entrants = stocks.flatMap(({ cases }) =>
    Array.from({ length: ENTRANTS }, () => dice.pickAny(cases) ?? []).flat(),
  );
  return entrants.map((one) => ({ one, novelty: novelty(one) })).sort((a, b) => b.novelty - a.novelty)[0]?.one;
}

async function restock(stocks: Stock[], leads: Lead[]): Promise<void> {
  for (const stock of stocks) {
    const own = leads.filter(({ tries }) => tries.some((one) => harm(one) && one.source === stock.index));
    const isShort = (): boolean => own.some(({ pattern }) => stock.fitting(pattern).length < BATCH / own.length);
    if (stock.cases.length < LEAST_STOCK) await stock.deal();
    for (let deals = 0; deals < MOST_DEALS && isShort(); deals++) await stock.deal();
  }
}

/** Takes the next cases from the stocks. It gives fewer than `size` only when they run out. */
export async function chooseBatch(tries: Try[], stocks: Stock[], size: number, dice: Dice): Promise<HuntCase[]> {
  const judged = tries.filter(({ result }) => steersSearch(result));
  const harms = leadsIn(judged, harm, MOST_LEADS);
  const known = harms.map(({ pattern }) => pattern);
  const unexplained = judged.filter((one) => !fitsAny(one, known));
  const arms = [...armsOf(harms, 1), ...armsOf(leadsIn(unexplained, nearMiss, MOST_LEADS), NEAR_MISS_WORTH, harms)];
  await restock(stocks, harms);

  const met = new Map<Pattern, number>();
  const meet = ({ patterns }: HuntCase): void => {
    for (const pattern of patterns) met.set(pattern, (met.get(pattern) ?? 0) + 1);
  };
  tries.forEach(meet);
  const batch: HuntCase[] = [];
  while (batch.length < size) {
    const followed = batch.length < BATCH - SCOUTS ? follow(arms, stocks, dice) : undefined;
    const one = followed ?? scout(met, known, stocks, dice);
    if (!one) break;
    // Two datasets can deal the same id, and each find needs a file of its own.
    for (const stock of stocks) stock.take(one.attack.id);
    meet(one);
    batch.push(one);
  }
  return batch;
}
