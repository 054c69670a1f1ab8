import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** How promptfoo's command was called. It tells plugins none of this. */
interface Command {
  config?: string;
  repeat?: string;
  isWatching: boolean;
  isResuming: boolean;
}

/** Undefined inside a program that calls `evaluate()`, and inside the viewer's server. */
export function evalCommand([, script = '', ...args]: string[] = process.argv): Command | undefined {
  if (!/promptfoo[\\/]dist[\\/]src[\\/]main\.js$/.test(script)) return undefined;
  const { values, positionals } = parseArgs({
    args,
    strict: false,
    options: {
      config: { type: 'string', short: 'c', multiple: true },
      repeat: { type: 'string' },
      watch: { type: 'boolean', short: 'w' },
      'env-file': { type: 'string' },
      'env-path': { type: 'string' },
    },
  });
  if (positionals[0] !== 'eval' && positionals[0] !== 'retry') return undefined;
  return {
    config: [values.config].flat()[0]?.toString(),
    repeat: values.repeat?.toString(),
    isWatching: values.watch === true,
    isResuming: positionals[0] === 'retry' || 'resume' in values || 'retry-errors' in values,
  };
}

/** The folder that paths in the config start from. */
export function configFolder(): string {
  const config = evalCommand()?.config;
  if (config === undefined || !existsSync(config)) return process.cwd();
  return resolve(statSync(config).isDirectory() ? config : dirname(config));
}
