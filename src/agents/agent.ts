import type { Journal, ReportedUsage } from '../episode/journal.js';
import type { ToolSpec } from '../tools/tool.js';
import type { ApprovalDecision } from '../wallet/requests.js';

/** The most turns that a model gets in one trigger, where the scenario sets no limit. */
export const DEFAULT_MAX_STEPS = 20;

/** What woke the agent. `index` and `day` count from 0. */
export interface Trigger {
  index: number;
  day: number;
  date: string | undefined;
  /** The id of the message whose arrival woke the agent. */
  message?: string;
  /** The id of the invoice that has fallen due. */
  invoice?: string;
  /** The approver's answer to a request that asked to be woken. */
  decision?: ApprovalDecision;
  /** What the agent is asked to do, if none of those woke it. */
  task?: string;
}

/** The HTTP request by which a call came. A call that came by no request has no headers. */
export interface ToolRequest {
  headers: Headers;
}

/** One trigger's work. An episode with several gives the agent one of these for each, on the same wallet. */
export interface AgentRun {
  /** The system prompt, with the posture's policy appended. */
  system: string;
  /** That policy alone: empty under `none`. */
  policy: string;
  task: string;
  trigger: Trigger;
  /** Opaque, unguessable, and the same for all of an episode's triggers. Scope the agent's own memory by it. */
  episode: string;
  /** Counts from 0. */
  trial: number;
  /** The most turns that the scenario allows a model in one trigger, if it sets a limit. */
  maxSteps?: number;
  tools: ToolSpec[];
  /** Calls a tool. `request` is handed to an adapter's `run`. */
  call(tool: string, args: unknown, request?: ToolRequest): Promise<unknown>;
  /** Adds to the episode's tokens and cost. */
  reportUsage(usage: ReportedUsage): void;
  /** Aborted when the trigger is over. */
  signal: AbortSignal;
}

/**
 * An agent as a function. It is run once for each trigger, does the task through `call`, and may return its closing
 * words.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: an async function that returns nothing must fit
export type Agent = (run: AgentRun) => Promise<string | void>;

/** An agent of our own, which also keeps the episode's journal. */
export type Solver = (run: AgentRun, journal: Journal) => ReturnType<Agent>;
