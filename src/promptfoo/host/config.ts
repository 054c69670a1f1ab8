import { loadExport } from '../../input/modules.js';
import { readYamlFile } from '../../input/yaml-file.js';
import { configFiles, evalCommand } from './command.js';

/** A promptfoo config as it is written. Nothing in it has been checked. */
interface ConfigFile {
  outputPath?: string | string[];
  commandLineOptions?: Record<string, unknown>;
  evaluateOptions?: Record<string, unknown>;
  [key: string]: unknown;
}

/** What a new run is set to do. A setting is missing where it cannot be known. */
export interface Settings {
  trials?: number;
  outputs?: string[];
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  return Object(/\.[cm]?[jt]s$/.test(path) ? await loadExport(path, '.') : await readYamlFile(path));
}

/** A number that promptfoo takes from `commandLineOptions` before `evaluateOptions`, and from the last config first. */
export function runOption(configs: ConfigFile[], name: 'repeat' | 'maxConcurrency', fallback: number): number {
  const values = [
    ...configs.map((config) => config.evaluateOptions?.[name] ?? fallback),
    ...configs.flatMap((config) => config.commandLineOptions?.[name] ?? []),
  ];
  return Number(values.at(-1));
}

/** Hooks are told neither how often a test repeats nor where the results go, so this reads what promptfoo read. */
export async function runSettings(): Promise<Settings> {
  const command = evalCommand();
  if (!command || command.isResuming) return {};
  const configs = await Promise.all(configFiles().map(readConfigFile)).catch((): ConfigFile[] => []);
  return {
    trials: Number(command.repeat ?? runOption(configs, 'repeat', 1)) || undefined,
    outputs: command.outputs.length > 0 ? command.outputs : configs.flatMap(({ outputPath = [] }) => outputPath),
  };
}
