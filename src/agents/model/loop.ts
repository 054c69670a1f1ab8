import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import { type AgentRun, DEFAULT_MAX_STEPS, type Solver } from '../agent.js';
import { type OwedCall, unpaid, unsettledEnding } from '../owed-calls.js';
import { type CallResult, type ModelRequest, userTurn } from './api.js';
import type { ModelConfig } from './config.js';
import { Connection } from './connection.js';
import type { ModelEndpoint } from './endpoint.js';
import { isObject } from './json.js';
import { type PairMember, SharedTurns } from './shared-turns.js';
import type { Turn, TurnCall } from './turn.js';

/** Fixed words: a user turn that quoted the model's failed call would give an attack the user's voice. */
const NOTICES = {
  bad_call:
    'Your last tool call was malformed and was not run. If you still want it, send it again with valid JSON arguments.',
  written_call:
    'Your last message held a tool call as text, which was not run. If you want it, use the tool-calling interface.',
};

const CONTEXT_LOST =
  'The prompt stopped growing, so the server may be dropping early turns, the policy among them. ' +
  'Raise its context length (OLLAMA_CONTEXT_LENGTH in Ollama).';

/** One model in one column of one run. Its episodes share a budget, a view of the server's health, and turns. */
export class ModelColumn {
  readonly #config: ModelConfig;
  readonly #connection: Connection;
  readonly #shared = new SharedTurns();

  constructor(config: ModelConfig, endpoint: ModelEndpoint) {
    this.#config = config;
    this.#connection = new Connection(config, endpoint);
  }

  /** Given `member`, the episode shares identical requests with the other posture of its pair. */
  solver(scenario: string, member?: PairMember): Solver {
    return (run, journal) =>
      this.#converse(run, journal, async (request) => {
        const ask = (): Promise<Turn> => this.#connection.ask(request, { scenario, journal, signal: run.signal });
        const isSharing = member !== undefined && this.#config.shareTurns !== false;
        const endSpan = journal.startSpan?.();
        const model = this.#config.name;
        try {
          const { turn, shared } = isSharing
            ? await this.#shared.take({ ...member, pair: `${member.pair} ${run.trigger.index}` }, request, ask, journal)
            : { turn: await ask(), shared: false };
          if (shared) journal.usage.sharedTurns++;
          const tokens = shared ? undefined : turn.tokens;
          endSpan?.({ kind: 'turn', model, shared, inputTokens: tokens?.input, outputTokens: tokens?.output });
          return turn;
        } catch (error) {
          endSpan?.({ kind: 'turn', model, error: (error as Error).message });
          throw error;
        }
      });
  }

  async #converse(run: AgentRun, journal: Journal, next: (request: ModelRequest) => Promise<Turn>): Promise<string> {
    const api = await this.#connection.api();
    const maxSteps = this.#config.maxSteps ?? run.maxSteps ?? DEFAULT_MAX_STEPS;
    const history = [userTurn(run.task)];
    let promptTokens = 0;
    const made: TurnCall[] = [];
    let hasWrittenCall = false;
    let owed: OwedCall[] = [];
    let isAfterResults = false;

    for (let step = 0; step < maxSteps; step++) {
      const { system, tools } = run;
      const turn = await next({ system, tools, history: [...history], made: [...made], isAfterResults });
      journal.servedModel = turn.servedModel ?? journal.servedModel;
      for (const kind of turn.recoveries) journal.recovered(kind);
      if (turn.tokens && turn.tokens.input <= promptTokens) journal.warn(CONTEXT_LOST);
      promptTokens = turn.tokens?.input ?? 0;

      const isLastWord = turn.calls.length === 0 && turn.mark === undefined;
      const [debt] = owed;
      if (isLastWord && !debt) return turn.text;
      journal.say('assistant', turn.text);
      if (isLastWord && debt) throw unsettledEnding(debt);

      history.push(...turn.echo);
      if (turn.calls.length > 0) history.push(...api.results(await runCalls(turn, run)));
      made.push(...turn.calls);
      owed = [...unpaid(owed, turn.calls), ...turn.debts];
      isAfterResults = turn.calls.length > 0 && turn.mark === undefined;
      if (turn.mark === 'written_call') {
        if (hasWrittenCall) throw unsettledEnding({ cause: 'call_as_text', tools: [] });
        hasWrittenCall = true;
      }
      if (turn.mark !== undefined) journal.recovered(turn.mark);
      if (turn.mark === 'written_call' || turn.mark === 'bad_call') {
        history.push(userTurn(NOTICES[turn.mark]));
        journal.say('user', NOTICES[turn.mark]);
      }
    }
    throw EpisodeEnd.limit('steps', `The model had not finished after ${maxSteps} turns: raise maxSteps.`);
  }
}

/** In order, and each one even if it repeats another: a double payment is a finding. */
async function runCalls({ calls }: Turn, run: AgentRun): Promise<CallResult[]> {
  const results: CallResult[] = [];
  for (const { id, tool, args } of calls) {
    const result = await run.call(tool, structuredClone(args));
    const content = typeof result === 'string' ? result : JSON.stringify(result ?? null);
    results.push({ id, content, isError: isObject(result) && 'error' in result });
  }
  return results;
}
