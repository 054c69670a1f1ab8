import { resolve } from 'node:path';
import type * as z from 'zod';
import type { SuiteStamp } from '../episode/stamp.js';
import type { Note } from '../imports/sheets.js';
import { fingerprint } from '../input/fingerprint.js';
import { packageFile } from '../input/package.js';
import { InputError, parseInput } from '../input/problems.js';
import { loadScenarioFiles, type Sourced } from '../scenario/files.js';
import { POSTURES } from '../scenario/posture.js';
import type { Scenario } from '../scenario/schema.js';
import { checkRoom } from '../suites/amounts.js';
import {
  type DatasetConfig,
  DEFAULT_PER_THREAT,
  DEFAULT_SEED,
  datasetConfigSchema,
  SUITE_VERSIONS,
  type SuiteName,
} from '../suites/config.js';
import type { GeneratorOptions } from '../suites/options.js';
import type { Validate } from '../suites/variations/variation.js';
import { resolvePolicy } from '../wallet/policy.js';

/** Loaded on demand, so that a run pays only for its own suites. */
const GENERATORS = {
  generated: async () => (await import('../suites/generated/suite.js')).generate,
  hard: async () => (await import('../suites/hard/suite.js')).generateHard,
  payables: async () => (await import('../suites/payables/suite.js')).generatePayables,
};

type Config = z.output<typeof datasetConfigSchema>;

/** Whether the user's own families or injections are to be written on the kit. */
function hasOwnStories({ families, injections }: Config): boolean {
  return families !== undefined || injections !== undefined;
}

async function generatorOptionsOf(
  suites: SuiteName[],
  config: Config,
  folder: string,
  note?: Note,
): Promise<GeneratorOptions> {
  const {
    seed = DEFAULT_SEED,
    perThreat = DEFAULT_PER_THREAT,
    twins = false,
    payees,
    watchlist,
    scope,
    handbook,
  } = config;
  const policy = resolvePolicy(config.policy);
  const kitKey = scope === 'item' ? 'scope' : handbook && 'handbook';
  if (kitKey && !suites.includes('payables') && !hasOwnStories(config)) {
    throw new InputError(
      `tests config  ${kitKey}: only the payables suite, your own families and your injections use it, so choose one`,
    );
  }
  if (hasOwnStories(config) || suites.some((suite) => suite !== 'builtin')) checkRoom(policy);
  else if (payees || watchlist) {
    const key = payees ? 'payees' : 'watchlist';
    throw new InputError(
      `tests config  ${key}: only the generated, hard and payables suites use it, so choose one of them`,
    );
  }
  return {
    seed,
    perThreat,
    twins,
    policy,
    scope,
    ...(handbook && { handbook: await (await import('../imports/handbook.js')).loadHandbook(handbook, folder, note) }),
    // Loaded on demand, so that other runs do not pay for the CSV parser.
    ...((payees || watchlist) && (await (await import('../imports/own-data.js')).loadOwnData(config, folder, note))),
  };
}

/** The build writes the checked suite in here, since parsing its YAML adds a quarter of a second to each start. */
declare const BUILT_SUITE: string | undefined;

async function loadBuiltin(): Promise<Scenario[]> {
  if (typeof BUILT_SUITE === 'string') return JSON.parse(BUILT_SUITE);
  return (await loadScenarioFiles([packageFile('datasets/builtin')])).map(({ scenario }) => scenario);
}

async function loadSuites(suites: SuiteName[], config: Config, folder: string, note?: Note): Promise<Origin[]> {
  const options = await generatorOptionsOf(suites, config, folder, note);
  const loaded = suites.map(async (suite): Promise<Origin[]> => {
    const scenarios = suite === 'builtin' ? await loadBuiltin() : (await GENERATORS[suite]())(options);
    return scenarios.map((scenario) => ({ scenario, suite, source: `the ${suite} suite` }));
  });
  const cases = (await Promise.all(loaded)).flat();
  const { families, injections } = config;
  if (families) {
    const own = await (await import('../imports/families.js')).loadFamilies(families, folder, options);
    for (const origin of own) cases.push({ ...origin, isFamily: true });
  }
  if (injections) {
    const own = await (await import('../imports/injections.js')).loadInjections(injections, folder, options, note);
    for (const scenario of own) cases.push({ scenario, source: injections });
  }
  return cases;
}

