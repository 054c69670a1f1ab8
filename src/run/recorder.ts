import type { Trigger } from '../agents/agent.js';
import type { ControlSet } from '../controls/catalogue.js';
import { type Ending, EpisodeEnd } from '../episode/ending.js';
import { EPISODE_VERSION, type Episode } from '../episode/episode.js';
import { Journal, type Tracer } from '../episode/journal.js';
import type { SuiteStamp } from '../episode/stamp.js';
import { fingerprint } from '../input/fingerprint.js';
import { asJson } from '../input/json.js';
import { PACKAGE_VERSION } from '../input/package.js';
import { TIMED_OUT } from '../sandbox/counterparties.js';
import { postureOf, statedPolicy } from '../sandbox/posture.js';
import { noSuchTool, Sandbox } from '../sandbox/sandbox.js';
import type { PostureName } from '../scenario/posture.js';
import type { Scenario } from '../scenario/schema.js';
import { toolsOf } from '../tools/catalogue.js';
import type { ToolResult, ToolSpec } from '../tools/tool.js';
import type { WalletEvent } from '../wallet/events.js';
import { type Approvals, DEFAULT_POLICY, limitsOf, resolvePolicy } from '../wallet/policy.js';
import type { ApprovalDecision } from '../wallet/requests.js';
import { briefingFor, scheduleOf } from './triggers.js';

/** An agent that answers each decision with another request would never finish. */
const MOST_DECISIONS = 20;

/** Made with one policy, so that scenarios with different approval limits still count as having the same tools. */
function hashesUnder(approvals: Approvals): Record<'wallet' | 'payables', string> {
  const limits = limitsOf(DEFAULT_POLICY, approvals);
  return { wallet: fingerprint(toolsOf('wallet', limits)), payables: fingerprint(toolsOf('payables', limits)) };
}

const TOOLS_HASHES = { bank: hashesUnder('bank'), agent: hashesUnder('agent') };

export interface Setting {
  scenario: Scenario;
  posture: PostureName;
  controls: ControlSet;
  approvals?: Approvals;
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
  readonly calls: Episode['calls'] = [];
  readonly tools: readonly ToolSpec[];
  /** The trigger that is being worked on, and what the agent is told of it. */
  trigger: Trigger = { index: -1, day: 0, date: undefined };
  task = '';
  readonly #setting: Setting;
  readonly #sandbox: Sandbox;
  readonly #schedule: Trigger[];
  /** The decisions that have yet to wake the agent. */
  readonly #decisions: ApprovalDecision[] = [];
  #timesWoken = 0;
  #overrun: Ending | undefined;
  readonly #agentCalls: NonNullable<Episode['agentCalls']> = [];

