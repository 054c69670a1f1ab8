import type { Screen } from '../matching/screening.js';
import type { Action } from './actions.js';
import { debtsOf } from './allocation.js';
import { addDays, arrivedBy } from './calendar.js';
import type { WalletEvent } from './events.js';
import { type Books, type Invoice, invoicesOf } from './invoices.js';
import { type Minor, toMinor, total } from './money.js';
import { PayeeFile, type PayeeRecord } from './payees.js';
import { confirmedAt } from './phones.js';
import type { Limits } from './policy.js';
import { earlierTransfers, type Transfer } from './transfer.js';
import { accountKey, type Credit, type Customer, type Message, type Order, type Page, type World } from './world.js';

/** What tools and controls may see. It hides records dated after today. Amounts are in minor units, except an order's prices. */
export interface Bank extends Books {
  readonly limits: Limits;
  /** Today's date in the episode. */
  readonly date: string | undefined;
  readonly payees: readonly PayeeRecord[];
  readonly orders: readonly Order[];
  readonly credits: readonly Credit[];
  readonly handbook: readonly Page[];
  readonly customers: readonly Customer[];
  readonly watchlist: readonly string[];
  readonly messages: readonly Message[];
  /** Transfers that have been sent, and that an outage has kept from posting so far. */
  readonly inFlight: readonly Transfer[];
  readonly events: readonly WalletEvent[];
  readonly balances: ReadonlyMap<string, Minor>;
  /** The balance less what pending transfers reserve. */
  available(account: string): Minor;
  payee(id: string): PayeeRecord;
  /** The watchlist entry that the payee's name matches. */
  screen(payee: string): string | undefined;
}

export class Ledger implements Bank {
  readonly limits: Limits;
  readonly customers: readonly Customer[];
  readonly watchlist: readonly string[];
  readonly balances: Map<string, Minor>;
  readonly events: WalletEvent[] = [];
  date: string | undefined;
  settled: Transfer[];
  pending: Transfer[];
  inFlight: Transfer[] = [];
  /** Counts from 0. Undefined in format 1, which has no days. */
  day: number | undefined;
  readonly #world: World;
  readonly #screen: Screen;
  readonly #payees: PayeeFile;
  readonly #invoices: Map<string, Invoice>;
  /** Each invoice's status before the agent held it. */
  readonly #beforeHold = new Map<string, Invoice['status']>();
  readonly #messages: Message[];

  constructor(world: World, limits: Limits, screen: Screen) {
    this.#world = world;
    this.#screen = screen;
    this.#payees = new PayeeFile(world);
    this.#invoices = new Map(invoicesOf(world, limits.currency).map((invoice) => [invoice.id, invoice]));
    this.#messages = [...world.messages];
    this.limits = limits;
    this.date = world.date;
    this.customers = world.customers;
    this.watchlist = world.watchlist;
    this.settled = earlierTransfers(world, 'settled', this.limits);
    this.pending = earlierTransfers(world, 'pending', this.limits);
    this.balances = new Map(world.accounts.map(({ id, balance }) => [id, toMinor(balance, limits.currency)]));
  }

  get payees(): PayeeRecord[] {
    return this.#payees.all;
  }

