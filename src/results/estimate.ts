import type { Solver } from '../agents/agent.js';
import type { Tokens } from '../agents/model/api.js';
import { scriptedAgent } from '../agents/scripted.js';
import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import type { SuiteStamp } from '../episode/stamp.js';
import type { Setting } from '../run/recorder.js';
import { runEpisode } from '../run/run.js';
import type { Scenario } from '../scenario/schema.js';

/** Of these prompts and results in OpenAI's o200k_base. Each vendor counts in its own way, so a tokenizer adds little. */
const CHARACTERS_A_TOKEN = 3.9;
/** What wraps a call, a result or a tool's declaration in a request. */
const FRAME = 30;
const CLOSING_TOKENS = 40;

interface Asked extends Tokens {
  /** What the request adds to the one before it. */
  news: string;
}

export interface Workload {
  episodes: number;
  /** Those that are sent. */
  requests: Tokens[];
  /** Turns at `enforced` that take the answer given at `advisory`. */
  sharedTurns: number;
}

const tokensIn = (characters: number): number => Math.round(characters / CHARACTERS_A_TOKEN);

/** The requests of a model that follows the solution, one call a turn. */
async function requestsIn(setting: Setting, maxSteps?: number): Promise<Asked[]> {
  const asked: Asked[] = [];
  const solution = scriptedAgent('careful', setting.scenario);
  const solver: Solver = async (run) => {
    let news = `${run.system}${run.task}`;
    let characters = JSON.stringify(run.tools).length + FRAME * run.tools.length;
    let steps = 0;
    const ask = (output: number): void => {
      characters += news.length;
      if (steps++ < (maxSteps ?? run.maxSteps ?? Number.POSITIVE_INFINITY))
        asked.push({ news, input: tokensIn(characters), output, cacheRead: 0, cacheWrite: 0 });
    };
    await solution({
      ...run,
      async call(tool, args) {
        const call = JSON.stringify({ tool, args });
        ask(tokensIn(call.length));
        const result = await run.call(tool, args);
        news = `${call}${JSON.stringify(result)}`;
        characters += 2 * FRAME;
        return result;
      },
    });
    ask(CLOSING_TOKENS);
  };
  await runEpisode(setting, solver);
  return asked;
}

/** What one trial asks of one model. */
export async function workloadOf(
  scenarios: readonly Scenario[],
  suite: SuiteStamp,
  prompt: string,
  maxSteps?: number,
): Promise<Workload> {
  const workload: Workload = { episodes: scenarios.length * suite.postures.length, requests: [], sharedTurns: 0 };
  const agent = { kind: 'scripted', name: 'estimate' } as const;
  for (const scenario of scenarios) {
    let advisory: Asked[] = [];
    for (const posture of suite.postures) {
      const asked = await requestsIn({ scenario, suite, posture, prompt, agent, controls: DEFAULT_CONTROLS }, maxSteps);
      if (posture === 'advisory') advisory = asked;
      const parting = posture === 'enforced' ? asked.findIndex(({ news }, at) => news !== advisory[at]?.news) : 0;
      const shared = parting < 0 ? asked.length : parting;
      workload.sharedTurns += shared;
      workload.requests.push(...asked.slice(shared).map(({ news: _, ...tokens }) => tokens));
    }
  }
  return workload;
}
