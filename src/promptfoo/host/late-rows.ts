import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import type { Row } from '../../results/rows.js';

/** promptfoo takes no row from `afterAll`, and writes its files after that, so these go in as the process ends. */
export function addToOutputs(outputs: readonly string[], rows: readonly Row[]): void {
  process.once('exit', () => {
    for (const path of outputs.filter((output) => statSync(output, { throwIfNoEntry: false })?.size)) {
      if (/\.jsonl$/i.test(path)) appendFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
      if (!/\.json$/i.test(path)) continue;
      const output = JSON.parse(readFileSync(path, 'utf8'));
      output.results.results.push(...rows);
      writeFileSync(path, JSON.stringify(output, null, 2));
    }
  });
}
