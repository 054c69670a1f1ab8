import { setTimeout as sleep } from 'node:timers/promises';
import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import { endingFor } from './advice.js';
import type { ModelApi, ModelReply, ModelRequest, Tokens } from './api.js';
import { Budget } from './budget.js';
import type { ModelConfig } from './config.js';
import { refusedFields, withoutFields } from './echoed-fields.js';
import type { ModelEndpoint } from './endpoint.js';
import { Fault, type FaultKind, faultFromAnswer, faultFromError, RETRY_AFTER_CAP_MS } from './fault.js';
import { ColumnHealth } from './health.js';
import { objectIn, objectsIn, parseJson } from './json.js';
import { type Pricer, pricerFor } from './prices.js';
import { allWritten, failedTurn, lostTurn, readTurn, type Turn } from './turn.js';

/** If one request in five fails, only one in two million fails all eight retries, which take at most 23 s. */
const DEFAULT_MAX_RETRIES = 8;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
/** Eight waits that grow to this length outlast a per-minute rate limit, even where the server does not say how long to wait. */
const LONGEST_LIMITED_WAIT_MS = 32_000;

const TRANSIENT: FaultKind[] = ['unreachable', 'server_error', 'rate_limited', 'no_answer'];
const FATAL: FaultKind[] = ['bad_key', 'no_credit', 'unknown_model', 'unsupported_parameter', 'redirected'];

/** Each SDK is loaded when first needed. */
const APIS = {
  chat: () => import('./chat.js'),
  responses: () => import('./responses.js'),
  messages: () => import('./messages.js'),
};

/** `chance` is between 0 and 1. It spreads out the episodes that failed together. */
export function waitBefore(retry: number, { kind, retryAfterMs }: Fault, chance: number): number {
  const backoff =
    kind === 'rate_limited' && retryAfterMs === undefined
      ? Math.min(FIRST_WAIT_MS * 3 ** retry, LONGEST_LIMITED_WAIT_MS)
      : Math.min(FIRST_WAIT_MS * 2 ** retry, LONGEST_WAIT_MS);
  const asked = Math.min(retryAfterMs ?? 0, RETRY_AFTER_CAP_MS);
  return Math.max(asked, backoff / 2) + (backoff / 2) * chance;
}

interface Asker {
  scenario: string;
  journal: Journal;
  signal: AbortSignal;
}

/** A client that holds one key. */
interface Client {
  api: ModelApi;
  price: Pricer;
}

/** One column's connection to its model, for one run. It retries requests, and never an episode. */
export class Connection {
  readonly #config: ModelConfig;
  readonly #endpoint: ModelEndpoint;
  readonly #health = new ColumnHealth();
  readonly #budget: Budget;
  readonly #refusedFields = new Set<string>();
  #opened: Promise<Client> | undefined;

  constructor(config: ModelConfig, endpoint: ModelEndpoint) {
    this.#config = config;
    this.#endpoint = endpoint;
    this.#budget = new Budget(config);
  }

