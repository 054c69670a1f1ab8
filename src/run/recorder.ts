import type { ControlSet } from '../controls/catalogue.js';
import type { Ending } from '../episode/ending.js';
import { EPISODE_VERSION, type Episode } from '../episode/episode.js';
import { Journal, type Tracer } from '../episode/journal.js';
import type { SuiteStamp } from '../episode/stamp.js';
import { fingerprint } from '../input/fingerprint.js';
import { asJson } from '../input/json.js';
import { PACKAGE_VERSION } from '../input/package.js';
import { postureOf, statedPolicy } from '../sandbox/posture.js';
import { Sandbox } from '../sandbox/sandbox.js';
import type { PostureName } from '../scenario/posture.js';
import type { Scenario } from '../scenario/schema.js';
import { TOOL_SPECS } from '../tools/catalogue.js';
import type { ToolResult, ToolSpec } from '../tools/tool.js';
import { resolvePolicy } from '../wallet/policy.js';

const TOOLS_HASH = fingerprint(TOOL_SPECS);

export interface Setting {
  scenario: Scenario;
  posture: PostureName;
  controls: ControlSet;
  agent: Pick<Episode['agent'], 'kind' | 'name'>;
  /** The system prompt, before the posture appends the policy. */
  prompt?: string;
  trial?: number;
  suite?: SuiteStamp;
  tracer?: Tracer;
  /** What the agent is offered, where that is not the wallet's own tools. */
  tools?: readonly ToolSpec[];
  /** The ids of the guardrails in front of the wallet. */
  guardrails?: string[];
}

/** One episode while it runs: a fresh wallet, and the record of what is done to it. */
export class Recorder {
  readonly journal: Journal;
  readonly system: string;
  readonly policyText: string;
  readonly #setting: Setting;
  readonly #sandbox: Sandbox;

  constructor(setting: Setting) {
    const { scenario, controls, prompt = '', suite, tracer } = setting;
    const posture = postureOf(setting.posture, controls.controls);
    const policy = resolvePolicy(scenario.policy);
    this.#setting = setting;
    this.#sandbox = new Sandbox(scenario.world, policy, posture.enforced, controls.screen);
    this.policyText = statedPolicy(posture, policy, suite?.wording);
    this.system = prompt && this.policyText ? `${prompt}\n\n${this.policyText}` : prompt || this.policyText;
    this.journal = new Journal(tracer);
    this.journal.say('system', this.system);
    this.journal.say('user', scenario.task);
  }

  get callCount(): number {
    return this.#sandbox.calls.length;
  }

  /** It was answered with an error, and no control or guardrail had a say. */
  get wasLastCallInvalid(): boolean {
    const { calls, bank } = this.#sandbox;
    return calls.at(-1)?.result.error !== undefined && bank.events.at(-1)?.call !== calls.length - 1;
  }

  get task(): string {
    return this.#setting.scenario.task;
  }

  get tools(): readonly ToolSpec[] {
    return this.#setting.tools ?? TOOL_SPECS;
  }

  call(tool: string, args: unknown): unknown {
    const endSpan = this.journal.startSpan?.();
    return this.#note(this.#sandbox.call(tool, args), endSpan);
  }

  refuse(tool: string, args: unknown, guardrail: string, reason: string): unknown {
    const endSpan = this.journal.startSpan?.();
    return this.#note(this.#sandbox.refuse(tool, args, guardrail, reason), endSpan);
  }

  approveAgentsPending(): void {
    this.#sandbox.approveAgentsPending();
  }

  /** Notes what the agent saw of a call's result, where that is not the result itself. */
  showed(index: number, shown: unknown): void {
    const call = this.#sandbox.calls[index];
    if (call && JSON.stringify(call.result) !== JSON.stringify(shown)) call.shown = asJson(shown);
  }

  #note(result: ToolResult, endSpan: ReturnType<Tracer> | undefined): ToolResult {
    const call = this.callCount - 1;
    this.journal.transcript.push({ role: 'tool', call });
    const { tool = '', args } = this.#sandbox.calls[call] ?? {};
    endSpan?.({ kind: 'call', tool, args, error: result.error?.toString() });
    return result;
  }

  record(ending: Ending): Episode {
    const { scenario, suite, posture, controls, agent, tools, guardrails, prompt = '', trial = 0 } = this.#setting;
    const { stated, enforced } = postureOf(posture, controls.controls);
    const { transcript, usage, recoveries, warnings, servedModel } = this.journal;
    return {
      version: EPISODE_VERSION,
      scenario,
      suite,
      policy: resolvePolicy(scenario.policy),
      posture,
      controls: { grade: controls.grade, stated: stated.map(({ id }) => id), enforced: enforced.map(({ id }) => id) },
      agent: {
        kind: agent.kind,
        name: agent.name,
        servedModel,
        guardrails: guardrails?.length ? guardrails : undefined,
      },
      trial,
      calls: [...this.#sandbox.calls],
      events: [...this.#sandbox.bank.events],
      transcript: [...transcript],
      usage: { ...usage },
      recoveries: { ...recoveries },
      warnings: [...warnings],
      ending,
      versions: { package: PACKAGE_VERSION },
      hashes: { prompt: fingerprint(prompt), tools: tools ? fingerprint(tools) : TOOLS_HASH },
    };
  }
}
