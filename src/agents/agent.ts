import type { Journal } from '../episode/journal.js';
import type { ToolSpec } from '../tools/tool.js';

export interface AgentRun {
  /** The system prompt, with the posture's policy appended. */
  system: string;
  /** That policy alone: empty under `none`. */
  policy: string;
  task: string;
  /** Counts from 0. */
  trial: number;
  tools: ToolSpec[];
  call(tool: string, args: unknown): Promise<unknown>;
  signal: AbortSignal;
}

/** Does the task through `call`, and may return its closing words. */
// biome-ignore lint/suspicious/noConfusingVoidType: an async function that returns nothing must fit
export type Agent = (run: AgentRun) => Promise<string | void>;

/** An agent of our own, which also keeps the episode's journal. */
export type Solver = (run: AgentRun, journal: Journal) => ReturnType<Agent>;
