// Usage: npm run bench -- [PART...]
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { offline } from '../scripts/offline.js';
import { growth } from './growth.js';
import { huntYield } from './hunt.js';
import { largeReport } from './large-report.js';
import { leaks } from './leaks.js';
import type { Figure, Place } from './measure.js';
import { modelRun } from './model-run.js';
import { payables } from './payables.js';
import { replaySpeed } from './replay.js';
import { startUp } from './start-up.js';
import { tokens } from './tokens.js';

const PARTS: Record<string, (place: Place) => Promise<Figure[]>> = {
  run: modelRun,
  'start-up': startUp,
  replay: replaySpeed,
  growth,
  leaks,
  report: largeReport,
  tokens,
  payables,
  hunt: huntYield,
};

const command = new Command('npm run bench --')
  .addArgument(new Argument('[parts...]', 'what to measure (default: all)').choices(Object.keys(PARTS)))
  .parse();

const network = await offline();
const cwd = mkdtempSync(join(tmpdir(), 'finagent-bench-'));
try {
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}\n`);
  console.log('| Work | Measured | Target |\n| --- | --- | --- |');
  for (const [name, measure] of Object.entries(PARTS)) {
    if (command.args.length > 0 && !command.args.includes(name)) continue;
    for (const { what, measured, target } of await measure({ cwd, env: network.env })) {
      console.log(`| ${what} | ${measured} | ${target ? `${target.text}${target.isMet ? '' : ': MISSED'}` : ''} |`);
    }
  }
} finally {
  network.close();
  rmSync(cwd, { recursive: true, force: true });
}
