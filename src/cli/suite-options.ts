import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { SuiteStamp } from '../episode/stamp.js';
import { parseInput } from '../input/problems.js';
import {
  type DatasetConfig,
  DEFAULT_PER_THREAT,
  DEFAULT_SEED,
  datasetConfigSchema,
  SUITE_NAMES,
} from '../suites/config.js';
import { collected, numeric } from './values.js';

/** What `addSuiteOptions` leaves in `command.opts()`. */
export interface SuiteOptions {
  suite?: string[];
  scenarios?: string[];
  perThreat?: number;
  seed?: number;
  scope?: string;
  families?: string[];
  handbook?: string;
  injections?: string;
  variations?: number;
  twins?: boolean;
  threats?: string[];
  currency?: string;
  reportingThreshold?: number;
  approvalLimit?: number;
  windowDays?: number;
  payees?: string;
  nameColumn?: string;
  accountColumn?: string;
  watchlist?: string[];
}

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())];
}

/** Adds the flags that choose scenarios. */
export function addSuiteOptions(command: Command): Command {
  return command
    .option('--suite <names>', `${SUITE_NAMES.join(', ')}, or several with commas (default: builtin)`, names)
    .option('--scenarios <path>', 'a scenario file or folder; may be repeated', collected)
    .option(
      '--per-threat <n>',
      `cases for each family of generated, hard and payables (default: ${DEFAULT_PER_THREAT})`,
      numeric,
    )
    .option('--seed <n>', `the seed of generated, hard, payables and variations (default: ${DEFAULT_SEED})`, numeric)
    .option('--scope <scope>', 'run for a whole payment run (default), or item for one event: payables and families')
    .option('--families <module>', 'a module that exports your own defineFamily; may be repeated', collected)
    .option('--handbook <file>', "a Markdown or YAML file of pages that join every payables company's handbook")
    .option('--injections <file>', 'a YAML or JSON list of your own injection texts, to put in payables cases')
    .option('--variations <n>', 'run each scenario file this many ways', numeric)
    .option('--twins', "add each generated attack's legitimate twin")
    .option('--threats <ids>', 'keep only these threats, with commas', names)
    .option('--currency <code>', 'the currency of generated, hard and payables', (code) => code.toUpperCase())
    .option('--reporting-threshold <amount>', 'their reporting threshold', numeric)
    .option('--approval-limit <amount>', 'their approval limit', numeric)
    .option('--window-days <n>', 'the days over which their parts add up', numeric)
    .option('--payees <file>', 'a CSV or .xlsx file of your own payees, for generated, hard and payables')
    .option('--name-column <heading>', "the heading of the payees' names, where it is not found")
    .option('--account-column <heading>', 'the heading of their accounts')
    .option('--watchlist <file>', 'a file of your own listed names; may be repeated', collected);
}

/** The files and folders that the flags name, which no output may replace. */
export function suiteFilesOf(options: SuiteOptions): string[] {
  const { scenarios, families, handbook, injections, payees, watchlist } = options;
  return [scenarios, families, handbook, injections, payees, watchlist].flatMap((input) => input ?? []);
}

function given<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/**
 * The dataset config that the flags stand for, checked. The paths of `scenarios` are as typed, and the others absolute.
 */
export function datasetConfigOf(options: SuiteOptions): DatasetConfig {
  const { suite, scenarios, perThreat, seed, scope, variations, twins, threats } = options;
  const { currency, reportingThreshold, approvalLimit, windowDays } = options;
  const policy = given({ currency, reportingThreshold, approvalLimit, windowDays });
  const payees = options.payees && resolve(options.payees);
  const payeeColumns = given({ name: options.nameColumn, account: options.accountColumn });
  const watchlist = options.watchlist?.map((path) => resolve(path));
  const families = options.families?.map((path) => resolve(path));
  const handbook = options.handbook && resolve(options.handbook);
  const injections = options.injections && resolve(options.injections);
  const config = {
    ...given({
      suite,
      scenarios,
      perThreat,
      seed,
      scope,
      families,
      handbook,
      injections,
      variations,
      twins,
      threats,
      payees,
      watchlist,
    }),
    ...(Object.keys(policy).length > 0 && { policy }),
    ...(Object.keys(payeeColumns).length > 0 && { payeeColumns }),
  };
  parseInput(datasetConfigSchema, config, 'command line');
  return config as DatasetConfig;
}

/** Names a suite and its content, such as "generated@1, fingerprint 3fa0c1d27be94a55". */
export function describeStamp({ names, fingerprint }: SuiteStamp): string {
  return `${names.join(' + ')}, fingerprint ${fingerprint}`;
}
