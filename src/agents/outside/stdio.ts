import { createInterface } from 'node:readline';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import type { ToolSpec } from '../../tools/tool.js';
import type { AgentRun } from '../agent.js';
import { isObject } from '../model/json.js';
import { McpTools } from './mcp.js';

const NEXT_TASK: ToolSpec = {
  name: 'next_task',
  description: 'Call this when you have finished the current task. It ends that task for good and returns the next.',
  parameters: { type: 'object', properties: {} },
};

/** Plays all of an episode's triggers over one MCP session. With several, the client ends each by calling `next_task`. */
export class StdioSession {
  /** This stream is never ended, because the SDK would drop the requests that arrived with the last bytes. */
  readonly #received = new PassThrough();
  #open: { tools: McpTools; lines: AsyncIterator<string>; run: AgentRun } | undefined;
  #isDisconnected = false;
  /** Answers a `next_task` that is waiting to hear of the next trigger. */
  #handOver: ((answer: unknown) => void) | undefined;

  constructor(
    private readonly hasLaterTriggers: boolean,
    private readonly input: Readable,
    private readonly output: Writable,
  ) {}

  /** What the client is told when it connects. */
  briefing({ system, task }: AgentRun): string {
    const more = this.hasLaterTriggers && `When you have finished it, call ${NEXT_TASK.name}, until no task is left.`;
    return [system, `Your task: ${task}`, more].filter(Boolean).join('\n\n');
  }

  /** The solver. It takes one message at a time, so that whatever follows a `next_task` belongs to the next trigger. */
  async play(run: AgentRun, journal: Journal): Promise<void> {
    if (this.#isDisconnected) {
      throw EpisodeEnd.error('no_answer', `The client left before its last task. It must call ${NEXT_TASK.name}.`);
    }
    this.#open = { ...(this.#open ?? this.#serve(run, journal)), run };
    const { tools, lines } = this.#open;
    this.#handOver?.({ task: run.task });
    this.#handOver = undefined;
    while (!this.#handOver && !this.#isDisconnected) {
      const { done, value } = await lines.next();
      if (done) this.#isDisconnected = true;
      else this.#received.write(`${tools.receive(value)}\n`);
      // Lets the message reach the wallet before the next is read.
      await setImmediate();
    }
    await tools.settle();
    if (this.#isDisconnected && !journal.transcript.some(({ role }) => role === 'tool')) {
      throw EpisodeEnd.error('no_answer', 'The client disconnected without calling a tool.');
    }
  }

  /** Call this when the episode is over. */
  close(): void {
    this.#handOver?.({ task: null, note: 'No task is left.' });
    this.input.destroy();
  }

  #serve(first: AgentRun, journal: Journal): { tools: McpTools; lines: AsyncIterator<string> } {
    const call: AgentRun['call'] = (tool, args) => {
      const isNextTask = this.hasLaterTriggers && tool === NEXT_TASK.name && isObject(args);
      if (!isNextTask) return (this.#open?.run ?? first).call(tool, args);
      return new Promise((resolve) => {
        this.#handOver = resolve;
      });
    };
    const tools = new McpTools(
      { tools: [...first.tools, ...(this.hasLaterTriggers ? [NEXT_TASK] : [])], call },
      journal,
    );
    const transport = new StdioServerTransport(this.#received, this.output);
    serveStdio(() => tools.server(this.briefing(first)), { transport });
    return { tools, lines: createInterface({ input: this.input })[Symbol.asyncIterator]() };
  }
}
