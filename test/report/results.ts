import { join } from 'node:path';
import { renderJson } from '../../src/report/json.js';
import { readResults } from '../../src/results/files.js';
import { buildReport } from '../../src/results/leaderboard.js';
import { folderWith } from '../support/commands.js';
import { verb } from '../support/in-process.js';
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

/** A command line, in a folder of these files. */
export function command(line, files = {}) {
  return verb(line.split(' '), stored(files));
}
