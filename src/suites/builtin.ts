import { readFile } from 'node:fs/promises';
import { IS_BUILT, packageFile } from '../input/package.js';
import { loadScenarioFiles } from '../scenario/files.js';
import type { Scenario } from '../scenario/schema.js';

/** Where the build leaves the suite, checked, because parsing its YAML would double the time that `--list` takes. */
export const BUILT_SUITE = packageFile('dist/builtin.json');

export async function loadBuiltin(): Promise<Scenario[]> {
  if (IS_BUILT) return JSON.parse(await readFile(BUILT_SUITE, 'utf8'));
  return (await loadScenarioFiles([packageFile('datasets/builtin')])).map(({ scenario }) => scenario);
}
