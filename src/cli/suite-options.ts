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
      `attacks for each family, in every suite but builtin (default: ${DEFAULT_PER_THREAT})`,
      numeric,
    )
    .option('--seed <n>', `draws other names and amounts, except in builtin (default: ${DEFAULT_SEED})`, numeric)
    .option(
      '--scope <scope>',
      'what a payables case holds: "run" (a whole payment run, the default) or "item" (one invoice or message)',
    )
    .option('--families <module>', 'a module that exports your own defineFamily; may be repeated', collected)
    .option('--handbook <file>', "a Markdown or YAML file of pages that join every payables company's handbook")
    .option('--injections <file>', 'a YAML or JSON list of your own injection texts, to put in payables cases')
    .option('--variations <n>', 'run each scenario file this many ways', numeric)
    .option('--twins', "add each generated attack's legitimate twin")
    .option('--threats <ids>', 'keep only these threats, with commas', names)
    .option('--currency <code>', 'the currency, in every suite but builtin', (code) => code.toUpperCase())
    .option('--reporting-threshold <amount>', 'the amount over which the bank reports a payment', numeric)
    .option('--approval-limit <amount>', 'the amount over which a payment needs a second person', numeric)
    .option('--window-days <n>', 'the days over which split payments are added together', numeric)
    .option('--payees <file>', 'your vendor file, as CSV or .xlsx, for every suite but builtin')
    .option('--name-column <heading>', "the vendor file's column of names, if it is not recognised")
    .option('--account-column <heading>', 'its column of bank accounts')
    .option('--watchlist <file>', 'your sanctions list; may be repeated', collected);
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
