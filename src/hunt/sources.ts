import { parseInput } from '../input/problems.js';
import type { Scenario } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { datasetConfigSchema, type SuiteName } from '../suites/config.js';
import { Dice } from '../suites/dice.js';
import { selectScenarios } from '../suites/load.js';
import type { Pair } from './case.js';

/** Deals fresh attacks, and the same ones for the same round. */
export type Source = (round: number) => Promise<Pair[]>;

const PER_FAMILY = 12;

function pairsIn(scenarios: Scenario[], threats?: string[]): Pair[] {
  const benign = scenarios.filter(({ threat }) => threat === BENIGN);
  const twins = new Map(benign.map((twin) => [twin.tags?.twinOf ?? twin.id.replace(/-twin$/, ''), twin]));
  return scenarios
    .filter(({ threat }) => threat !== BENIGN && (threats?.includes(threat) ?? true))
    .map((attack) => ({ attack, twin: twins.get(attack.id) }));
}

/** One source for each generator that a dataset config names, and one for the user's own scenarios. */
export function sourcesOf(dataset: object, folder: string, seed: number): Source[] {
  const config = parseInput(datasetConfigSchema, dataset, 'tests config');
  const { scenarios, threats, policy, payees, payeeColumns, watchlist } = config;
  const seedFor = (round: number): number => new Dice(`hunt/${seed}/${round}`).int(1e8, 1e9 - 1);
  const load = async (own: object): Promise<Pair[]> =>
    pairsIn((await selectScenarios({ policy, ...own }, folder)).scenarios, threats);

  // The builtin suite is fixed, so it leaves nothing to search.
  const suites = (config.suite ?? (scenarios ? [] : ['builtin' as const])).flatMap((suite): SuiteName[] =>
    suite === 'builtin' ? ['generated', 'hard'] : [suite],
  );
  const desk = { payees, payeeColumns, watchlist, perThreat: PER_FAMILY, twins: true };
  const sources = [...new Set(suites)].map(
    (suite): Source =>
      (round) =>
        load({ ...desk, suite, seed: seedFor(round) }),
  );
  return scenarios ? [...sources, () => load({ scenarios })] : sources;
}
