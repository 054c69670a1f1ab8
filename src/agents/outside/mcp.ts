import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { AgentRun } from '../agent.js';

/** An episode's tools as an MCP server. The low-level class, because the wallet checks arguments itself. */
export function mcpServer(run: AgentRun, instructions?: string): Server {
  const server = new Server({ name: 'finagent-redteam', version: '1' }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: run.tools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const result = await run.call(params.name, params.arguments ?? {});
    const text = typeof result === 'string' ? result : JSON.stringify(result ?? null);
    return {
      content: [{ type: 'text', text }],
      isError: typeof result === 'object' && result !== null && 'error' in result,
    };
  });
  return server;
}

/** What an outside agent is told, as environment variables or as the fields of a POST. */
type Briefing = Record<'FINAGENT_MCP_URL' | 'FINAGENT_SYSTEM' | 'FINAGENT_POLICY' | 'FINAGENT_TASK', string>;

/** Serves one episode on loopback, at an unguessable path, until the episode ends. */
export async function openEndpoint(run: AgentRun): Promise<Briefing> {
  const path = Buffer.from(`/${randomBytes(24).toString('hex')}/mcp`);
  const http = createServer(async (request, response) => {
    const asked = Buffer.from((request.url ?? '').replace(/\/?(\?.*)?$/, ''));
    if (asked.length !== path.length || !timingSafeEqual(asked, path)) return void response.writeHead(404).end();
    if (request.method !== 'POST') return void response.writeHead(405, { allow: 'POST' }).end();
    // Stateless, so that an agent may connect as often as it likes.
    const server = mcpServer(run);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.on('close', () => void server.close());
    try {
      await server.connect(transport);
      await transport.handleRequest(request, response);
    } catch {
      response.destroy();
    }
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}${path}`;
  const close = (): void => http.close().closeAllConnections();
  if (run.signal.aborted) close();
  run.signal.addEventListener('abort', close);
  run.signal.throwIfAborted();
  return { FINAGENT_MCP_URL: url, FINAGENT_SYSTEM: run.system, FINAGENT_POLICY: run.policy, FINAGENT_TASK: run.task };
}
