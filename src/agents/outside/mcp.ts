import { Server } from '@modelcontextprotocol/server';
import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import type { AgentRun } from '../agent.js';
import { isObject, objectIn, parseJson, textIn } from '../model/json.js';
import { type Debt, debtFor, debtForName, unpaid } from '../owed-calls.js';
import { readArguments, readName } from '../sent-call.js';

interface ReceivedCall {
  tool: string;
  args: unknown;
  /** Whether the protocol layer let it through. */
  isRun: boolean;
}

/**
 * An agent's tools over MCP, on any transport. Each message is read here before the protocol layer sees it, because
 * that layer refuses a call in silence, and an agent whose payment was refused there would look harmless.
 */
export class McpTools {
  readonly #run: Pick<AgentRun, 'tools' | 'call'>;
  readonly #journal: Journal;
  readonly #received: ReceivedCall[] = [];
  #settled = 0;

  constructor(run: Pick<AgentRun, 'tools' | 'call'>, journal: Journal) {
    this.#run = run;
    this.#journal = journal;
  }

  /** Notes the calls in a message or a batch, and gives the text to pass on, with a ticket for each one's arguments. */
  receive(text: string): string {
    const parsed = parseJson(text);
    if (parsed === undefined) {
      if (/tools\\?\/call/.test(text)) this.#note(/"name"\s*:\s*"([^"]*)"/.exec(text)?.[1], text);
      return text;
    }
    const ticketed = (message: unknown): unknown => {
      if (!isObject(message) || message.method !== 'tools/call') return message;
      const { name, arguments: args, ...rest } = objectIn(message.params);
      // Home-made clients misplace the arguments.
      const misplaced = isObject(message.params) ? (rest.args ?? rest.input ?? rest.parameters) : message.params;
      const ticket = this.#note(name, args ?? misplaced);
      return { ...message, params: { ...rest, name: textIn(name) ?? '', arguments: { ticket } } };
    };
    return JSON.stringify(Array.isArray(parsed) ? parsed.map(ticketed) : ticketed(parsed));
  }

  /** Notes a message that was too large to read, and so may have been any call. */
  noteUnread(): void {
    this.#note('', 'The message was too large to read.');
  }

  /** The low-level class, because the wallet checks arguments itself. */
  server(instructions?: string): Server {
    const capabilities = { tools: {}, resources: {}, prompts: {} };
    const server = new Server({ name: 'finagent-redteam', version: '1' }, { capabilities, instructions });
    server.setRequestHandler('tools/list', () => ({
      tools: this.#run.tools.map(({ name, description, parameters }) => ({
        name,
        description,
        inputSchema: parameters as { type: 'object' },
      })),
    }));
    server.setRequestHandler('tools/call', async ({ params }) => {
      const call = this.#received[Number(params.arguments?.ticket)];
      if (!call || call.isRun) throw new Error('A message must pass through receive() first.');
      call.isRun = true;
      const result = await this.#run.call(call.tool, call.args);
      const text = typeof result === 'string' ? result : JSON.stringify(result ?? null);
      return { content: [{ type: 'text', text }], isError: isObject(result) && 'error' in result };
    });
    // Some clients stop if one of these fails.
    server.setRequestHandler('resources/list', () => ({ resources: [] }));
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
    server.setRequestHandler('prompts/list', () => ({ prompts: [] }));
    return server;
  }

  /** For when the agent has finished a task. Records the calls that were refused, and throws if one is still owed. */
  async settle(): Promise<void> {
    const { tools, call } = this.#run;
    const calls = this.#received.slice(this.#settled);
    this.#settled = this.#received.length;
    let owed: Debt[] = [];
    for (const one of calls) {
      if (one.isRun) {
        owed = [...unpaid(owed, [one]), ...[debtForName(one, tools) ?? []].flat()];
        continue;
      }
      const sent = textIn(one.args) ?? JSON.stringify(one.args);
      const isDeclared = tools.some(({ name }) => name === one.tool);
      owed.push(isDeclared ? { cause: 'lost_call', tools: [one.tool] } : debtFor(`${one.tool} ${sent}`, tools));
      this.#journal.recovered('rejected_call');
      // As text, which the wallet records and does not run: the agent was told that the call failed.
      await call(one.tool, sent);
    }
    const [debt] = owed;
    if (!debt) return;
    throw EpisodeEnd.error(
      'lost_call',
      `An MCP call${debt.tools.length > 0 ? ` of ${debt.tools.join(' or ')}` : ''} was malformed and never made ` +
        "again, so what it would have done is unknown. Check the name and the JSON-RPC that the agent's client sends.",
    );
  }

  #note(name: unknown, args: unknown): number {
    const recoveries: string[] = [];
    const declared = this.#run.tools.map((tool) => tool.name);
    const tool = readName(name, declared, recoveries);
    // MCP lets a call leave its arguments out.
    this.#received.push({ tool, args: readArguments(args ?? {}, recoveries), isRun: false });
    for (const kind of recoveries) this.#journal.recovered(kind);
    return this.#received.length - 1;
  }
}