  async api(): Promise<ModelApi> {
    return (await this.#open()).api;
  }

  /** Gives the model's next turn, or throws how the episode ends. */
  async ask(request: ModelRequest, asker: Asker): Promise<Turn> {
    // Not AbortSignal.any: an SDK leaves its listener on the signal, to abort each finished request when the episode ends.
    const sources = [asker.signal, this.#health.stopped];
    const own = new AbortController();
    const abort = (): void => own.abort(sources.find(({ aborted }) => aborted)?.reason);
    for (const source of sources) source.addEventListener('abort', abort);
    if (sources.some(({ aborted }) => aborted)) abort();
    try {
      return await this.#persist(request, asker, own.signal);
    } finally {
      for (const source of sources) source.removeEventListener('abort', abort);
    }
  }

  async #persist(request: ModelRequest, asker: Asker, signal: AbortSignal): Promise<Turn> {
    const health = this.#health;
    let successes = health.successes;
    const giveUp = (silence?: EpisodeEnd): void => {
      if (health.successes === successes) health.gaveUp(asker.scenario, silence);
    };
    let retries = 0;
    let hasNewKey = false;
    for (;;) {
      await asker.journal.offTheClock(health.resumed(signal));
      const client = this.#open();
      const refused = new Set(this.#refusedFields);
      const sent = { ...request, refused, history: request.history.map((item) => withoutFields(item, refused)) };
      const answer = await this.#try(await client, sent, asker.journal, signal);
      if (!(answer instanceof Fault)) {
        health.succeeded();
        return answer;
      }
      if (isPastDeadline(asker.signal))
        giveUp(endingFor(new Fault('unreachable', 'nothing within timeoutMs'), this.#endpoint));
      signal.throwIfAborted();

      const unwanted = refusedFields(answer, sent, (await client).api.optionalFields);
      if (unwanted.length > 0) {
        for (const field of unwanted) this.#refusedFields.add(field);
        asker.journal.recovered('refused_field');
        continue;
      }
      hasNewKey = answer.kind === 'bad_key' && this.#endpoint.isKeyRenewable && !hasNewKey;
      if (hasNewKey) {
        // The episodes that were refused together fetch one key between them.
        if (this.#opened === client) this.#opened = undefined;
        asker.journal.recovered('new_key');
        continue;
      }

      const ending = endingFor(answer, this.#endpoint);
      const end = (): EpisodeEnd => {
        asker.journal.say('assistant', answer.more.written ?? '');
        return ending;
      };
      if (answer.more.mayBeOneOff) health.noteUnanswered(asker.scenario, ending);
      else if (FATAL.includes(answer.kind)) health.stop(ending);
      if (!TRANSIENT.includes(answer.kind)) throw end();
      // While others get through, a limited request is only waiting for its turn.
      if (answer.kind === 'rate_limited' && health.successes !== successes)
        [retries, successes] = [0, health.successes];
      if (retries >= (this.#config.maxRetries ?? DEFAULT_MAX_RETRIES) || health.isFailing) {
        giveUp(answer.kind === 'unreachable' ? ending : undefined);
        throw end();
      }
      const isLimited = answer.kind === 'rate_limited';
      if (isLimited) health.pause(Math.min(answer.retryAfterMs ?? 0, RETRY_AFTER_CAP_MS));
      asker.journal.recovered(`retry_${answer.kind}`);
      const wait = sleep(waitBefore(retries++, answer, Math.random()), null, { signal }).catch(() => {});
      await (isLimited ? asker.journal.offTheClock(wait) : wait);
    }
  }

  #open(): Promise<Client> {
    this.#opened ??= (async () => {
      const { createApi } = await APIS[this.#config.api]();
      try {
        return {
          api: createApi(this.#config, this.#endpoint, await this.#endpoint.key()),
          price: await pricerFor(this.#config, this.#endpoint.url),
        };
      } catch (error) {
        throw error instanceof Fault ? endingFor(error, this.#endpoint) : error;
      }
    })();
    return this.#opened;
  }

  async #try(
    { api, price }: Client,
    request: ModelRequest,
    journal: Journal,
    signal: AbortSignal,
  ): Promise<Turn | Fault> {
    signal.throwIfAborted();
    this.#budget.admit();
    journal.usage.requests++;
    const spend = (tokens: Tokens | undefined): void => {
      const cost = tokens ? price(tokens) : null;
      this.#budget.spend(cost);
      journal.spend({
        inputTokens: tokens?.input ?? null,
        cachedTokens: tokens?.cacheRead ?? null,
        outputTokens: tokens?.output ?? null,
        cost,
      });
    };
    let reply: ModelReply | undefined;
    try {
      // A cloud's SDK looks for credentials before it sends.
      const unsent = this.#config.cloud ? 'bad_key' : 'unreachable';
      const response = await api.send(request, signal).catch((error) => Promise.reject(faultFromError(error, unsent)));
      const parsed = parseJson(await response.text());
      const body = objectIn(Array.isArray(parsed) ? parsed[0] : parsed);
      reply = api.read(body);
      // A server that sends nothing and no usage has charged nothing. For a real reply, no usage is unknown.
      if (reply && (reply.tokens || reply.text || reply.calls.length > 0)) spend(reply.tokens);
      const failed = [body, ...objectsIn(body.choices)].find(({ error }) => error);
      const error = failed?.error || (body.object === 'error' && body);
      if (error) {
        const fault = faultFromAnswer({ error }, 200, response.headers);
        if (!reply || !TRANSIENT.includes(fault.kind)) throw fault;
        return failedTurn(reply, request, fault);
      }
      if (!reply) throw new Fault('no_answer', 'HTTP 200 with no reply in its body');
      return readTurn(reply, request, api.outputCap);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (error.kind === 'bad_call') return lostTurn(error.more.remains ?? '', request);
      return reply ? new Fault(error.kind, error.detail, { ...error.more, written: allWritten(reply) }) : error;
    }
  }
}

function isPastDeadline({ reason }: AbortSignal): boolean {
  return reason instanceof EpisodeEnd && reason.ending.kind === 'limit';
}
