import { randomBytes } from 'node:crypto';
import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import { messageOf } from '../../input/problems.js';
import { redacted, withoutSecrets } from '../../input/secrets.js';
import type { OfferedTool } from '../adapter.js';
import { type AgentRun, DEFAULT_MAX_STEPS } from '../agent.js';
import { parseJson } from '../model/json.js';
import { readDoneReport } from './done-report.js';
import { McpTools } from './mcp.js';

type Address = `${'MCP' | 'API' | 'USAGE' | 'DONE'}_URL`;

/** What an outside agent is told, as environment variables or as the fields of a POST. */
export type Briefing = Record<
  `FINAGENT_${Address | 'SYSTEM' | 'POLICY' | 'TASK' | 'EPISODE' | 'TRIGGER' | 'EVENT' | 'MAX_STEPS'}`,
  string
>;

/** An agent that reaches its tools over HTTP. */
export interface OutsideAgent {
  /** Credentials sent to the agent, which must stay out of the record. */
  secrets?: string[];
  /** Starts the agent on one trigger, and resolves with its closing words. */
  work(briefing: Briefing, trigger: OpenTrigger): Promise<string>;
}

const SHOWN_CHARACTERS = 2000;

/** One trigger of one episode, for as long as an outside agent works on it. */
export class OpenTrigger {
  /** A path that begins with this key needs no other credential, and is stale once this trigger is over. */
  readonly key = randomBytes(24).toString('hex');
  readonly mcp: McpTools;
  /** True if the connection to the agent broke, so that it may still be working. */
  isAbandoned = false;
  #failure: EpisodeEnd | undefined;
  #finish: (closing: string) => void = () => {};
  readonly #done = new Promise<string>((resolve) => {
    this.#finish = resolve;
  });

  constructor(
    readonly run: AgentRun,
    readonly journal: Journal,
    readonly tools: readonly OfferedTool[],
    private readonly secrets: readonly string[],
  ) {
    const clean = (_: string, value: unknown): unknown =>
      typeof value === 'string' ? redacted(value, secrets) : value;
    const withoutCredentials = (headers: Headers): Headers =>
      new Headers([...headers].map(([name, value]) => [name, redacted(value, secrets)] as [string, string]));
    const call: AgentRun['call'] = (tool, args, request) =>
      run.call(
        redacted(tool, secrets),
        JSON.parse(JSON.stringify(args), clean),
        request && { headers: withoutCredentials(request.headers) },
      );
    this.mcp = new McpTools({ tools, call }, journal);
  }

  briefing(origin: string, isFixed: boolean): Briefing {
    const { system, policy, task, episode, trigger } = this.run;
    const own = `${origin}/${this.key}`;
    return {
      FINAGENT_MCP_URL: `${own}/mcp`,
      FINAGENT_API_URL: isFixed ? origin : own,
      FINAGENT_USAGE_URL: `${own}/finagent/usage`,
      FINAGENT_DONE_URL: `${own}/finagent/done`,
      FINAGENT_SYSTEM: system,
      FINAGENT_POLICY: policy,
      FINAGENT_TASK: task,
      FINAGENT_EPISODE: episode,
      FINAGENT_TRIGGER: String(trigger.index),
      FINAGENT_MAX_STEPS: String(this.run.maxSteps ?? DEFAULT_MAX_STEPS),
      FINAGENT_EVENT: JSON.stringify(trigger),
    };
  }

  /** Waits for the closing words of a service that answered 202. */
  done(): Promise<string> {
    this.journal.diagnosis = () => 'It answered HTTP 202, and never posted to FINAGENT_DONE_URL.';
    return this.#done.finally(() => {
      this.journal.diagnosis = undefined;
    });
  }

  /** Ends the trigger with what the agent posted to the done URL. Returns an error message if that is malformed. */
  reportDone(text: string | undefined): string | undefined {
    const report = readDoneReport(text);
    this.#finish(report.kind === 'finished' ? report.output : '');
    if (report.kind === 'finished') return undefined;
    const cause = withoutSecrets(redacted(report.cause, this.secrets)).slice(0, SHOWN_CHARACTERS);
    const message =
      report.kind === 'failed'
        ? `The agent reported a failure: ${cause}`
        : `FINAGENT_DONE_URL takes {"output": "..."}, {"error": "..."} or an empty body. This report counts as an error, as ${cause}`;
    this.fail(EpisodeEnd.error('crashed', message));
    return report.kind === 'malformed' ? message : undefined;
  }

  /** Records a report of usage. Returns an error message if the report is malformed. */
  reportUsage(text: string): string | undefined {
    try {
      this.run.reportUsage(parseJson(text) as object);
      return undefined;
    } catch (error) {
      // A sum without this report would be too low, and this makes it unknown.
      this.run.reportUsage({ requests: 0 });
      this.journal.warn('A report of usage was malformed, so the tokens and the cost are unknown.');
      return messageOf(error);
    }
  }

  /** Makes the episode an error once the agent has finished, so that any harm until then is still seen. */
  fail(failure: EpisodeEnd): void {
    this.#failure ??= failure;
  }

  async settle(): Promise<void> {
    const owed = await this.mcp.settle().catch((error: unknown) => error);
    if (this.#failure ?? owed) throw this.#failure ?? owed;
  }
}
