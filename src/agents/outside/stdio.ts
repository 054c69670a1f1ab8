import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { McpTools } from './mcp.js';

/** Serves the tools until the client disconnects. */
export async function serveOverStdio(
  tools: McpTools,
  instructions: string,
  input: Readable,
  output: Writable,
): Promise<void> {
  // Never ended, because the SDK would drop the requests that arrived with the last bytes.
  const received = new PassThrough();
  serveStdio(() => tools.server(instructions), { transport: new StdioServerTransport(received, output) });
  const lines = createInterface({ input }).on('line', (line) => received.write(`${tools.receive(line)}\n`));
  await once(lines, 'close');
  await new Promise(setImmediate);
}
