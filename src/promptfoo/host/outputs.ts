import { statSync, truncateSync } from 'node:fs';
import { InputError } from '../../input/problems.js';

/** A file's identity, which is the same for every path and link to it. Undefined where there is no such file. */
function identity(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}

/**
 * Empties the files that the run will write. promptfoo replaces them late, so a run that is killed would
 * leave the last run's results to be taken for its own. It refuses to empty one of the `baselines`.
 */
export function claimOutputs(outputs: readonly string[], baselines: readonly string[]): void {
  const existing = outputs.filter(identity);
  const clash = existing.find((path) => baselines.map(identity).includes(identity(path)));
  if (clash) throw new InputError(`${clash}  is the gate's baseline: write this run's results to another file`);
  for (const path of existing) truncateSync(path);
}
