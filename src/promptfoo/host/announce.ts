import type { TestSuite } from 'promptfoo';
import { count } from '../../input/plain-text.js';
import { isOurTest } from '../suite.js';

/** Says how large the run is, before anything is spent. */
export function announcement(
  { tests = [], providers, prompts, providerPromptMap }: TestSuite,
  repeats?: number,
): string {
  const rows = tests.filter(isOurTest).length;
  const columns = providers
    .map((provider) =>
      Math.min(prompts.length, providerPromptMap?.[provider.label || provider.id()]?.length ?? Infinity),
    )
    .reduce((sum, own) => sum + own, 0);
  const size = `${count(rows, 'test')} × ${count(columns, 'column')}`;
  return repeats === undefined
    ? `This run holds ${count(rows * columns, 'episode')} in each trial: ${size}.`
    : `This run holds ${count(rows * columns * repeats, 'episode')}: ${size} × ${count(repeats, 'trial')}.`;
}
