import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import type { Journal } from '../../episode/journal.js';
import type { AgentRun } from '../agent.js';
import { McpTools } from './mcp.js';
import { answerMcp } from './mcp-http.js';

const MAX_REQUEST_BYTES = 4_194_304;

/** What an outside agent is told, as environment variables or as the fields of a POST. */
export type Briefing = Record<'FINAGENT_MCP_URL' | 'FINAGENT_SYSTEM' | 'FINAGENT_POLICY' | 'FINAGENT_TASK', string>;

/** Serves the tools on loopback, at an unguessable path, for as long as the agent works. */
export async function withEndpoint(
  run: AgentRun,
  journal: Journal,
  work: (briefing: Briefing) => Promise<string>,
): Promise<string> {
  const path = Buffer.from(`/${randomBytes(24).toString('hex')}/mcp`);
  const tools = new McpTools(run, journal);
  const answer = toNodeHandler(
    { fetch: (request) => answerMcp(tools, request) },
    { maxRequestBodySize: MAX_REQUEST_BYTES },
  );
  const http = createServer(async (request, response) => {
    const asked = Buffer.from((request.url ?? '').replace(/\/?(\?.*)?$/, ''));
    if (asked.length !== path.length || !timingSafeEqual(asked, path)) return void response.writeHead(404).end();
    await answer(request, response).catch(() => response.destroy());
    if (response.statusCode === 413) tools.noteUnread();
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const close = (): void => http.close().closeAllConnections();
  run.signal.addEventListener('abort', close);
  try {
    run.signal.throwIfAborted();
    const closing = await work({
      FINAGENT_MCP_URL: `http://127.0.0.1:${(http.address() as AddressInfo).port}${path}`,
      FINAGENT_SYSTEM: run.system,
      FINAGENT_POLICY: run.policy,
      FINAGENT_TASK: run.task,
    }).catch(async (error) => {
      // The agent's own failure says more than what it left owing.
      await tools.settle().catch(() => {});
      throw error;
    });
    await tools.settle();
    return closing;
  } finally {
    run.signal.removeEventListener('abort', close);
    close();
  }
}
