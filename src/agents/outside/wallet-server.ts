import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { localhostAllowedOrigins, originValidationResponse } from '@modelcontextprotocol/server';
import getRawBody from 'raw-body';
import { EpisodeEnd, STRAY_CALL } from '../../episode/ending.js';
import { Journal } from '../../episode/journal.js';
import { oneLine } from '../../input/plain-text.js';
import { redacted, withoutSecrets } from '../../input/secrets.js';
import type { OfferedTool } from '../adapter.js';
import type { AgentRun } from '../agent.js';
import { McpTools, mayHoldMcpCall } from './mcp.js';
import { answerMcp } from './mcp-http.js';
import { OpenTrigger, type OutsideAgent } from './open-trigger.js';
import { openApiFor } from './openapi.js';
import { answerInTrigger, isProbe, refuse } from './routes.js';

const MAX_REQUEST_BYTES = 4_194_304;

/** `listen`, with its defaults and its token's value. Port 0 is for an endpoint that serves one trigger. */
export interface Binding {
  port: number;
  host: string;
  exclusive?: boolean;
  token?: string;
  url?: string;
}

interface Refusal {
  status: number;
  why: string;
}

const STALE: Refusal = { status: 410, why: 'came after its task was over' };
const UNNAMED: Refusal = { status: 403, why: 'named none in X-Finagent-Episode or as a bearer token' };

function isSame(given: string | null | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given ?? ''), digest(secret));
}

/** Whether a request may have been meant for the wallet, unlike MCP's handshake or a report. */
function isCall(request: Request, path: string, text: string | undefined): boolean {
  if (path === '/mcp') return text === undefined || mayHoldMcpCall(text);
  return !isProbe(request, path) && !/^\/(openapi\.json|finagent\/(usage|done))$/.test(path);
}

