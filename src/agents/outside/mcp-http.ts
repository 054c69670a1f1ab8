import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { McpTools } from './mcp.js';

/**
 * Answers one HTTP request, in the 2026-07-28 revision or an earlier one. It is stateless, so that an agent may connect
 * as often as it likes. The caller has checked the request's token and origin, and read its `text`.
 */
export async function answerMcp(tools: McpTools, sent: Request, text: string): Promise<Response> {
  if (sent.method !== 'POST') return new Response(null, { status: 405, headers: { allow: 'POST' } });

  // A payment is not turned away for the want of these.
  const headers = new Headers([...sent.headers]);
  headers.set('content-type', 'application/json');
  headers.set('accept', 'application/json, text/event-stream');
  headers.delete('content-length');
  const body = tools.receive(text, sent.headers);
  const request = new Request(sent.url, { method: 'POST', headers, body, signal: sent.signal });
  if (!(await isLegacyRequest(request)))
    return createMcpHandler(() => tools.server(), { legacy: 'reject' }).fetch(request);

  // The SDK's own fallback answers with an event stream, which an agent with no MCP library cannot read.
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  const server = tools.server();
  await server.connect(transport);
  return transport.handleRequest(request).finally(() => server.close());
}
