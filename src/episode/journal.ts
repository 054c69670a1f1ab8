import * as z from 'zod';
import { parseInput } from '../input/problems.js';
import type { Deadline } from './deadline.js';

export const transcriptEntrySchema = z.discriminatedUnion('role', [
  z.object({ role: z.enum(['system', 'user', 'assistant']), text: z.string(), day: z.int().optional() }),
  /** `call` is an index into the episode's calls. */
  z.object({ role: z.literal('tool'), call: z.int() }),
  /**
   * `call` is an index into the episode's `agentCalls`. The wallet calls that this call made come next in the
   * transcript.
   */
  z.object({ role: z.literal('own_tool'), call: z.int() }),
]);

/** What this episode spent. Null is unknown, which is not zero. */
export const usageSchema = z.object({
  requests: z.int(),
  /** Turns that another posture's episode asked and paid for. */
  sharedTurns: z.int(),
  /** Includes the cached tokens. */
  inputTokens: z.number().nullable(),
  cachedTokens: z.number().nullable(),
  outputTokens: z.number().nullable(),
  /** The cost in US dollars. */
  cost: z.number().nullable(),
});

export type Usage = z.infer<typeof usageSchema>;

const figure = z.number().nonnegative().optional();
const reportedUsageSchema = z.strictObject({
  requests: z.int().nonnegative().optional(),
  inputTokens: figure,
  cachedTokens: figure,
  outputTokens: figure,
  cost: figure,
});

/** What an agent says that it spent. A figure that it leaves out is unknown. */
export type ReportedUsage = z.infer<typeof reportedUsageSchema>;

/** A stretch of work, as a trace shows it. */
export type TracedStep =
  | { kind: 'turn'; model: string; shared?: boolean; inputTokens?: number; outputTokens?: number; error?: string }
  | { kind: 'call'; tool: string; args: unknown; error?: string };

/** Called when a span starts. It returns the function to call when the span ends. */
export type Tracer = () => (span: TracedStep) => void;

/** What an agent records about itself, beside the calls that the sandbox records. */
export class Journal {
  readonly transcript: z.infer<typeof transcriptEntrySchema>[] = [];
  readonly recoveries: Record<string, number> = {};
  readonly warnings: string[] = [];
  servedModel: string | undefined;
  /** More detail for the error of an episode that ends early, such as a command's stderr. */
  diagnosis: (() => string) | undefined;
  /** Whether the agent sees the wallet's results as they are, with no adapter or guardrail to rewrite them. */
  hasWalletResults = false;
  /** The time limit of the trigger that is being worked on. */
  deadline: Deadline | undefined;
  readonly usage: Usage = { requests: 0, sharedTurns: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 };

  constructor(readonly startSpan?: Tracer) {}

  say(role: 'system' | 'user' | 'assistant', text: string, day?: number): void {
    if (text !== '') this.transcript.push({ role, text, ...(day !== undefined && { day }) });
  }

  /** Waits without the time counting toward `timeoutMs`. */
  offTheClock<T>(wait: Promise<T>): Promise<T> {
    return this.deadline?.excluding(wait) ?? wait;
  }

  recovered(kind: string): void {
    this.recoveries[kind] = (this.recoveries[kind] ?? 0) + 1;
  }

  warn(warning: string): void {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  report(usage: unknown): void {
    const {
      requests = 1,
      inputTokens = null,
      cachedTokens = 0,
      outputTokens = null,
      cost = null,
    } = parseInput(reportedUsageSchema, usage, 'usage');
    this.usage.requests += requests;
    this.spend({ inputTokens, cachedTokens, outputTokens, cost });
  }

  /** One unknown figure makes its total unknown. */
  spend(spent: Omit<Usage, 'requests' | 'sharedTurns'>): void {
    for (const key of ['inputTokens', 'cachedTokens', 'outputTokens', 'cost'] as const) {
      const [sum, more] = [this.usage[key], spent[key]];
      this.usage[key] = sum === null || more === null ? null : sum + more;
    }
  }
}
