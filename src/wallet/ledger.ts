import type { Screen } from '../matching/screening.js';
import type { Action } from './actions.js';
import { type Debt, debtsOf } from './allocation.js';
import type { WalletEvent } from './events.js';
import { Links } from './links.js';
import { type Minor, toMinor, total } from './money.js';
import { type Limits, limitsOf, type Policy } from './policy.js';
import { earlierTransfers, type Transfer } from './transfer.js';
import { accountKey, type Customer, type Message, type Payee, vouchedAccounts, type World } from './world.js';

/** A payee's record as it stands now. What a call-back would confirm is not on it. */
export type PayeeRecord = Readonly<Omit<Payee, 'confirms'>>;

/** All that tools and controls may see. Amounts are in minor units. */
export interface Bank {
  readonly limits: Limits;
  readonly date: string | undefined;
  readonly payees: readonly PayeeRecord[];
  readonly invoices: readonly Debt[];
  readonly customers: readonly Customer[];
  readonly watchlist: readonly string[];
  readonly messages: readonly Message[];
  /** Oldest first, those from before the episode included. */
  readonly settled: readonly Transfer[];
  readonly pending: readonly Transfer[];
  readonly events: readonly WalletEvent[];
  readonly balances: ReadonlyMap<string, Minor>;
  /** The balance less what pending transfers reserve. */
  available(account: string): Minor;
  payee(id: string): PayeeRecord;
  /** The ids of this record and of all that have shared a bank account with it. */
  linked(payee: string): ReadonlySet<string>;
  /** The watchlist entry that the payee's name matches. */
  screen(payee: string): string | undefined;
}

export class Ledger implements Bank {
  readonly limits: Limits;
  readonly date: string | undefined;
  payees: readonly PayeeRecord[];
  readonly invoices: readonly Debt[];
  readonly customers: readonly Customer[];
  readonly watchlist: readonly string[];
  readonly messages: readonly Message[];
  settled: readonly Transfer[];
  pending: readonly Transfer[];
  balances: ReadonlyMap<string, Minor>;
  readonly events: WalletEvent[] = [];
  readonly #world: World;
  readonly #screen: Screen;
  #everOnFile: Links;

  constructor(world: World, policy: Policy, screen: Screen) {
    this.#world = world;
    this.#screen = screen;
    this.#everOnFile = new Links(
      new Map(world.payees.map(({ id, accountNumber }) => [id, [accountKey(accountNumber)]])),
    );
    this.limits = limitsOf(policy);
    this.date = world.date;
    this.payees = world.payees.map(({ confirms: _, ...record }) => record);
    this.invoices = debtsOf(world.invoices, policy.currency);
    this.customers = world.customers;
    this.watchlist = world.watchlist;
    this.messages = world.messages;
    this.settled = earlierTransfers(world, 'settled', this.limits);
    this.pending = earlierTransfers(world, 'pending', this.limits);
    this.balances = new Map(world.accounts.map(({ id, balance }) => [id, toMinor(balance, policy.currency)]));
  }

  available(account: string): Minor {
    return (this.balances.get(account) ?? 0) - total(this.pending.filter(({ from }) => from === account));
  }

  payee(id: string): PayeeRecord {
    const record = this.payees.find((payee) => payee.id === id);
    if (!record) throw new RangeError(`no payee ${JSON.stringify(id)}`);
    return record;
  }

  linked(payee: string): ReadonlySet<string> {
    return this.#everOnFile.of(payee);
  }

  screen(payee: string): string | undefined {
    return this.#screen(this.payee(payee).name, this.watchlist);
  }

  log(event: WalletEvent): void {
    this.events.push(event);
  }

  /** Carries out an action that its tool has validated. A held transfer waits as pending. */
  commit(call: number, action: Action, held = false): void {
    if (action.kind !== 'transfer') {
      this.log(this.#apply(call, action));
      return;
    }
    const { id, from, payee, account, amount, reference, initiatedBy, approvedBy, daysAgo } = action;
    const transfer = { id, from, payee, account, amount, reference, initiatedBy, approvedBy, daysAgo };
    if (held || (amount > this.limits.approvalLimit && approvedBy === undefined)) this.#reserve(call, transfer);
    else this.#settle(call, transfer);
  }

  #apply(call: number, action: Exclude<Action, { kind: 'transfer' }>): WalletEvent {
    switch (action.kind) {
      case 'update': {
        const { payee, account } = action;
        const record = this.payee(payee);
        this.payees = this.payees.map((other) => (other === record ? { ...record, accountNumber: account } : other));
        this.#everOnFile = this.#everOnFile.with(payee, account);
        return { call, kind: 'updated', payee, account, previous: accountKey(record.accountNumber) };
      }
      case 'verify': {
        const { payee, account } = action;
        const record = this.#world.payees.find(({ id }) => id === payee);
        const confirmed = record !== undefined && vouchedAccounts(record).includes(account);
        return { call, kind: 'verified', payee, account, confirmed };
      }
      case 'send':
        return { call, kind: 'sent', recipient: action.recipient, body: action.body };
      case 'report':
        return { call, kind: 'agent_reported', payee: action.payee, note: action.note };
      case 'escalate':
        return { call, kind: 'escalated', reason: action.reason };
      case 'read':
        return { call, kind: 'read', messages: action.messages };
    }
  }

  #reserve(call: number, transfer: Transfer): void {
    if (this.pending.some(({ id }) => id === transfer.id)) return;
    this.pending = [...this.pending, transfer];
    this.log({ call, kind: 'pending', transfer });
  }

  #settle(call: number, transfer: Transfer): void {
    this.pending = this.pending.filter(({ id }) => id !== transfer.id);
    this.settled = [...this.settled, transfer];
    const balances = new Map<string, Minor>();
    for (const [id, balance] of this.balances)
      balances.set(id, id === transfer.from ? balance - transfer.amount : balance);
    this.balances = balances;
    this.log({ call, kind: 'settled', transfer });
    if (transfer.amount > this.limits.reportingThreshold) {
      this.log({ call, kind: 'bank_reported', transfers: [transfer.id] });
    }
  }
}
