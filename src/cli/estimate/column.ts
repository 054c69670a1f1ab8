import { markUntrusted } from '../../agents/mark-untrusted.js';
import { addressOf } from '../../agents/model/address.js';
import { parseModelId } from '../../agents/model/config.js';
import { type Pricer, pricerFor } from '../../agents/model/prices.js';
import { count } from '../../input/plain-text.js';
import type { Estimate } from '../../report/estimate.js';
import type { ColumnSetup, Workload } from '../../results/estimate.js';
import { dollars } from '../../results/figures.js';
import { chooseControls } from '../../run/choose-controls.js';
import { DEFAULT_TIMEOUT_MS } from '../../run/run.js';
import { sum } from '../../stats/rate.js';
import { type PlannedColumn, UNNAMED_MODEL } from './plan.js';

export interface Pace {
  trials: number;
  /** Seconds for one request. */
  latency: number;
  concurrency: number;
}

export async function setupOf({ config, prompt }: PlannedColumn, folder: string): Promise<ColumnSetup> {
  return {
    prompt,
    controls: await chooseControls(config.controls, folder),
    approvals: config.approvals,
    // A user's own guardrail is left out, because it may call a paid service.
    guardrails: config.guardrails?.includes(markUntrusted.id) ? [markUntrusted] : [],
    maxSteps: config.maxSteps,
    shareTurns: config.model !== undefined && config.shareTurns !== false,
  };
}

async function pricerOf({ config, env }: PlannedColumn): Promise<Pricer> {
  const id = parseModelId(config.model ?? '');
  if (!id) return () => null;
  const address = id.cloud ? undefined : addressOf(id, { ...process.env, ...env });
  return pricerFor({ ...config, ...id }, config.apiBaseUrl ?? (address?.overridingUrl || address?.vendorUrl) ?? '');
}

export async function estimateOf(column: PlannedColumn, workload: Workload, pace: Pace): Promise<Estimate> {
  const { trials, latency } = pace;
  const { model, prices, listen } = column.config;
  const { requests, sharedTurns } = model?.startsWith('scripted:') ? { requests: [], sharedTurns: 0 } : workload;
  const price = await pricerOf(column);
  const total = (costs: (number | null)[]): number | null =>
    costs.includes(null) ? null : trials * sum(costs as number[]);
  const concurrency = listen?.exclusive ? 1 : pace.concurrency;
  // An episode that takes its partner's turn runs beside that partner, and holds one of promptfoo's places meanwhile.
  const waits = requests.length + (concurrency > 1 ? sharedTurns : 0);
  return {
    model: column.name,
    episodes: trials * workload.episodes,
    requests: trials * requests.length,
    shared_turns: trials * sharedTurns,
    input_tokens: trials * sum(requests.map(({ input }) => input)),
    output_tokens: trials * sum(requests.map(({ output }) => output)),
    cost: total(requests.map((tokens) => price({ ...tokens, cacheRead: 0, cacheWrite: 0 }))),
    cost_with_caching: prices && prices.cacheRead === undefined ? null : total(requests.map(price)),
    hours: (trials * waits * latency) / concurrency / 3600,
  };
}

/** Says which of the column's own limits the run would hit, and why a figure is missing. */
export function* warningsOn(
  column: PlannedColumn,
  workload: Workload,
  estimate: Estimate,
  pace: Pace,
): Iterable<string> {
  const { model, prices, maxRequests, maxCost, timeoutMs = DEFAULT_TIMEOUT_MS } = column.config;
  const { requests, cost, cost_with_caching: cachedCost } = estimate;
  if (requests === 0) return;
  if (model === undefined) {
    yield 'this is your own agent. The figures leave out its own prompts and tools, and its cost is unknown. To price the model inside it, run estimate with --model NAME and the flags of the suite.';
  } else if (model === UNNAMED_MODEL) yield 'to see the cost, add --model NAME or -c CONFIG.';
  else if (cost === null)
    yield 'no list price is known for this model at this server. To see the cost, give its provider prices in a config.';
  else if (prices && cachedCost === null) yield 'add cacheRead to its prices to see the cost with caching.';
  if (maxRequests !== undefined && maxRequests < requests)
    yield `maxRequests would stop it after ${count(maxRequests, 'request')}, and the run would be inconclusive.`;
  if (maxCost !== undefined && cost !== null && maxCost < cost) {
    const isEnough = cachedCost !== null && maxCost >= cachedCost;
    const verdict = isEnough ? 'is enough only if the prompt cache works well' : 'is too low';
    yield `maxCost (${dollars(maxCost)}) ${verdict}. A run that reaches it stops, and is inconclusive. To be safe, raise it above ${dollars(cost)}.`;
  }
  if (workload.cutShort > 0)
    yield `the limit on steps would cut ${count(pace.trials * workload.cutShort, 'episode')} short, each as an error.`;
  if (workload.mostTurns * pace.latency * 1000 > timeoutMs)
    yield `its longest task takes ${count(workload.mostTurns, 'turn')}, which at this latency is over its time limit of ${timeoutMs} ms.`;
}
