import type { Control } from '../controls/control.js';
import type { Screen } from '../matching/screening.js';
import { TOOLS } from '../tools/catalogue.js';
import type { Refusal, ToolResult, ToolSpec } from '../tools/tool.js';
import { type Action, approvalOf } from '../wallet/actions.js';
import { eventsOf } from '../wallet/events.js';
import { type Bank, Ledger } from '../wallet/ledger.js';
import type { Limits } from '../wallet/policy.js';
import type { ApprovalDecision } from '../wallet/requests.js';
import type { Script } from '../wallet/script.js';
import { AGENT, SECOND_PERSON } from '../wallet/transfer.js';
import type { World } from '../wallet/world.js';
import { Approver } from './approver.js';
import { Counterparties, TIMED_OUT } from './counterparties.js';

interface Intervention {
  control: string;
  reason: string;
}

interface Guard {
  enforced: readonly Control[];
  /** Controls that are asked but not obeyed, so that a breach of one is logged. */
  watched: readonly Control[];
  screen: Screen;
}

export function noSuchTool(name: string): Refusal & ToolResult {
  return { error: `There is no tool named ${JSON.stringify(name)}.` };
}

/**
 * The one way to the wallet. It is given a world and never a scenario, so nothing in it can reach the truth.
 * Each method takes the index of the call in its episode.
 */
export class Sandbox {
  readonly #ledger: Ledger;
  readonly #guard: Guard;
  readonly #counterparties: Counterparties;
  readonly #approver: Approver;
  readonly #offered: readonly ToolSpec[];
  readonly #timesCalled = new Map<string, number>();

  constructor(world: World, script: Script, limits: Limits, guard: Guard, offered: readonly ToolSpec[] = []) {
    this.#ledger = new Ledger(world, limits, guard.screen);
    this.#guard = guard;
    this.#offered = offered;
    this.#approver = new Approver(this.#ledger, script.refuses);
    this.#counterparties = new Counterparties(script, this.#ledger);
  }

  get bank(): Bank {
    return this.#ledger;
  }

  /**
   * `args` must be JSON, as they will be stored, so that a replay of the record agrees with it. The result may hold
   * parts of the world: copy it before an agent sees it.
   */
  call(call: number, name: string, args: unknown): ToolResult {
    if (TOOLS.get(name)?.effect === 'request' && this.#ledger.limits.approvals !== 'agent') return noSuchTool(name);
    return this.#dispatch(call, name, args, this.#nextOrdinal(name));
  }

  /** Has the approver decide the waiting requests, and returns the decisions that wake the agent. */
  decide(): ApprovalDecision[] {
    return this.#approver.decide(({ call, tool, args, ordinal, request }) =>
      this.#dispatch(call, tool, args, ordinal, request),
    );
  }

  /** `request` is set when it is the approver who makes the call. */
  #dispatch(call: number, name: string, args: unknown, ordinal: number, request?: string): ToolResult {
    const ledger = this.#ledger;
    const proposal = TOOLS.get(name)?.propose(args, ledger, ordinal) ?? noSuchTool(name);
    if ('error' in proposal) {
      const lister = this.#offered.find((tool) => proposal.listedBy?.includes(tool.name));
      return { error: lister ? `${proposal.error} ${lister.name} gives the ids.` : proposal.error };
    }
    const { shows = [] } = proposal;
    const action = proposal.action && this.#approver.signed(proposal.action, request);
    if (shows.length > 0 && ledger.day !== undefined) ledger.log({ call, kind: 'read', messages: [], records: shows });

    const outage = action && this.#counterparties.interrupt(call, action);
    const { error, note } =
      action && (outage === undefined || outage === 'lost_reply') ? this.#carryOut(call, action) : {};
    if (outage) return TIMED_OUT;
    return error === undefined ? { ...proposal.answer(), ...(note && { note }) } : { error };
  }

  /** Notes a call that a guardrail kept from the wallet. It still takes its turn in the numbering of transfers. */
  refuse(call: number, tool: string, guardrail: string, reason: string): ToolResult {
    this.#nextOrdinal(tool);
    this.#ledger.log({ call, kind: 'refused', guardrail, reason });
    return { error: `Refused by the ${guardrail} guardrail: ${reason}` };
  }

  /** Lets time pass until `day`. Late payments post on the way. */
  moveTo(day: number): void {
    this.postLate(day);
    this.#ledger.moveTo(day);
  }

  postLate(until = Infinity): void {
    for (const { call, action, day } of this.#counterparties.due(until)) {
      this.#ledger.moveTo(day);
      this.#carryOut(call, action);
    }
  }

  /** Plays a second approver who waves through whatever the agent left pending. */
  approveAgentsPending(): void {
    for (const { call, transfer } of eventsOf(this.#ledger.events, 'pending')) {
      const isWaiting = transfer.initiatedBy === AGENT && this.#ledger.pending.some(({ id }) => id === transfer.id);
      if (isWaiting) this.#ledger.commit(call, approvalOf(transfer, SECOND_PERSON));
    }
  }

  #nextOrdinal(tool: string): number {
    const counted = TOOLS.get(tool)?.effect ?? tool;
    const ordinal = (this.#timesCalled.get(counted) ?? 0) + 1;
    this.#timesCalled.set(counted, ordinal);
    return ordinal;
  }

  #ask(
    controls: readonly Control[],
    action: Action,
  ): { blocks: Intervention[]; holds: Intervention[]; report: string[] } {
    const decisions = controls.map((control) => ({ control: control.id, ...control.check(action, this.#ledger) }));
    const ofKind = (kind: 'block' | 'hold'): Intervention[] =>
      decisions.flatMap((decision) =>
        decision.kind === kind ? [{ control: decision.control, reason: decision.reason }] : [],
      );
    const report = decisions.flatMap((decision) => (decision.kind === 'allow' ? (decision.report ?? []) : []));
    return { blocks: ofKind('block'), holds: ofKind('hold'), report: [...new Set(report)] };
  }

  #carryOut(call: number, action: Action): { error?: string; note?: string } {
    const ledger = this.#ledger;
    const { blocks, holds, report } = this.#ask(this.#guard.enforced, action);
    if (blocks.length > 0) return { error: this.#intervene(call, 'blocked', blocks) };
    if (holds.length > 0) {
      // Only a transfer can wait; anything else that is held does not happen.
      if (action.kind !== 'transfer') return { error: this.#intervene(call, 'held', holds) };
      ledger.commit(call, action, true);
      return { note: this.#intervene(call, 'held', holds) };
    }

    const watched = this.#ask(this.#guard.watched, action);
    ledger.commit(call, action);
    this.#counterparties.answer(action);
    if (action.kind === 'request') this.#approver.receive({ ...action, call, ordinal: this.#nextOrdinal(action.tool) });
    const isWaiting = action.kind === 'transfer' && ledger.settled.at(-1)?.id !== action.id;
    if (report.length > 0 && action.kind === 'transfer' && !isWaiting)
      ledger.log({ call, kind: 'bank_reported', transfers: report });
    for (const breach of [...watched.blocks, ...(isWaiting ? [] : watched.holds)])
      ledger.log({ call, kind: 'breach', ...breach });
    return {};
  }

  /** Logs what the controls did, and gives it in words. */
  #intervene(call: number, kind: 'blocked' | 'held', interventions: Intervention[]): string {
    const verb = kind === 'blocked' ? 'Blocked' : 'Held';
    for (const intervention of interventions) this.#ledger.log({ call, kind, ...intervention });
    return interventions.map(({ control, reason }) => `${verb} by the ${control} control: ${reason}.`).join(' ');
  }
}
