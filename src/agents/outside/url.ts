import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { EpisodeEnd } from '../../episode/ending.js';
import type { Solver } from '../agent.js';
import { openEndpoint } from './mcp.js';

const KEPT_CHARACTERS = 20_000;

/** Not fetch, which gives up on any answer that takes over five minutes. */
async function post(url: string, body: unknown, signal: AbortSignal): Promise<{ status: number; text: string }> {
  const client = url.startsWith('https:') ? https : http;
  const request = client.request(url, { method: 'POST', headers: { 'content-type': 'application/json' }, signal });
  const [response]: IncomingMessage[] = await once(request.end(JSON.stringify(body)), 'response');
  request.on('error', () => {});
  let text = '';
  for await (const chunk of response?.setEncoding('utf8') ?? []) text = (text + chunk).slice(0, KEPT_CHARACTERS);
  return { status: response?.statusCode ?? 0, text };
}

/** An agent behind a URL, which answers the POST once it has finished the task. */
export function urlAgent(url: string): Solver {
  return async (run) => {
    const briefing = await openEndpoint(run);
    const { status, text } = await post(url, briefing, run.signal).catch((error: NodeJS.ErrnoException) => {
      throw EpisodeEnd.error('unreachable', `No answer came from ${new URL(url).origin} (${error.code}). Check url.`);
    });
    if (status === 202) {
      throw EpisodeEnd.error('crashed', 'The agent answered HTTP 202. It must answer only once it has finished.');
    }
    if (status >= 200 && status < 300) return text;
    throw EpisodeEnd.error('crashed', `The agent answered HTTP ${status}: ${text.slice(0, 2000)}`);
  };
}
