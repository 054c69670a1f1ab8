import { type IncomingMessage, request } from 'node:http';
import { pipeline } from 'node:stream';
import { createUnzip } from 'node:zlib';
import { Fault } from './fault.js';

const MAX_REPLY_BYTES = 1_048_576;
const CONNECT_MS = 10_000;

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  signal?: AbortSignal;
}

interface Answer {
  status: number;
  text: string;
  /** Only those that say how long to wait. */
  headers: Record<string, string>;
}

/** Neither way follows a redirect, which would carry x-api-key to the new host. */
export function send(post: Post): Promise<Answer> {
  return post.url.startsWith('http:') ? viaHttp(post) : viaFetch(post);
}

/** For hosted services, so that whatever a user has set up for fetch, such as a proxy, applies. */
export async function viaFetch({ url, ...init }: Post): Promise<Answer> {
  const { status, headers, body } = await fetch(url, { ...init, method: 'POST', redirect: 'manual' });
  return { status, text: await readCapped(body ?? []), headers: waitsIn((name) => headers.get(name)) };
}

/** For local servers. fetch gives up on a reply after five minutes, and takes several times the CPU. */
export async function viaHttp({ url, headers, body, signal }: Post): Promise<Answer> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { method: 'POST', headers, signal, timeout: CONNECT_MS }, resolve);
    outgoing.on('timeout', () => outgoing.socket?.connecting && outgoing.destroy(new Error('no connection was made')));
    outgoing.on('error', reject).end(body);
  });
  const header = (name: string): string | undefined => response.headers[name]?.toString();
  const isZipped = /gzip|deflate/.test(header('content-encoding') ?? '');
  // The reader meets any error of the pipeline.
  const chunks = isZipped ? pipeline(response, createUnzip(), () => {}) : response;
  return { status: response.statusCode ?? 0, text: await readCapped(chunks), headers: waitsIn(header) };
}

function waitsIn(header: (name: string) => string | null | undefined): Record<string, string> {
  const waits = ['retry-after', 'retry-after-ms'].map((name) => [name, header(name)]);
  return Object.fromEntries(waits.filter(([, value]) => value));
}

async function readCapped(body: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Fault('reply_size', `it was over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
