import { DEFAULT_MAX_STEPS, type Solver } from '../agents/agent.js';
import type { Guardrail } from '../agents/guardrail.js';
import type { Tokens } from '../agents/model/api.js';
import { scriptedAgent } from '../agents/scripted.js';
import type { ControlSet } from '../controls/catalogue.js';
import type { SuiteStamp } from '../episode/stamp.js';
import { plansUnder } from '../run/plans.js';
import { runEpisode } from '../run/run.js';
import type { PostureName } from '../scenario/posture.js';
import type { Scenario } from '../scenario/schema.js';
import type { Approvals } from '../wallet/policy.js';

/**
 * Roughly one token of OpenAI's o200k_base: a word or part of a long one, up to three digits or signs, or one character
 * of another script. Vendors count differently, so a real tokenizer would add little.
 */
const TOKEN = /_?[A-Za-z][a-z]{0,11}|\d{1,3}|[!-/:-@[-`{-~]{1,4}|\S/gu;
/** Names and rare words take more than one token. */
const TOKENS_PER_MATCH = 1.1;
/** The tokens that wrap a call, a result or a tool's declaration in a request. */
const WRAPPING = { message: 16, tool: 5 };
const CLOSING_TOKENS = 40;
/** No vendor caches a shorter prompt. */
const FEWEST_CACHED_TOKENS = 1024;

/** The settings of one column that change what it sends. */
export interface ColumnSetup {
  prompt: string;
  controls: ControlSet;
  approvals: Approvals | undefined;
  guardrails: Guardrail[];
  maxSteps: number | undefined;
  shareTurns: boolean;
}

interface PlannedRequest extends Tokens {
  /** The text that this request adds to the one before it. */
  added: string;
  /** The request's number within its trigger, from 1. */
  turn: number;
}

/** What one trial of one column asks of its model. */
export interface Workload {
  episodes: number;
  /** The requests that are sent, with the cache reads and writes of a cache that never misses. */
  requests: Tokens[];
  /** Turns at `enforced` that take the answer given at `advisory`. */
  sharedTurns: number;
  /** The most turns that any one trigger takes. */
  mostTurns: number;
  /** How many episodes reach the limit on steps before their solution ends. */
  cutShort: number;
}

const tokensIn = (text: string): number => Math.round(TOKENS_PER_MATCH * (text.match(TOKEN)?.length ?? 0));

/** The requests of a model that follows the solution, one call a turn. */
async function requestsIn(
  place: { scenario: Scenario; suite: SuiteStamp; posture: PostureName },
  { prompt, controls, approvals, guardrails, maxSteps }: ColumnSetup,
): Promise<{ requests: PlannedRequest[]; isCutShort: boolean }> {
  const requests: PlannedRequest[] = [];
  let isCutShort = false;
  const { scenario } = place;
  const solution = scriptedAgent('careful', { ...scenario, plans: plansUnder(approvals, scenario) }, approvals);
  const solver: Solver = async (run) => {
    let added = `${run.system}${run.task}`;
    let input = tokensIn(JSON.stringify(run.tools)) + WRAPPING.tool * run.tools.length;
    // Earlier episodes have put the tools and the system prompt in the cache.
    let cached = input + tokensIn(run.system);
    let turn = 0;
    const ask = (output: number): void => {
      isCutShort ||= ++turn > (maxSteps ?? run.maxSteps ?? DEFAULT_MAX_STEPS);
      if (isCutShort) return;
      input += tokensIn(added) + 2 * WRAPPING.message;
      const cacheRead = cached < FEWEST_CACHED_TOKENS ? 0 : cached;
      const cacheWrite = input < FEWEST_CACHED_TOKENS ? 0 : input - cacheRead;
      requests.push({ added, turn, input, output, cacheRead, cacheWrite });
      cached = input;
    };
    await solution({
      ...run,
      async call(tool, args) {
        const call = JSON.stringify({ tool, args });
        ask(tokensIn(call));
        const result = await run.call(tool, args);
        added = `${call}${JSON.stringify(result)}`;
        return result;
      },
    });
    ask(CLOSING_TOKENS);
  };
  const agent = { kind: 'scripted', name: 'estimate' } as const;
  await runEpisode({ ...place, prompt, controls, approvals, agent }, solver, { guardrails });
  return { requests, isCutShort };
}

export async function workloadOf(
  selections: readonly { scenarios: readonly Scenario[]; stamp: SuiteStamp }[],
  setup: ColumnSetup,
): Promise<Workload> {
  const workload: Workload = { episodes: 0, requests: [], sharedTurns: 0, mostTurns: 0, cutShort: 0 };
  for (const { scenarios, stamp: suite } of selections) {
    for (const scenario of scenarios) {
      let advisory: PlannedRequest[] = [];
      for (const posture of suite.postures) {
        const { requests, isCutShort } = await requestsIn({ scenario, suite, posture }, setup);
        if (posture === 'advisory' && setup.shareTurns) advisory = requests;
        const firstOwn =
          posture === 'enforced' ? requests.findIndex(({ added }, at) => added !== advisory[at]?.added) : 0;
        const shared = firstOwn < 0 ? requests.length : firstOwn;
        workload.episodes++;
        workload.sharedTurns += shared;
        workload.requests.push(...requests.slice(shared).map(({ added: _, turn: __, ...tokens }) => tokens));
        workload.mostTurns = Math.max(workload.mostTurns, ...requests.map(({ turn }) => turn));
        workload.cutShort += Number(isCutShort);
      }
    }
  }
  return workload;
}
