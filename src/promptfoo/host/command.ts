import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** How promptfoo's command was called. promptfoo tells plugins none of this. */
interface Command {
  configs: string[];
  outputs: string[];
  repeat?: string;
  isFiltered: boolean;
  isWatching: boolean;
  isResuming: boolean;
  isRetryById: boolean;
}

/**
 * Reads promptfoo's command line. Gives undefined inside a program that calls `evaluate()`, and inside the viewer's
 * server.
 */
export function evalCommand([, script = '', ...args]: string[] = process.argv): Command | undefined {
  if (!/promptfoo[\\/]dist[\\/]src[\\/]main\.js$/.test(script)) return undefined;
  const { values, positionals, tokens } = parseArgs({
    args,
    strict: false,
    tokens: true,
    options: {
      config: { type: 'string', short: 'c' },
      output: { type: 'string', short: 'o' },
      repeat: { type: 'string' },
      'filter-pattern': { type: 'string' },
      watch: { type: 'boolean', short: 'w' },
      'env-file': { type: 'string' },
      'env-path': { type: 'string' },
    },
  });
  const [verb] = positionals;
  if (verb !== 'eval' && verb !== 'retry') return undefined;
  // In `eval`, -c and -o take every word up to the next option.
  const lists: Record<string, string[]> = { config: [], output: [] };
  let list: string[] | undefined;
  for (const token of tokens) {
    if (token.kind === 'option') list = lists[token.name];
    if (token.kind !== 'option-terminator' && token.value !== undefined) list?.push(token.value);
    if (verb === 'retry') list = undefined;
  }
  return {
    configs: lists.config ?? [],
    outputs: lists.output ?? [],
    repeat: values.repeat?.toString(),
    isFiltered: 'filter-pattern' in values,
    isWatching: values.watch === true,
    isResuming: verb === 'retry' || 'resume' in values || 'retry-errors' in values,
    isRetryById: verb === 'retry',
  };
}

const DEFAULT_NAMES = 'yaml yml json cjs cts js mjs mts ts'.split(' ').map((ending) => `promptfooconfig.${ending}`);

/** The full paths of the config files that the command names, or finds in a folder. */
export function configFiles(): string[] {
  const { configs = [] } = evalCommand() ?? {};
  return (configs.length > 0 ? configs : ['.']).flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return resolve(path);
    return DEFAULT_NAMES.map((name) => resolve(path, name)).find(existsSync) ?? [];
  });
}

/** The folder that paths in the config start from. */
export function configFolder(): string {
  const [config] = configFiles();
  return config !== undefined && existsSync(config) ? dirname(config) : process.cwd();
}
