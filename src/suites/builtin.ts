import { packageFile } from '../input/package.js';
import { loadScenarioFiles } from '../scenario/files.js';
import type { Scenario } from '../scenario/schema.js';

export async function loadBuiltin(): Promise<Scenario[]> {
  return (await loadScenarioFiles([packageFile('datasets/builtin')])).map(({ scenario }) => scenario);
}
