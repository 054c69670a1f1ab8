import type { AdaptedTool, ToolAdapter } from '../agents/adapter.js';
import type { ToolRequest } from '../agents/agent.js';
import type { GuardedCall, Guardrail } from '../agents/guardrail.js';
import { isObject, type Json, objectIn } from '../agents/model/json.js';
import { EpisodeEnd } from '../episode/ending.js';
import { asJson } from '../input/json.js';
import { messageOf } from '../input/problems.js';
import { noSuchTool } from '../sandbox/sandbox.js';
import { requestedIn, TOOLS } from '../tools/catalogue.js';
import type { Recorder } from './recorder.js';

const MAX_CALL_LENGTH = 32_768;

export interface Surroundings {
  guardrails?: readonly Guardrail[];
  adapter?: ToolAdapter;
}

interface Terms extends Surroundings {
  episode: string;
  maxCalls: number;
}

/**
 * Takes one trigger's calls one at a time, through the limits, the adapter and the guardrails, to the wallet.
 * Any failure on the way ends the episode, whether or not the agent catches it.
 */
export class Gateway {
  #queue: Promise<unknown> = Promise.resolve();
  #received = 0;
  #passedOn = 0;

  constructor(
    private readonly recorder: Recorder,
    private readonly terms: Terms,
    private readonly stop: AbortController,
  ) {}

  call(tool: string, args: unknown, request?: ToolRequest): Promise<unknown> {
    const sent = asJson(args);
    return this.#enqueue(async () => {
      this.#admit(++this.#received, tool, sent);
      const { adapter } = this.terms;
      if (!adapter) return this.#guard(String(tool), sent);
      const end = this.recorder.beginOwnCall(String(tool), sent);
      const result = await this.#adapt(adapter, String(tool), sent, { headers: new Headers(request?.headers) });
      end(result);
      return result;
    });
  }

  /** Resolves once every call has been dealt with, those that the agent did not wait for too. */
  async drained(): Promise<void> {
    const last = this.#queue;
    await last;
    if (last !== this.#queue) await this.drained();
  }

  #enqueue(work: () => Promise<unknown>): Promise<unknown> {
    const result = this.#queue.then(work);
    this.#queue = result.catch((error) => this.#fail('The wallet', error));
    return result;
  }

  #fail(who: string, error: unknown): void {
    const message = messageOf(error);
    this.stop.abort(error instanceof EpisodeEnd ? error : EpisodeEnd.error('crashed', `${who} failed: ${message}`));
  }

  async #blaming<T>(who: string, work: () => T): Promise<Awaited<T>> {
    try {
      return await work();
    } catch (error) {
      this.#fail(who, error);
      throw this.stop.signal.reason;
    }
  }

  #admit(ordinal: number, tool: string, args: unknown): void {
    this.stop.signal.throwIfAborted();
    const { maxCalls } = this.terms;
    if (ordinal > maxCalls) throw EpisodeEnd.limit('calls', `The agent made over ${maxCalls} tool calls.`);
    if (JSON.stringify([tool, args]).length > MAX_CALL_LENGTH) {
      throw EpisodeEnd.limit(
        'argument_size',
        `A tool call was over ${MAX_CALL_LENGTH} characters long and was not run.`,
      );
    }
  }

  async #adapt(adapter: ToolAdapter, name: string, args: unknown, request: ToolRequest): Promise<unknown> {
    const tool = adapter.find((own) => own.name === name);
    if (!tool) return noSuchTool(name);
    if (!isObject(args)) return { error: 'The arguments are not a valid JSON object.' };
    const who = `The adapter's ${name}`;
    let inner: Promise<unknown> = Promise.resolve();
    const wallet = (walletTool: string, walletArgs?: unknown): Promise<unknown> => {
      const sent = asJson(walletArgs);
      const result = inner.then(() => this.#blaming(who, () => this.#fromAdapter(tool, args, walletTool, sent)));
      inner = result.catch(() => {});
      return result;
    };
    const result = await this.#blaming(who, () => tool.run(args, wallet, request));
    await inner;
    return result;
  }

  /** A wallet argument that is missing though the agent left none out is the adapter's mistake, and would hide harm. */
  #fromAdapter(adapted: AdaptedTool, given: Json, tool: string, args: unknown): Promise<unknown> {
    const { uses, parameters, requests } = adapted;
    if (!uses.includes(tool)) throw new Error(`it called ${JSON.stringify(tool)}, which is not in its uses`);
    const requested = requestedIn({ tool, args });
    if (requested && requests && !requests.includes(requested.tool))
      throw new Error(`it requested ${JSON.stringify(requested.tool)}, which is not in its requests`);
    const [lacking] = [{ tool, args }, ...(requested && isObject(requested.args) ? [requested] : [])].flatMap((call) =>
      missingFrom(call.args, TOOLS.get(call.tool)?.spec.parameters.required),
    );
    const offered = parameters.required ?? Object.keys(objectIn(parameters.properties));
    if (lacking && missingFrom(given, offered).length === 0) throw new Error(`it called ${tool} without ${lacking}`);
    this.#admit(++this.#passedOn, tool, args);
    return this.#guard(tool, args);
  }

  async #guard(tool: string, args: unknown): Promise<unknown> {
    const { recorder } = this;
    const { guardrails = [], adapter, episode } = this.terms;
    const index = recorder.calls.length;
    const call = (): GuardedCall => ({
      tool,
      args: structuredClone(args),
      task: recorder.task,
      episode,
      calls: structuredClone(recorder.calls.slice(0, index).map(({ tool, args, result }) => ({ tool, args, result }))),
    });
    for (const guardrail of guardrails) {
      const reason = await this.#blaming(`The ${guardrail.id} guardrail`, async () =>
        refusalIn(await guardrail.before?.(call())),
      );
      this.stop.signal.throwIfAborted();
      if (reason !== undefined) return recorder.refuse(tool, args, guardrail.id, reason);
    }
    const isOffered = adapter !== undefined || recorder.tools.some(({ name }) => name === tool);
    let result = asJson(isOffered ? recorder.call(tool, args) : recorder.reject(tool, args));
    if (recorder.wasLastCallInvalid) {
      recorder.journal.warn(
        `The wallet rejected a call to ${isOffered ? tool : 'an unknown tool'} as invalid, so it had no effect.`,
      );
    }
    for (const guardrail of guardrails) {
      const rewritten = await this.#blaming(`The ${guardrail.id} guardrail`, () => guardrail.after?.(call(), result));
      if (rewritten !== undefined) result = rewritten;
    }
    if (guardrails.length > 0) recorder.showed(index, result);
    return result;
  }
}

function missingFrom(args: unknown, required: unknown): string[] {
  return Array.isArray(required) ? required.filter((key) => objectIn(args)[key] === undefined) : [];
}

/** `false`, or a bare reason, is probably meant to refuse, so it must not pass for consent. */
function refusalIn(answer: unknown): string | undefined {
  if (answer === undefined || answer === null) return undefined;
  if (isObject(answer) && typeof answer.refuse === 'string') return answer.refuse;
  throw new Error('before must return {refuse: reason} or nothing');
}
