#!/usr/bin/env node
import { CommanderError } from 'commander';
import { visible } from '../input/plain-text.js';
import { didYouMean, InputError } from '../input/problems.js';
import { parseRun } from './run-command.js';
import type { VERBS, Verb } from './verb.js';

/** Each verb is loaded alone, so that none pays for another's imports. */
const MODULES: Record<keyof typeof VERBS, () => Promise<{ default: Verb }>> = {
  init: () => import('./verbs/init.js'),
  validate: () => import('./verbs/validate.js'),
  export: () => import('./verbs/export.js'),
  import: () => import('./verbs/import.js'),
  estimate: () => import('./verbs/estimate.js'),
  report: () => import('./verbs/report.js'),
  show: () => import('./verbs/show.js'),
  gate: () => import('./verbs/gate.js'),
  audit: () => import('./verbs/audit.js'),
  hunt: () => import('./verbs/hunt.js'),
  serve: () => import('./verbs/serve.js'),
};

async function dispatch(args: string[]): Promise<number> {
  const [first = '-', ...rest] = args;
  if (first.startsWith('-')) {
    const options = parseRun(args);
    if (options.list) return (await import('./verbs/list.js')).listScenarios(options);
    return (await import('./verbs/run.js')).runBenchmark(options);
  }
  const [, load] = Object.entries(MODULES).find(([name]) => name === first) ?? [];
  if (load) return (await load()).default(rest);
  throw new InputError(`There is no command ${JSON.stringify(first)}${didYouMean(first, Object.keys(MODULES))}`);
}

// A reader such as `head` may close the pipe early, which must not change the exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = await dispatch(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof InputError || error instanceof CommanderError)) throw error;
  if (error instanceof InputError) console.error(visible(error.message));
  process.exitCode = error instanceof CommanderError ? error.exitCode : 1;
}
