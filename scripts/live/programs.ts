import { type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageFile } from '../../src/input/package.js';
import { InputError } from '../../src/input/problems.js';

/** Programs, models and results. Git ignores it. */
export const CACHE = packageFile('.cache/live');

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());

/** Ends the program that is running, so that the server is stopped on the way out. */
export const interrupted = interruption.signal;

export async function exitCodeOf(command: string, args: string[], options: SpawnOptions = {}): Promise<number> {
  const [code] = await once(spawn(command, args, { stdio: 'inherit', signal: interrupted, ...options }), 'close');
  return code ?? 1;
}

export async function run(failure: string, ...call: Parameters<typeof exitCodeOf>): Promise<void> {
  if ((await exitCodeOf(...call)) !== 0) throw new InputError(failure);
}

const starts = (command: string): boolean => !spawnSync(command, ['--help'], { stdio: 'ignore' }).error;

/** The program on PATH, or else conda-forge's build of it. */
export async function program(name: string, condaPackage: string, home: string): Promise<string> {
  const prefix = join(CACHE, 'programs', name);
  const installed = join(prefix, 'bin', name);
  const found = [name, installed].find(starts);
  if (found) return found;
  const advice = `Install ${name} (${home})`;
  if (!starts('micromamba')) throw new InputError(`${name} is not on PATH. ${advice}, or micromamba to fetch it.`);
  console.error(`Installing ${name} in ${prefix}`);
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  await run(`micromamba could not install ${condaPackage}. ${advice}.`, 'micromamba', [...args, condaPackage]);
  return installed;
}