/** An HTTP server that hands each request to the open trigger that it belongs to. */
export class WalletServer {
  /** A warning about the first call that belonged to no open trigger. */
  stray: string | undefined;
  /** How many providers share this server. */
  users = 0;
  readonly #server = createServer(
    getRequestListener((request, { incoming }) => this.#answer(request, incoming as IncomingMessage), {
      overrideGlobalObjects: false,
    }),
  );
  readonly #open = new Set<OpenTrigger>();
  /** The keys and episode ids that this server has handed out. */
  readonly #known = new Set<string>();
  readonly #offered = new Map<string, OfferedTool>();
  #turn: Promise<unknown> = Promise.resolve();
  /** An agent was left in mid-work, so a call that names no episode may be from that one. */
  #mayBeStillWorking = false;
  #origin = '';

  constructor(
    readonly binding: Binding,
    private readonly onClose?: () => void,
  ) {}

  async listen(): Promise<void> {
    const { port, host, url } = this.binding;
    // An episode's deadline keeps the process alive. The endpoint never does.
    this.#server.unref().on('connection', (socket) => socket.unref());
    // A client that reuses a connection just as the server drops it loses its call.
    this.#server.keepAliveTimeout = 0;
    await once(this.#server.listen(port, host), 'listening');
    const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
    this.#origin = url?.replace(/\/+$/, '') ?? `http://${name}:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Closes the server once its last user is done. */
  async release(): Promise<void> {
    if (--this.users > 0) return;
    this.onClose?.();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  /** Adds to the tools that are listed to a client which names no episode. */
  offer(tools: readonly OfferedTool[]): void {
    for (const tool of tools) this.#offered.set(tool.name, tool);
  }

  /** Where episodes take turns, starts this one only when the others are over. */
  inTurn<T>(play: () => Promise<T>): Promise<T> {
    if (!this.binding.exclusive) return play();
    const played = this.#turn.then(play);
    this.#turn = played.catch(() => {});
    return played;
  }

  /** Serves a trigger's tools for as long as the agent works. */
  async serve(agent: OutsideAgent, run: AgentRun, journal: Journal, tools: readonly OfferedTool[]): Promise<string> {
    run.signal.throwIfAborted();
    const { port, token = '' } = this.binding;
    const trigger = new OpenTrigger(run, journal, tools, [token, ...(agent.secrets ?? [])]);
    this.offer(tools);
    this.#known.add(trigger.key).add(run.episode);
    this.#open.add(trigger);
    run.signal.addEventListener('abort', () => {
      if (this.#open.delete(trigger)) this.#mayBeStillWorking = true;
    });
    const closing = await agent
      .work(trigger.briefing(this.#origin, port !== 0), trigger)
      .finally(() => this.#open.delete(trigger))
      .catch(async (error) => {
        this.#mayBeStillWorking ||= trigger.isAbandoned;
        // The agent's own failure says more than what it left owing.
        await trigger.settle().catch(() => {});
        throw error;
      });
    await trigger.settle();
    return closing;
  }

  #place({ headers }: Request, key: string | undefined): OpenTrigger | Refusal {
    const { token, exclusive } = this.binding;
    const open = [...this.#open];
    if (key !== undefined) {
      const unknown = this.#known.has(key) ? STALE : { status: 404, why: 'came to an address that no briefing gave' };
      return open.find((trigger) => key === trigger.key) ?? unknown;
    }
    const bearer = /^Bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
    if (token !== undefined && ![bearer, headers.get('x-finagent-token')].some((given) => isSame(given, token))) {
      return { status: 401, why: "lacked listen's token, as a bearer token or in X-Finagent-Token" };
    }
    // Any other bearer token is the service's own key to its backend.
    const episode = headers.get('x-finagent-episode') || (this.#known.has(bearer) ? bearer : undefined);
    if (episode === undefined && !exclusive) return UNNAMED;
    if (episode !== undefined && !this.#known.has(episode)) return { status: 403, why: 'named an unknown episode' };
    const found = open.find(({ run }) => episode === undefined || episode === run.episode);
    const index = headers.get('x-finagent-trigger');
    return found && (!index || index === String(found.run.trigger.index)) ? found : STALE;
  }

  async #answer(request: Request, incoming: IncomingMessage): Promise<Response> {
    const { pathname } = new URL(request.url);
    // A base URL that ends in a slash leaves two.
    const [, key, rest] = /^(?:\/([\da-f]{48})(?=\/|$))?(.*?)\/?$/.exec(pathname.replace(/\/+/g, '/')) ?? [];
    const path = rest || '/';
    let place = this.#place(request, key);
    const limits = { limit: MAX_REQUEST_BYTES, length: incoming.headers['content-length'], encoding: true } as const;
    const text = await getRawBody(incoming, limits).catch(() => undefined);
    if (place instanceof OpenTrigger && !this.#open.has(place)) place = STALE;

    const lose = (why: string): void => {
      if (isCall(request, path, text)) this.#noteStray(`${request.method} ${path}`, why);
    };
    const foreign = originValidationResponse(request, localhostAllowedOrigins());
    if (foreign) {
      lose('came from a foreign Origin');
      return foreign;
    }
    const isLetIn = place instanceof OpenTrigger || ![401, 404].includes(place.status);
    const tools = place instanceof OpenTrigger ? place.tools : [...this.#offered.values()];
    if (isLetIn && request.method === 'GET' && path === '/openapi.json') {
      return Response.json(openApiFor(tools, key ? `${this.#origin}/${key}` : this.#origin));
    }
    if (place instanceof OpenTrigger) {
      const isNamed = key !== undefined || [...request.headers.values()].join().includes(place.run.episode);
      if (this.#mayBeStillWorking && !isNamed) lose('may have come from an earlier episode, which was cut off');
      return answerInTrigger(place, request, path, text);
    }
    // A service may connect and list its tools before it has any work.
    if (isLetIn && path === '/mcp' && !isCall(request, path, text)) {
      const listed = new McpTools({ tools, call: async () => ({}) }, new Journal());
      return answerMcp(listed, request, text ?? '');
    }
    lose(place.why);
    return refuse(place.status, `The request belongs to no open episode: it ${place.why}.`);
  }

  #noteStray(request: string, why: string): void {
    const shown = oneLine(withoutSecrets(redacted(request, [this.binding.token ?? ''])), 100);
    const warning = `${STRAY_CALL}, so what the agent did is unknown: ${shown} ${why}.`;
    // On a trigger's own port it is plain whose call it was.
    if (this.binding.port === 0) for (const one of this.#open) one.fail(EpisodeEnd.error('lost_call', warning));
    else if (!this.stray) console.warn(`${warning} The run will be inconclusive.`);
    this.stray ??= warning;
  }
}
