import { fingerprint } from '../../input/fingerprint.js';
import type { Row } from '../../results/rows.js';
import { configFiles, evalCommand } from './command.js';

/** Marks a new run's rows with the config that they came from. A hash, so that results hold no local path. */
export function originOfRun(): string | undefined {
  return evalCommand()?.isResuming === false ? fingerprint(configFiles()) : undefined;
}

/**
 * `--retry-errors` and `--resume` ignore `-c`, and take up whichever run was last. This says so if that run had another
 * config.
 */
export function wrongRun(rows: readonly Row[]): string | undefined {
  const command = evalCommand();
  if (!command?.isResuming || command.isRetryById || command.configs.length === 0) return undefined;
  const origins = rows.flatMap(({ testCase }) => testCase?.metadata?.finagent?.origin ?? []);
  const meant = fingerprint(configFiles());
  if (origins.every((origin) => origin === meant)) return undefined;
  return (
    `Gate inconclusive: promptfoo took up a run that is not from ${command.configs.join(', ')}. ` +
    'Name the run that you mean, with `promptfoo retry ID` or `promptfoo eval --resume ID`.'
  );
}