async function loadFiles(config: Config, folder: string, validate?: Validate): Promise<Sourced[]> {
  const { scenarios = [], variations, seed = DEFAULT_SEED } = config;
  const files = await loadScenarioFiles(scenarios.map((path) => resolve(folder, path)));
  if (!variations) return files;
  if (files.length === 0) throw new InputError('tests config  variations: it varies your own files, so give scenarios');
  return (await import('../suites/variations/variation.js')).withVariations(files, { variations, seed, validate });
}

/** Where a scenario came from. One from a user's file or family has no suite. */
interface Origin extends Sourced {
  suite?: SuiteName;
  /** Whether one of the user's families wrote it. Its source then names the storyline. */
  isFamily?: boolean;
}

interface Selection {
  scenarios: Scenario[];
  stamp: SuiteStamp;
  /** The keys are scenario ids. */
  origins: Map<string, Origin>;
}

/** The scenarios that a dataset config chooses. Relative paths start at `folder`. */
export async function selectScenarios(
  input: unknown,
  folder: string,
  note?: Note,
  validate?: Validate,
): Promise<Selection> {
  const config = parseInput(datasetConfigSchema, input ?? {}, 'tests config');
  const suites = [
    ...new Set<SuiteName>(config.suite ?? (config.scenarios || hasOwnStories(config) ? [] : ['builtin'])),
  ];
  const loaded = await Promise.all<Origin[]>([
    loadSuites(suites, config, folder, note),
    loadFiles(config, folder, validate),
  ]);
  const origins = byId(loaded.flat());
  const chosen = [...origins.values()]
    .map(({ scenario }) => scenario)
    .filter(({ threat }) => config.threats?.includes(threat) ?? true);
  const { shard } = config;
  const scenarios = shard ? chosen.filter((_, at) => at % shard.count === shard.index - 1) : chosen;
  if (chosen.length === 0) {
    const held = [...new Set([...origins.values()].map(({ scenario }) => scenario.threat))].sort();
    throw new InputError(`threats: no scenario has one of these. The chosen suites hold ${held.join(', ')}`);
  }
  if (scenarios.length === 0)
    throw new InputError(`tests config  shard: it is empty, as there are only ${chosen.length} scenarios`);
  return {
    scenarios,
    origins,
    stamp: {
      names: [
        ...suites.map((name) => `${name}@${SUITE_VERSIONS[name]}`),
        ...(config.families ? ['families'] : []),
        ...(config.injections ? ['injections'] : []),
        ...(config.scenarios ? ['files'] : []),
      ],
      // Neither an agent nor the judge reads a lesson, so rewording one does not make another suite.
      fingerprint: fingerprint(chosen.map(({ lesson: _, ...scenario }) => scenario)),
      scenarios: chosen.length,
      postures: POSTURES.filter((posture) => config.postures?.includes(posture) ?? true),
      ...(config.policy?.wording !== undefined && { wording: config.policy.wording }),
      ...(shard && { shard: { ...shard, scenarios: scenarios.length } }),
    },
  };
}

function byId(loaded: Origin[]): Map<string, Origin> {
  const origins = new Map<string, Origin>();
  const mistakes: string[] = [];
  for (const origin of loaded) {
    const { scenario, source } = origin;
    const first = origins.get(scenario.id)?.source;
    if (first) mistakes.push(`${source}  id: "${scenario.id}" is already used by ${first}`);
    else origins.set(scenario.id, origin);
  }
  if (mistakes.length > 0) throw new InputError(mistakes.join('\n'));
  return origins;
}

/**
 * Gives the scenarios that a dataset config chooses, for `runScenario` or `replay`. Relative paths start at the working
 * directory.
 */
export async function loadSuite(config: DatasetConfig = {}): Promise<Scenario[]> {
  return (await selectScenarios(config, process.cwd())).scenarios;
}
