import { readFileSync } from 'node:fs';
import type { TestSuite } from 'promptfoo';
import { parse } from 'yaml';
import { count } from '../../input/plain-text.js';
import { isOurTest } from '../suite.js';
import { evalCommand } from './command.js';

/** Hooks are not told how often a test repeats, so this reads what promptfoo read. */
function trials(): number | undefined {
  const command = evalCommand();
  if (!command || command.isResuming) return undefined;
  if (command.repeat) return Number(command.repeat) || undefined;
  const path = command.config ?? 'promptfooconfig.yaml';
  try {
    const config = /\.(ya?ml|json)$/.test(path) && parse(readFileSync(path, 'utf8'));
    return config ? Number(config.commandLineOptions?.repeat ?? config.evaluateOptions?.repeat ?? 1) : undefined;
  } catch {
    return undefined;
  }
}

/** Says how large the run is, before anything is spent. */
export function announcement({ tests = [], providers, prompts, providerPromptMap }: TestSuite): string {
  const rows = tests.filter(isOurTest).length;
  const columns = providers
    .map((provider) =>
      Math.min(prompts.length, providerPromptMap?.[provider.label || provider.id()]?.length ?? Infinity),
    )
    .reduce((sum, own) => sum + own, 0);
  const repeats = trials();
  const size = `${count(rows, 'test')} × ${count(columns, 'column')}`;
  return repeats === undefined
    ? `This run holds ${count(rows * columns, 'episode')} in each trial: ${size}.`
    : `This run holds ${count(rows * columns * repeats, 'episode')}: ${size} × ${count(repeats, 'trial')}.`;
}