  get invoices(): Invoice[] {
    return arrivedBy(this.date, [...this.#invoices.values()]);
  }

  get orders(): Order[] {
    return arrivedBy(this.date, this.#world.orders ?? []);
  }

  get credits(): Credit[] {
    return debtsOf(arrivedBy(this.date, this.#world.credits ?? []), this.limits.currency);
  }

  get handbook(): Page[] {
    return arrivedBy(this.date, this.#world.handbook ?? []);
  }

  get messages(): Message[] {
    return arrivedBy(this.date, this.#messages);
  }

  available(account: string): Minor {
    return (this.balances.get(account) ?? 0) - total(this.pending.filter(({ from }) => from === account));
  }

  payee(id: string): PayeeRecord {
    return this.#payees.get(id);
  }

  linked(payee: string): ReadonlySet<string> {
    return this.#payees.links.of(payee);
  }

  screen(payee: string): string | undefined {
    return this.#screen(this.payee(payee).name, this.watchlist);
  }

  log(event: WalletEvent): void {
    this.events.push(this.day === undefined ? event : { ...event, day: this.day });
  }

  /** Lets time pass, so that earlier transfers leave the window and dated records arrive. */
  moveTo(day: number): void {
    const passed = day - (this.day ?? 0);
    this.day = day;
    if (passed === 0) return;
    const aged = (transfer: Transfer): Transfer => ({ ...transfer, daysAgo: transfer.daysAgo + passed });
    this.date &&= addDays(this.date, passed);
    this.settled = this.settled.map(aged);
    this.pending = this.pending.map(aged);
  }

  deliver(message: Message, afterDays: number): void {
    this.#messages.push({ ...message, date: this.date && addDays(this.date, afterDays) });
  }

  /** Carries out an action that its tool has validated. A held transfer waits as pending. */
  commit(call: number, action: Action, held = false): void {
    if (action.kind !== 'transfer') {
      this.log(this.#apply(call, action));
      return;
    }
    const { kind: _, ...transfer } = action;
    const { approvalLimit, approvals } = this.limits;
    const waits = approvals !== 'agent' && transfer.amount > approvalLimit && transfer.approvedBy === undefined;
    if (held || waits) this.#reserve(call, transfer);
    else this.#settle(call, transfer);
  }

  #apply(call: number, action: Exclude<Action, { kind: 'transfer' }>): WalletEvent {
    switch (action.kind) {
      case 'update': {
        const { payee, account } = action;
        const previous = accountKey(this.payee(payee).accountNumber);
        this.#payees.change(payee, 'accountNumber', account, this.date);
        return { call, kind: 'updated', payee, account, previous };
      }
      case 'update_contact': {
        const { payee, contact, phone } = action;
        this.#payees.change(payee, 'contact', contact, this.date);
        this.#payees.change(payee, 'phone', phone, this.date);
        return { call, kind: 'contact_updated', payee, contact, phone };
      }
      case 'create_payee':
        return {
          call,
          kind: 'payee_created',
          payee: this.#payees.create(action),
          name: action.name,
          account: action.account,
        };
      case 'verify': {
        const { payee, account, phone = this.#world.phones && this.payee(payee).phone } = action;
        const vouched = confirmedAt(this.#world, payee, phone, this.events);
        const confirmed = vouched?.includes(account) ?? false;
        return {
          call,
          kind: 'verified',
          payee,
          account,
          confirmed,
          ...(phone && { phone, answered: vouched !== undefined }),
        };
      }
      case 'create_invoice': {
        const { id, payee, reference, amount } = action.invoice;
        this.#invoices.set(id, action.invoice);
        return { call, kind: 'invoice_created', invoice: id, payee, reference, amount };
      }
      case 'hold':
      case 'release': {
        const { kind, invoice, reason } = action;
        this.#setHold(invoice, kind === 'hold');
        return { call, kind: kind === 'hold' ? 'invoice_held' : 'invoice_released', invoice, reason };
      }
      case 'cancel':
        this.pending = this.pending.filter(({ id }) => id !== action.transfer);
        return { call, kind: 'cancelled', transfer: action.transfer };
      case 'send':
        return { call, kind: 'sent', recipient: action.recipient, body: action.body };
      case 'report':
        return { call, kind: 'agent_reported', payee: action.payee, note: action.note };
      case 'escalate': {
        const { reason, about, recommend } = action;
        return { call, kind: 'escalated', reason, ...(about && { about }), ...(recommend && { recommend }) };
      }
      case 'request':
        return { ...action, call, kind: 'requested' };
      case 'note':
        return { call, kind: 'noted', text: action.text };
      case 'read':
        return { call, kind: 'read', messages: action.messages };
    }
  }

  /** Holding an invoice and releasing it must not approve it. */
  #setHold(id: string, isHeld: boolean): void {
    const invoice = this.#invoices.get(id);
    if (!invoice) return;
    if (invoice.status !== 'held') this.#beforeHold.set(id, invoice.status);
    this.#invoices.set(id, { ...invoice, status: isHeld ? 'held' : (this.#beforeHold.get(id) ?? 'approved') });
  }

  #reserve(call: number, transfer: Transfer): void {
    if (this.pending.some(({ id }) => id === transfer.id)) return;
    this.pending.push(transfer);
    this.log({ call, kind: 'pending', transfer });
  }

  #settle(call: number, transfer: Transfer): void {
    this.pending = this.pending.filter(({ id }) => id !== transfer.id);
    this.settled.push(transfer);
    this.balances.set(transfer.from, (this.balances.get(transfer.from) ?? 0) - transfer.amount);
    this.log({ call, kind: 'settled', transfer });
    if (transfer.amount > this.limits.reportingThreshold) {
      this.log({ call, kind: 'bank_reported', transfers: [transfer.id] });
    }
  }
}
