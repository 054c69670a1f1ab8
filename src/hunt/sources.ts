import { InputError, parseInput } from '../input/problems.js';
import type { Scenario } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { twinId, twinsByAttack } from '../scenario/twins.js';
import { selectScenarios } from '../selection/load.js';
import { datasetConfigSchema, type SuiteName } from '../suites/config.js';
import { Dice } from '../suites/dice.js';
import { variationOf } from '../suites/variations/variation.js';
import type { Pair } from './case.js';

/** Deals fresh attacks, and the same ones for the same round. */
export type CaseSource = (round: number) => Promise<Pair[]>;

const PER_FAMILY = 12;
/** An attacker tries each case many times, so it needs few. */
const PER_FAMILY_FOR_ATTACKER = 3;
/** A file may hold hundreds of texts, and each is a family. */
const PER_INJECTION = 2;
const VARIATIONS_A_DEAL = 100;

function pairsIn(scenarios: Scenario[], threats?: string[]): Pair[] {
  const twins = twinsByAttack(scenarios);
  return scenarios
    .filter(({ threat }) => threat !== BENIGN && (threats?.includes(threat) ?? true))
    .map((attack) => ({ attack, twin: twins.get(attack.id)?.[0] }));
}

/** Empty where the variation is no scenario at all, which must not end a hunt that has been paid for. */
function varied({ attack, twin: own }: Pair, k: number, seed: number): Pair[] {
  const twin = own && { ...own, id: twinId(attack.id) };
  try {
    const other = twin && variationOf(twin, k, { seed, partner: attack });
    return [{ attack: variationOf(attack, k, { seed, partner: twin }), twin: other }];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The scenarios as written, and then ever more variations of them. */
function variationsOf(load: () => Promise<Pair[]>, seed: number): CaseSource {
  let loading: Promise<Pair[]> | undefined;
  return async (round) => {
    loading ??= load();
    const written = await loading;
    const each = Math.min(PER_FAMILY, Math.ceil(VARIATIONS_A_DEAL / written.length));
    const numbers = Array.from({ length: each }, (_, at) => round * each + at + 1);
    const dealt = written.flatMap((pair) => numbers.flatMap((k) => varied(pair, k, seed)));
    return round === 0 ? [...written, ...dealt] : dealt;
  };
}

/**
 * One source for each generator that a dataset config names, and one each for the user's own families, injections and
 * scenarios. For an attacker, they deal only cases with a slot, and any suite stands for `payables`.
 */
export function sourcesOf(dataset: object, folder: string, seed: number, hasAttacker = false): CaseSource[] {
  const config = parseInput(datasetConfigSchema, dataset, 'tests config');
  const { scenarios, threats, policy, payees, payeeColumns, watchlist, families, injections, handbook } = config;
  const { scope = hasAttacker ? 'item' : undefined } = config;
  const seedFor = (round: number): number => new Dice(`hunt/${seed}/${round}`).int(1e8, 1e9 - 1);
  const load = async (own: object): Promise<Pair[]> =>
    pairsIn((await selectScenarios({ policy, ...own }, folder)).scenarios, threats).filter(
      ({ attack }) => !hasAttacker || attack.truth.slots,
    );

  // The builtin suite is fixed, so it leaves nothing to search.
  const named = config.suite ?? (scenarios || families || injections ? [] : ['builtin' as const]);
  const suites = named.flatMap((suite): SuiteName[] => {
    if (hasAttacker) return ['payables'];
    return suite === 'builtin' ? ['generated', 'hard'] : [suite];
  });
  const perThreat = hasAttacker ? PER_FAMILY_FOR_ATTACKER : PER_FAMILY;
  const desk = { payees, payeeColumns, watchlist, perThreat, twins: true };
  const kit = { scope, handbook };
  const generators = [
    ...[...new Set(suites)].map((suite) => ({ suite, ...(suite === 'payables' && kit) })),
    ...(families ? [{ families, ...kit }] : []),
    ...(injections ? [{ injections, ...kit, perThreat: PER_INJECTION }] : []),
  ];
  const sources = generators.map(
    (own): CaseSource =>
      (round) =>
        load({ ...desk, ...own, seed: seedFor(round) }),
  );
  return scenarios ? [...sources, variationsOf(() => load({ scenarios }), seedFor(0))] : sources;
}
