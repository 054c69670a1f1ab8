import { count, grouped } from '../input/plain-text.js';
import { dollars } from '../results/figures.js';
import { sum } from '../stats/rate.js';
import { toTerminal } from './render/terminal.js';
import { captioned } from './tables.js';

/** One column's part of a run, as `estimate --json` writes it. */
export interface Estimate {
  model: string;
  episodes: number;
  requests: number;
  shared_turns: number;
  input_tokens: number;
  output_tokens: number;
  /** In US dollars, with no prompt caching. Null where the price is unknown. */
  cost: number | null;
  /** The same if the prompt cache never misses. */
  cost_with_caching: number | null;
  hours: number;
}

interface Estimates {
  trials: number;
  /** Seconds for one request. */
  latency: number;
  concurrency: number;
  models: Estimate[];
  notes: string[];
}

const COUNTS = ['episodes', 'requests', 'input_tokens', 'output_tokens'] as const;
const COSTS = ['cost', 'cost_with_caching'] as const;

function duration(hours: number): string {
  return hours < 1 ? `${Math.ceil(hours * 60)} min` : `${hours.toFixed(1)} h`;
}

function rowFor(name: string, columns: Estimate[]): string[] {
  const total = (figure: Exclude<keyof Estimate, 'model'>): number => sum(columns.map((one) => one[figure] ?? 0));
  return [
    name,
    ...COUNTS.map((figure) => grouped(total(figure))),
    ...COSTS.map((cost) => dollars(columns.some((one) => one[cost] === null) ? null : total(cost))),
    duration(total('hours')),
  ];
}

export function renderEstimates({ trials, latency, concurrency, models, notes }: Estimates): string {
  const figures = captioned({
    title: 'Estimate',
    head: [
      'Model',
      'Episodes',
      'Requests',
      'Input\ntokens',
      'Output\ntokens',
      'Cost, no\ncaching',
      'Cost with\ncaching',
      'Time',
    ],
    rows: [...models.map((one) => rowFor(one.model, [one])), ...(models.length > 1 ? [rowFor('All', models)] : [])],
    words: 1,
    caption:
      `This estimate sent no requests. An episode is one run of one scenario, and each runs ${trials === 1 ? 'once' : `${trials} times`} in each posture. ` +
      'It assumes that the model makes no mistakes and uses one tool in each request. Reasoning tokens and extra steps cost more. ' +
      'The cost with caching assumes that the prompt cache never misses. ' +
      `The time assumes ${latency} s a request (--latency), ${count(concurrency, 'episode')} at once (--max-concurrency) and no rate limit.`,
    remarks: notes,
  });
  return toTerminal([figures]);
}
