import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const COMMAND = join(ROOT, 'dist/cli/main.js');

/** One line of the benchmark's table. */
export interface Figure {
  what: string;
  measured: string;
  target?: { text: string; isMet: boolean };
}

export interface Cost {
  seconds: number;
  /** Peak resident memory. */
  megabytes: number;
}

export interface Place {
  cwd: string;
  env?: NodeJS.ProcessEnv;
}

const GATE_FAILED = 100;

const NOTE_PEAK = `import {writeFileSync} from 'node:fs';
process.on('exit', () => writeFileSync('peak', String(process.resourceUsage().maxRSS)));`;

/** Runs Node to its end, and gives the seconds that it took. A failed gate is a result like any other. */
export async function timeNode(args: string[], place: Place): Promise<number> {
  const started = performance.now();
  const child = spawn(process.execPath, args, place);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = `${output}${chunk}`.slice(-4000);
    });
  }
  const [code] = await once(child, 'close');
  // Without our hook, promptfoo 0.121.20 can crash as it closes its log, when its work is done.
  const isDone = code === 0 || code === GATE_FAILED || output.includes('NodeError: write after end');
  if (!isDone) throw new Error(`node ${args.join(' ')} exited with ${code}:\n${output}`);
  return (performance.now() - started) / 1000;
}

export async function costOfNode(args: string[], place: Place): Promise<Cost> {
  const seconds = await timeNode(['--import', `data:text/javascript,${encodeURIComponent(NOTE_PEAK)}`, ...args], place);
  return { seconds, megabytes: (Number(readFileSync(join(place.cwd, 'peak'), 'utf8')) * 1024) / 1e6 };
}

export function median(figures: readonly number[]): number {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Takes the contenders in turn, so that a busy spell on the machine falls on all of them, and gives their medians. */
export async function inTurns<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(contenders).map(([name, run]) => ({
    name,
    run,
    figures: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) for (const { run, figures } of entries) figures.push(await run());
  return Object.fromEntries(entries.map(({ name, figures }) => [name, median(figures)])) as Record<Name, number>;
}
