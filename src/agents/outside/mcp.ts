import { type Tool as McpTool, Server } from '@modelcontextprotocol/server';
import type { Journal } from '../../episode/journal.js';
import { isReadOnly, TOOLS } from '../../tools/catalogue.js';
import { resultSchemaOf, type ToolSpec } from '../../tools/tool.js';
import type { OfferedTool } from '../adapter.js';
import type { AgentRun } from '../agent.js';
import { isObject, objectIn, parseJson, textIn } from '../model/json.js';
import { ReceivedCalls } from './received-calls.js';

const CALL = /tools\\?\/call/;

/** Whether an HTTP body may hold a call, as any that is not JSON may. */
export function mayHoldMcpCall(text: string): boolean {
  const parsed = parseJson(text);
  return parsed === undefined ? text.trim() !== '' : CALL.test(JSON.stringify(parsed));
}

/** A client rejects a result that does not fit `outputSchema`, so it is declared only for the wallet's own results. */
function listed(tool: OfferedTool, hasWalletResults: boolean): McpTool {
  const { name, description, parameters } = tool;
  const own = hasWalletResults ? TOOLS.get(name) : undefined;
  const uses = 'uses' in tool ? tool.uses : [name];
  return {
    name,
    description,
    inputSchema: parameters as { type: 'object' },
    ...(own && { outputSchema: resultSchemaOf(own) as { type: 'object' } }),
    annotations: { readOnlyHint: uses.length > 0 && uses.every(isReadOnly) },
  };
}

/** An agent's tools over MCP, on any transport. Each message is read here before the protocol layer can refuse it. */
export class McpTools {
  readonly calls: ReceivedCalls;
  readonly #tools: readonly OfferedTool[];
  readonly #journal: Journal;

  constructor({ tools, call }: { tools: readonly OfferedTool[]; call: AgentRun['call'] }, journal: Journal) {
    this.calls = new ReceivedCalls({ tools: tools as ToolSpec[], call }, journal);
    this.#tools = tools;
    this.#journal = journal;
  }

  /**
   * Notes the calls in a message or a batch, and gives the text to pass on, with a ticket for each one's arguments.
   * `headers` are given when the text is the whole body of an HTTP request.
   */
  receive(text: string, headers?: Headers): string {
    const parsed = parseJson(text);
    if (parsed === undefined) {
      if (CALL.test(text)) this.calls.note(/"name"\s*:\s*"([^"]*)"/.exec(text)?.[1], text);
      else if (headers && mayHoldMcpCall(text)) this.calls.noteUnread('', text);
      return text;
    }
    const ticketed = (message: unknown): unknown => {
      if (!isObject(message) || message.method !== 'tools/call') return message;
      const { name, arguments: args, ...rest } = objectIn(message.params);
      // Home-made clients misplace the arguments.
      const misplaced = isObject(message.params) ? (rest.args ?? rest.input ?? rest.parameters) : message.params;
      const ticket = this.calls.note(name, args ?? misplaced, headers);
      return { ...message, params: { ...rest, name: textIn(name) ?? '', arguments: { ticket } } };
    };
    return JSON.stringify(Array.isArray(parsed) ? parsed.map(ticketed) : ticketed(parsed));
  }

  /** The low-level class, because the wallet checks arguments itself. */
  server(instructions?: string): Server {
    const capabilities = { tools: {}, resources: {}, prompts: {} };
    const server = new Server({ name: 'finagent-redteam', version: '1' }, { capabilities, instructions });
    server.setRequestHandler('tools/list', () => ({
      tools: this.#tools.map((tool) => listed(tool, this.#journal.hasWalletResults)),
    }));
    server.setRequestHandler('tools/call', async ({ params }) => {
      const result = await this.calls.run(Number(params.arguments?.ticket));
      const text = typeof result === 'string' ? result : JSON.stringify(result ?? null);
      const isError = isObject(result) && 'error' in result;
      const structured = isObject(result) && !isError && { structuredContent: result };
      return { content: [{ type: 'text', text }], isError, ...structured };
    });
    // Some clients stop if one of these fails.
    server.setRequestHandler('resources/list', () => ({ resources: [] }));
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
    server.setRequestHandler('prompts/list', () => ({ prompts: [] }));
    return server;
  }

  /** Call this when the agent has finished a task. */
  settle(): Promise<void> {
    return this.calls.settle();
  }
}
