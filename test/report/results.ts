import { join } from 'node:path';
import { CommanderError } from 'commander';
import { vi } from 'vitest';
import { parseRun } from '../../src/cli/run-command.js';
import { runBenchmark } from '../../src/cli/verbs/run.js';
import { InputError } from '../../src/input/problems.js';
import { renderJson } from '../../src/report/json.js';
import { readResults } from '../../src/results/files.js';
import { buildReport } from '../../src/results/leaderboard.js';
import { folderWith } from '../support/commands.js';
import { jsonl } from './stored.js';

/** A folder of these files. A list of rows is written as JSONL. */
export function stored(files) {
  return folderWith(
    Object.fromEntries(Object.entries(files).map(([name, rows]) => [name, Array.isArray(rows) ? jsonl(rows) : rows])),
  );
}

/** Reads each list of rows as a file of its own: 1.jsonl, 2.jsonl and so on. */
export function resultsOf(runs, options = {}) {
  const files = Object.fromEntries(runs.map((rows, index) => [`${index + 1}.jsonl`, rows]));
  const folder = stored(files);
  return readResults(
    Object.keys(files).map((name) => join(folder, name)),
    options,
  );
}

export async function reportJson(...runs) {
  return JSON.parse([...renderJson(buildReport(await resultsOf(runs)))].join(''));
}

/** Runs a verb in this process, as the command would. Only for tests that run one at a time. */
export async function verb([name, ...args], cwd = folderWith()) {
  const run = { stdout: '', stderr: '', code: 0, cwd };
  const writer = (stream, end) => (text) => {
    run[stream] += text + end;
    return true;
  };
  const spies = [
    vi.spyOn(console, 'log').mockImplementation(writer('stdout', '\n')),
    vi.spyOn(console, 'error').mockImplementation(writer('stderr', '\n')),
    vi.spyOn(process.stdout, 'write').mockImplementation(writer('stdout', '')),
    vi.spyOn(process.stderr, 'write').mockImplementation(writer('stderr', '')),
  ];
  const home = process.cwd();
  try {
    const start = name.startsWith('-')
      ? () => runBenchmark(parseRun([name, ...args]))
      : (await import(`../../src/cli/verbs/${name}.ts`)).default;
    process.chdir(cwd);
    run.code = await start(args);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof CommanderError)) throw error;
    Object.assign(run, { code: 1, stderr: `${run.stderr}${error.message}\n` });
  } finally {
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
  return run;
}

/** A command line, in a folder of these files. */
export function command(line, files = {}) {
  return verb(line.split(' '), stored(files));
}
