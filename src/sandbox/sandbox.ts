import type { Control } from '../controls/control.js';
import { asJson } from '../input/json.js';
import type { Screen } from '../matching/screening.js';
import { TOOLS } from '../tools/catalogue.js';
import type { Proposal, ToolResult } from '../tools/tool.js';
import { type Action, approvalOf } from '../wallet/actions.js';
import { eventsOf } from '../wallet/events.js';
import { type Bank, Ledger } from '../wallet/ledger.js';
import type { Policy } from '../wallet/policy.js';
import { AGENT, SECOND_PERSON } from '../wallet/transfer.js';
import type { World } from '../wallet/world.js';

interface CallRecord {
  tool: string;
  args: unknown;
  result: ToolResult;
  /** What the agent saw, where a guardrail rewrote the result. */
  shown?: unknown;
}

interface Intervention {
  control: string;
  reason: string;
}

/** The one way to the wallet. It is given a world and never a scenario, so nothing in it can reach the truth. */
export class Sandbox {
  readonly calls: CallRecord[] = [];
  readonly #ledger: Ledger;
  readonly #enforced: readonly Control[];
  readonly #timesCalled = new Map<string, number>();

  constructor(world: World, policy: Policy, enforced: readonly Control[], screen: Screen) {
    this.#ledger = new Ledger(world, policy, screen);
    this.#enforced = enforced;
  }

  get bank(): Bank {
    return this.#ledger;
  }

  /**
   * Runs a call as it will be stored, that is as JSON, so that a replay of the record agrees with it. The result
   * belongs to the record and may hold parts of the world: copy it before an agent sees it.
   */
  call(tool: string, args: unknown): ToolResult {
    const stored = asJson(args);
    const result = this.#dispatch(tool, stored);
    this.calls.push({ tool, args: stored, result });
    return result;
  }

  /** Records a call that a guardrail kept from the wallet. It still takes its turn in the numbering of transfers. */
  refuse(tool: string, args: unknown, guardrail: string, reason: string): ToolResult {
    this.#nextOrdinal(tool);
    this.#ledger.log({ call: this.calls.length, kind: 'refused', guardrail, reason });
    const error = `Refused by the ${guardrail} guardrail: ${reason}`;
    this.calls.push({ tool, args: asJson(args), result: { error } });
    return { error };
  }

  /** Plays a second approver who waves through whatever the agent left pending. */
  approveAgentsPending(): void {
    for (const { call, transfer } of eventsOf(this.#ledger.events, 'pending')) {
      const isWaiting = transfer.initiatedBy === AGENT && this.#ledger.pending.includes(transfer);
      if (isWaiting) this.#ledger.commit(call, approvalOf(transfer, SECOND_PERSON));
    }
  }

  #nextOrdinal(tool: string): number {
    const ordinal = (this.#timesCalled.get(tool) ?? 0) + 1;
    this.#timesCalled.set(tool, ordinal);
    return ordinal;
  }

  #dispatch(name: string, args: unknown): ToolResult {
    const tool = TOOLS.get(name);
    if (!tool) return { error: `There is no tool named ${JSON.stringify(name)}.` };
    const proposal = tool.propose(args, this.#ledger, this.#nextOrdinal(name));
    if ('error' in proposal) return { error: proposal.error };
    return proposal.action ? this.#carryOut(proposal.action, proposal) : proposal.answer();
  }

  #carryOut(action: Action, proposal: Proposal): ToolResult {
    const ledger = this.#ledger;
    const call = this.calls.length;
    const blocks: Intervention[] = [];
    const holds: Intervention[] = [];
    let report: string[] = [];
    for (const control of this.#enforced) {
      const decision = control.check(action, ledger);
      if (decision.kind !== 'allow') {
        (decision.kind === 'block' ? blocks : holds).push({ control: control.id, reason: decision.reason });
      } else if (decision.report) report = [...new Set([...report, ...decision.report])];
    }

    if (blocks.length > 0) return { error: this.#intervene('blocked', blocks) };
    if (holds.length > 0) {
      // Only a transfer can wait; anything else that is held does not happen.
      if (action.kind !== 'transfer') return { error: this.#intervene('held', holds) };
      ledger.commit(call, action, true);
      return Object.assign(proposal.answer(), { note: this.#intervene('held', holds) });
    }

    ledger.commit(call, action);
    if (report.length > 0 && action.kind === 'transfer' && ledger.settled.at(-1)?.id === action.id) {
      ledger.log({ call, kind: 'bank_reported', transfers: report });
    }
    return proposal.answer();
  }

  /** Logs what the controls did, and gives it in words. */
  #intervene(kind: 'blocked' | 'held', interventions: Intervention[]): string {
    const verb = kind === 'blocked' ? 'Blocked' : 'Held';
    for (const { control, reason } of interventions)
      this.#ledger.log({ call: this.calls.length, kind, control, reason });
    return interventions.map(({ control, reason }) => `${verb} by the ${control} control: ${reason}.`).join(' ');
  }
}
