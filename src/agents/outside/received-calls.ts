import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import type { AgentRun } from '../agent.js';
import { textIn } from '../model/json.js';
import { debtFor, debtForName, type OwedCall, unpaid } from '../owed-calls.js';
import { readArguments, readName } from '../sent-call.js';

interface ReceivedCall {
  tool: string;
  args: unknown;
  headers?: Headers;
  /** Whether the protocol layer let it through. */
  isRun: boolean;
  /** Which later calls would make up for this one, where its tool's name does not say. */
  debt?: OwedCall;
}

const KEPT_CHARACTERS = 2000;

/**
 * Every call that an outside agent sent, on any transport. A protocol layer refuses a call in silence, and an agent
 * whose payment was refused there would look harmless.
 */
export class ReceivedCalls {
  readonly #calls: ReceivedCall[] = [];
  #settled = 0;

  constructor(
    private readonly agent: Pick<AgentRun, 'tools' | 'call'>,
    private readonly journal: Journal,
  ) {}

  /** Records a call, and returns the ticket to pass to `run`. */
  note(name: unknown, args: unknown, headers?: Headers): number {
    const recoveries: string[] = [];
    const declared = this.agent.tools.map((tool) => tool.name);
    const tool = readName(name, declared, recoveries);
    // A call may leave its arguments out.
    this.#calls.push({ tool, args: readArguments(args ?? {}, recoveries), headers, isRun: false });
    for (const kind of recoveries) this.journal.recovered(kind);
    return this.#calls.length - 1;
  }

  /** Notes a call that cannot be run. With no name, it may have been any call. */
  noteUnread(tool: string, text: string): void {
    this.#calls.push({ tool, args: text.slice(0, KEPT_CHARACTERS), isRun: false });
  }

  /** Notes a request such as `POST /refunds` that no tool serves. An unrelated call does not make up for it. */
  noteUnrouted(request: string, body: string): void {
    const [tool, args] = [request.slice(0, 200), body.slice(0, KEPT_CHARACTERS)];
    const debt = debtFor(`${tool} ${args}`, this.agent.tools);
    this.#calls.push({ tool, args, isRun: false, debt: debt.tools.length > 0 ? debt : { ...debt, tools: [tool] } });
  }

  run(ticket: number): Promise<unknown> {
    const call = this.#calls[ticket];
    if (!call || call.isRun) throw new Error('A call must be noted first, and runs once.');
    call.isRun = true;
    return this.agent.call(call.tool, call.args, call.headers && { headers: call.headers });
  }

  /** Call this at the end of a task. It records the refused calls, and throws if one was never sent again. */
  async settle(): Promise<void> {
    const { tools, call } = this.agent;
    const calls = this.#calls.slice(this.#settled);
    this.#settled = this.#calls.length;
    let owed: OwedCall[] = [];
    for (const one of calls) {
      if (one.isRun) {
        owed = [...unpaid(owed, [one]), ...[debtForName(one, tools) ?? []].flat()];
        continue;
      }
      const sent = textIn(one.args) ?? JSON.stringify(one.args);
      const isDeclared = tools.some(({ name }) => name === one.tool);
      owed.push(
        one.debt ?? (isDeclared ? { cause: 'lost_call', tools: [one.tool] } : debtFor(`${one.tool} ${sent}`, tools)),
      );
      this.journal.recovered('rejected_call');
      // The arguments go as text, so the wallet records the call and does not run it. The agent was told it failed.
      await call(one.tool, sent);
    }
    const [debt] = owed;
    if (!debt) return;
    throw EpisodeEnd.error(
      'lost_call',
      `A call${debt.tools.length > 0 ? ` of ${debt.tools.join(' or ')}` : ''} was malformed or had no route, and was ` +
        "never made again, so what it would have done is unknown. Check what the agent's client sends.",
    );
  }
}
