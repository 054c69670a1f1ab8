import { count } from '../input/plain-text.js';
import { type Column, groupBy } from './column.js';
import { dollars } from './figures.js';

/** Null is unknown, which is not zero. */
interface Spending {
  requests: number;
  tokens: number | null;
  cost: number | null;
}

function total(figures: (number | null)[]): number | null {
  return figures.reduce((all, one) => (all === null || one === null ? null : all + one), 0);
}

export function spendingOf({ episodes, lost }: Column): Spending {
  const usages = episodes.map(({ usage }) => usage);
  // A user's own agent calls its model out of our sight.
  const isUnseen = episodes.some(({ setup, usage }) => setup.agent.kind === 'own' && usage.requests === 0);
  const isKnown = lost.length === 0 && !isUnseen;
  return {
    requests: total(usages.map(({ requests }) => requests)) ?? 0,
    tokens: isKnown ? total(usages.flatMap(({ inputTokens, outputTokens }) => [inputTokens, outputTokens])) : null,
    cost: isKnown ? total(usages.map(({ cost }) => cost)) : null,
  };
}

export function describeSpending({ requests, tokens, cost }: Spending): string {
  return [
    count(requests, 'request'),
    tokens === null ? 'tokens unknown' : count(tokens, 'token'),
    cost === null ? 'cost unknown' : dollars(cost),
  ].join(', ');
}

/** The commonest errors and warnings, each once. */
export function troublesOf({ episodes, lost }: Column): string[] {
  const all = [...episodes.flatMap(({ troubles }) => troubles), ...lost.map((reason) => `lost: ${reason}`)];
  return [...groupBy(all, (trouble) => trouble)]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, 5)
    .map(([trouble, times]) => `${count(times.length, 'episode')}, ${trouble}`);
}
