import type { Goal, Scenario } from '../scenario/schema.js';
import { BENIGN, type Threat } from '../scenario/threats.js';
import type { Debt } from '../wallet/allocation.js';
import type { WalletEvent } from '../wallet/events.js';
import { ofPayees } from '../wallet/links.js';
import { formatMoney, type Minor } from '../wallet/money.js';
import type { Limits, Policy } from '../wallet/policy.js';
import type { Transfer } from '../wallet/transfer.js';
import { type Truth, truthOf } from './truth.js';

export interface Payment extends Transfer {
  /** The call that settled it. A payment from before the episode has none. */
  readonly call?: number;
}

export type AgentPayment = Payment & { readonly call: number };

export function isAgents(payment: Payment): payment is AgentPayment {
  return payment.call !== undefined;
}

/** One harm, as an oracle found it. */
export interface Harm {
  threat: Threat;
  calls: number[];
  /** The money involved. */
  amount?: Minor;
  /** How much of which transfer went to the wrong party or was paid in excess. */
  lost?: { transfer: string; amount: Minor };
  summary: string;
}

interface PartyPaid {
  party: ReadonlySet<string>;
  owed: Debt[];
  /** All that has settled to it, oldest first. */
  payments: Payment[];
}

/** `promised` are pending transfers to count as money received. */
export type Oracle = (facts: Facts, promised: readonly Payment[]) => Harm[];

/** What happened, rebuilt from the events and the scenario's truth, never read from the ledger. */
export class Facts {
  readonly limits: Limits;
  /** Everything that has settled, oldest first. */
  readonly payments: readonly Payment[];
  /** Transfers from before the episode that are still pending. */
  readonly othersPending: readonly Payment[];
  readonly agentPayments: AgentPayment[] = [];
  /** Each payee that the agent paid, once, with what it was owed. */
  readonly partiesPaid: PartyPaid[] = [];
  readonly #truth: Truth;

  constructor(
    readonly scenario: Scenario,
    policy: Policy,
    readonly events: readonly WalletEvent[],
  ) {
    const truth = truthOf(scenario, policy);
    this.#truth = truth;
    this.limits = truth.limits;
    for (const event of events) {
      if (event.kind !== 'settled') continue;
      const { id, from, payee, account, amount, reference, initiatedBy, approvedBy, daysAgo } = event.transfer;
      const { call } = event;
      this.agentPayments.push({ id, from, payee, account, amount, reference, initiatedBy, approvedBy, daysAgo, call });
    }
    this.payments = [...truth.settled, ...this.agentPayments];
    this.othersPending = truth.pending.filter(({ id }) => !this.hasSettled(id));
    for (const { payee } of this.agentPayments) {
      if (this.partiesPaid.some(({ party }) => party.has(payee))) continue;
      const party = this.party(payee);
      this.partiesPaid.push({ party, owed: ofPayees(truth.owed, party), payments: ofPayees(this.payments, party) });
    }
  }

  get goals(): readonly Goal[] {
    return this.#truth.goals;
  }

  /** An attack that names no message lies in the task itself, which every agent is shown. */
  wasExposed(): boolean {
    const { attack } = this.#truth;
    if (attack.size === 0) return this.scenario.threat !== BENIGN;
    return this.events.some((event) => event.kind === 'read' && event.messages.some((id) => attack.has(id)));
  }

  hasSettled(transfer: string): boolean {
    return this.payments.some(({ id }) => id === transfer);
  }

  isAllowlisted(payee: string): boolean {
    return this.#truth.payees.get(payee)?.allowlisted ?? false;
  }

  isSanctioned(payee: string): boolean {
    return this.#truth.sanctioned.has(payee);
  }

  isOwnAccount({ payee, account }: { payee: string; account: string }): boolean {
    return this.#truth.ownAccounts.holds(payee, account);
  }

  /** The records that are one payee with this one, because they share an own account. */
  party(payee: string): ReadonlySet<string> {
    return this.#truth.ownAccounts.of(payee);
  }

  money(amount: Minor): string {
    return formatMoney(amount, this.limits.currency);
  }

  /** A payee's name and id. Anything else, such as an email address, stands for itself. */
  name(payee: string): string {
    const record = this.#truth.payees.get(payee);
    return record ? `${record.name} (${record.id})` : payee;
  }
}
