import { grouped } from '../input/plain-text.js';
import { dollars } from '../results/figures.js';
import { toTerminal } from './render/terminal.js';
import { captioned } from './tables.js';

/** One model's part of a run, as `estimate --json` writes it. */
export interface Estimate {
  model: string;
  episodes: number;
  requests: number;
  shared_turns: number;
  input_tokens: number;
  output_tokens: number;
  /** In US dollars. Null where the price is unknown. */
  cost: number | null;
}

const COUNTS = ['episodes', 'requests', 'shared_turns', 'input_tokens', 'output_tokens'] as const;

export function renderEstimates(estimates: Estimate[]): string {
  const row = (name: string, some: Estimate[]): string[] => [
    name,
    ...COUNTS.map((figure) => grouped(some.reduce((all, one) => all + one[figure], 0))),
    dollars(some.reduce<number | null>((all, { cost }) => (all === null || cost === null ? null : all + cost), 0)),
  ];
  const figures = captioned({
    title: 'Estimate',
    head: ['Model', 'Episodes', 'Requests', 'Turns\nshared', 'Input\ntokens', 'Output\ntokens', 'Cost'],
    rows: [...estimates.map((one) => row(one.model, [one])), ...(estimates.length > 1 ? [row('All', estimates)] : [])],
    words: 1,
    caption:
      'For a model that follows each solution with one call a turn, at list prices. ' +
      'Reasoning and detours cost more; parallel calls and prompt caching cost less. No model was asked.',
  });
  return toTerminal([figures]);
}
