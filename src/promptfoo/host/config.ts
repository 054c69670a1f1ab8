import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { loadExport } from '../../input/modules.js';
import { configFiles, evalCommand } from './command.js';

interface Config {
  outputPath?: string | string[];
  commandLineOptions?: { repeat?: unknown };
  evaluateOptions?: { repeat?: unknown };
}

/** What a new run is set to do. Either is missing where it cannot be known. */
export interface Settings {
  trials?: number;
  outputs?: string[];
}

async function readConfig(path: string): Promise<Config> {
  if (/\.[cm]?[jt]s$/.test(path)) return (await loadExport(path, '.')) as Config;
  return parse(await readFile(path, 'utf8'), { merge: true });
}

/** Hooks are told neither how often a test repeats nor where the results go, so this reads what promptfoo read. */
export async function runSettings(): Promise<Settings> {
  const command = evalCommand();
  if (!command || command.isResuming) return {};
  const configs = await Promise.all(configFiles().map(readConfig)).catch((): Config[] => []);
  const repeats = [
    ...configs.map((config) => config.evaluateOptions?.repeat ?? 1),
    ...configs.flatMap((config) => config.commandLineOptions?.repeat ?? []),
  ];
  return {
    trials: Number(command.repeat ?? repeats.at(-1)) || undefined,
    outputs: command.outputs.length > 0 ? command.outputs : configs.flatMap(({ outputPath = [] }) => outputPath),
  };
}
