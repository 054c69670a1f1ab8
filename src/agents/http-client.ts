import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { rootCertificates } from 'node:tls';
import { createUnzip } from 'node:zlib';
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { InputError } from '../input/problems.js';
import type { Environment } from '../input/secrets.js';

export const MAX_REPLY_BYTES = 1_048_576;
/** Node's timers hold no more. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  signal?: AbortSignal;
}

export interface HttpAnswer {
  status: number;
  /** Only the Retry-After headers. */
  headers: Headers;
  text: string;
  /** Whether the body went on past `MAX_REPLY_BYTES`. */
  isCut: boolean;
}

/** Sends one POST. Redirects are not followed, because that would carry the key to the new host. */
export type HttpClient = (post: Post) => Promise<HttpAnswer>;

function certificatesIn(env: Environment, folder: string): string[] | undefined {
  if (!env.PROMPTFOO_CA_CERT_PATH) return undefined;
  const path = resolve(folder, env.PROMPTFOO_CA_CERT_PATH);
  try {
    // Naming any certificate turns off Node's own.
    const extra = env.NODE_EXTRA_CA_CERTS ? [readFileSync(env.NODE_EXTRA_CA_CERTS, 'utf8')] : [];
    return [...rootCertificates, ...extra, readFileSync(path, 'utf8')];
  } catch (error) {
    throw new InputError(`PROMPTFOO_CA_CERT_PATH  a certificate cannot be read (${(error as Error).message})`);
  }
}

function dispatcherFor({ protocol, hostname }: URL, env: Environment, folder: string): Dispatcher {
  const variable = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const tls = {
    ca: certificatesIn(env, folder),
    // promptfoo checks no certificate unless told to. We check unless told not to.
    ...(/^(1|true|yes)$/i.test(env.PROMPTFOO_INSECURE_SSL ?? '') && { rejectUnauthorized: false }),
  };
  // undici would give up on a reply after five minutes, and the retry would pay for it again.
  const options = { headersTimeout: 0, bodyTimeout: 0, connect: tls };
  const named = variable(`${protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  if (!named || LOOPBACK.test(hostname)) return new Agent(options);
  const proxy = named.includes('://') ? named : `http://${named}`;
  if (!URL.canParse(proxy)) throw new InputError('HTTPS_PROXY, HTTP_PROXY or ALL_PROXY  is not a URL');
  const route = { httpProxy: proxy, httpsProxy: proxy, noProxy: variable('no_proxy') };
  return new EnvHttpProxyAgent({ ...options, ...route, requestTls: tls, proxyTls: tls });
}

async function answerOf({ statusCode, headers: sent, body }: Dispatcher.ResponseData): Promise<HttpAnswer> {
  const waits = Object.entries(sent).filter(([name]) => name.startsWith('retry-after'));
  const headers = new Headers(waits.map(([name, value]): [string, string] => [name, String(value)]));
  const isZipped = /gzip|deflate/.test(String(sent['content-encoding']));
  const chunks: Buffer[] = [];
  let size = 0;
  // The callback can ignore errors, because the loop throws them.
  for await (const chunk of isZipped ? pipeline(body, createUnzip(), () => {}) : body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) break;
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  return { status: statusCode, headers, text, isCut: size > MAX_REPLY_BYTES };
}

/** Makes the client for a model or an agent. It obeys the same proxy, CA and timeout variables as promptfoo. */
export function httpClient(env: Environment, folder: string): HttpClient {
  const timeoutMs = Math.min(Number.parseInt(env.REQUEST_TIMEOUT_MS ?? '', 10), LONGEST_TIMEOUT_MS);
  const dispatchers = new Map<string, Dispatcher>();
  return async ({ url, headers, body, signal }) => {
    const target = new URL(url);
    const dispatcher = dispatchers.get(target.origin) ?? dispatcherFor(target, env, folder);
    dispatchers.set(target.origin, dispatcher);

    signal?.throwIfAborted();
    const own = new AbortController();
    const abort = (): void => own.abort(signal?.reason);
    const late = (): void => own.abort(new Error(`nothing within the ${timeoutMs} ms of REQUEST_TIMEOUT_MS`));
    const timer = timeoutMs > 0 ? setTimeout(late, timeoutMs) : undefined;
    signal?.addEventListener('abort', abort);
    try {
      return await answerOf(await request(target, { method: 'POST', headers, body, dispatcher, signal: own.signal }));
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  };
}

/** Why no answer came, and what to try. */
export function connectionProblem(error: unknown): string {
  const { message, code, cause } = Object(error) as NodeJS.ErrnoException;
  if (cause instanceof Error) return connectionProblem(cause);
  const isUntrusted = /CERT|SIGNATURE/.test(String(code)) && /self.signed|unable to/i.test(message);
  const problem = message || code || 'the connection failed';
  return isUntrusted ? `${problem}: name your company's CA file in PROMPTFOO_CA_CERT_PATH` : problem;
}