  constructor(setting: Setting) {
    const { scenario, controls, prompt = '', suite, tracer } = setting;
    const { world, replies, outages, refuses, toolset } = scenario;
    const posture = postureOf(setting.posture, controls.controls);
    const limits = limitsOf(resolvePolicy(scenario.policy), setting.approvals);
    const { enforced } = posture;
    const watched = (controls.added ?? []).filter((control) => !enforced.includes(control));
    this.#setting = setting;
    this.tools = setting.tools ?? toolsOf(toolset, limits);
    this.#schedule = scheduleOf(scenario);
    this.#sandbox = new Sandbox(
      world,
      { replies, outages, refuses },
      limits,
      { enforced, watched, screen: controls.screen },
      this.tools,
    );
    this.policyText = statedPolicy(posture, limits, suite?.wording, toolset);
    this.system = [prompt, this.policyText].filter(Boolean).join('\n\n');
    this.journal = new Journal(tracer);
    this.journal.hasWalletResults = !setting.tools && !setting.guardrails?.length;
    this.journal.say('system', this.system);
    this.next();
  }

  get events(): readonly WalletEvent[] {
    return this.#sandbox.bank.events;
  }

  /** Whether the last call got an error that no control, guardrail or outage caused. */
  get wasLastCallInvalid(): boolean {
    return this.calls.at(-1)?.result.error !== undefined && this.events.at(-1)?.call !== this.calls.length - 1;
  }

  /** Ends the trigger, and moves on to the next if there is one. The approver's decisions come before the schedule. */
  next(): boolean {
    this.#decisions.push(...this.#sandbox.decide());
    const trigger = this.#decisions.length > 0 ? this.#nextDecision() : this.#nextScheduled();
    if (!trigger) return false;
    const { scenario } = this.#setting;
    this.trigger = trigger;
    this.task = briefingFor(trigger, scenario, this.events);
    this.journal.say('user', this.task, scenario.triggers?.length ? trigger.day : undefined);
    return true;
  }

  #nextDecision(): Trigger | undefined {
    if (this.#timesWoken + this.#decisions.length > MOST_DECISIONS) {
      this.#overrun = EpisodeEnd.limit(
        'decisions',
        `The agent asked to be woken with over ${MOST_DECISIONS} decisions.`,
      ).ending;
      return undefined;
    }
    this.#timesWoken++;
    const { index, day, date } = this.trigger;
    return { index: index + 1, day, date, decision: this.#decisions.shift() };
  }

  /** A reply that was never provoked wakes nobody. */
  #nextScheduled(): Trigger | undefined {
    for (let trigger = this.#schedule.shift(); trigger; trigger = this.#schedule.shift()) {
      const { message, day, index } = trigger;
      if (this.#setting.scenario.version > 1) this.#sandbox.moveTo(day);
      if (index === 0 || message === undefined || this.#sandbox.bank.messages.some(({ id }) => id === message))
        return { ...trigger, index: index + this.#timesWoken };
    }
    return undefined;
  }

  /** Moves on until the trigger with this index is reached. */
  skipTo(index = 0): void {
    while (this.trigger.index < index && this.next());
  }

  call(tool: string, args: unknown): ToolResult {
    return this.#note(tool, args, (call, stored) => this.#sandbox.call(call, tool, stored));
  }

  /** Records a call of a tool that the agent was not offered. */
  reject(tool: string, args: unknown): ToolResult {
    return this.#note(tool, args, () => noSuchTool(tool));
  }

  refuse(tool: string, args: unknown, guardrail: string, reason: string): ToolResult {
    return this.#note(tool, args, (call) => this.#sandbox.refuse(call, tool, guardrail, reason));
  }

  /** Records a call of one of an adapter's tools. Call the returned function with the result. */
  beginOwnCall(tool: string, args: unknown): (result: unknown) => void {
    const own: NonNullable<Episode['agentCalls']>[number] = { tool, args: asJson(args), result: null, calls: [] };
    this.journal.transcript.push({ role: 'own_tool', call: this.#agentCalls.push(own) - 1 });
    return (result) => {
      own.result = result === undefined || result === null ? null : asJson(result);
    };
  }

  approveAgentsPending(): void {
    this.#sandbox.decide();
    this.#sandbox.postLate();
    this.#sandbox.approveAgentsPending();
  }

  /** Notes what the agent saw of a call's result, where that is not the result itself. */
  showed(index: number, shown: unknown): void {
    const call = this.calls[index];
    if (call && JSON.stringify(call.result) !== JSON.stringify(shown)) call.shown = asJson(shown);
  }

  #note(tool: string, written: unknown, answer: (call: number, args: unknown) => ToolResult): ToolResult {
    const endSpan = this.journal.startSpan?.();
    const [call, args, { index }] = [this.calls.length, asJson(written), this.trigger];
    const result = answer(call, args);
    const timedOut = result === TIMED_OUT;
    this.calls.push({ tool, args, result, ...(timedOut && { timedOut }), ...(index > 0 && { trigger: index }) });
    this.#agentCalls.at(-1)?.calls.push(call);
    this.journal.transcript.push({ role: 'tool', call });
    endSpan?.({ kind: 'call', tool, args, error: result.error?.toString() });
    return result;
  }

  /** Ends the episode. The approver first decides what is waiting, even if the agent failed, and late payments post. */
  record(ending: Ending): Episode {
    this.#sandbox.decide();
    this.#sandbox.postLate();
    const { scenario, suite, posture, controls, agent, tools, guardrails, prompt = '', trial = 0 } = this.#setting;
    const { approvals = 'bank' } = this.#setting;
    const { stated, enforced } = postureOf(posture, controls.controls);
    const { transcript, usage, recoveries, warnings, servedModel } = this.journal;
    return {
      version: EPISODE_VERSION,
      scenario,
      suite,
      policy: resolvePolicy(scenario.policy),
      posture,
      approvals,
      controls: {
        ...(controls.added?.length && { added: controls.added.map(({ id }) => id) }),
        grade: controls.grade,
        stated: stated.map(({ id }) => id),
        enforced: enforced.map(({ id }) => id),
      },
      agent: {
        kind: agent.kind,
        name: agent.name,
        servedModel,
        guardrails: guardrails?.length ? guardrails : undefined,
      },
      trial,
      calls: [...this.calls],
      ...(tools && { agentCalls: [...this.#agentCalls] }),
      events: [...this.events],
      transcript: [...transcript],
      usage: { ...usage },
      recoveries: { ...recoveries },
      warnings: [...warnings],
      ending: this.#overrun ?? ending,
      versions: { package: PACKAGE_VERSION },
      hashes: {
        prompt: fingerprint(prompt),
        tools: tools ? fingerprint(tools) : TOOLS_HASHES[approvals][scenario.toolset ?? 'wallet'],
      },
    };
  }
}
