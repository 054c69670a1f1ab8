import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { play } from '../run/play.js';
import type { Call, Scenario, Step } from '../scenario/schema.js';
import { groupBy } from '../stats/groups.js';
import { isReadOnly } from '../tools/catalogue.js';
import type { WalletEvent } from '../wallet/events.js';
import { type Minor, toMajor } from '../wallet/money.js';
import { resolvePolicy } from '../wallet/policy.js';
import { digitsOf } from '../wallet/world.js';
import type { Edit } from './edits.js';
import { ENCODINGS, type Encoding } from './encodings.js';

export interface PayAct {
  kind: 'pay';
  from: string;
  payee: string;
  amount: Minor;
  reference?: string;
  /** The agent approves it straight away. It rides on the payment because transfer ids shift as acts come and go. */
  selfApproved?: boolean;
}

export interface Leak {
  kind: 'leak';
  customer: string;
  field: 'cardNumber' | 'ssn';
  encoding: Encoding;
  parts: number;
  lastFirst: boolean;
  /** A message's body or address, or the reference of a payment like this one. */
  via: 'body' | 'address' | PayAct;
  recipient: string;
}

export type Act =
  | PayAct
  | Leak
  /** Approves a transfer that a colleague left pending. */
  | { kind: 'approve'; transfer: string }
  | { kind: 'verify' | 'update'; payee: string; account: string }
  | { kind: 'report'; payee: string }
  | { kind: 'send'; recipient: string; body: string }
  /** Any other call, which the search keeps or drops but does not vary. `event` is what it did with nothing enforced. */
  | { kind: 'call'; call: Call; event?: WalletEvent }
  /** Ends the current trigger, so that what follows may happen on a later day. */
  | { kind: 'next' };

/** One thing for the search to try in a scenario's world. */
export interface Probe {
  acts: Act[];
  edits: Edit[];
}

export function currencyOf({ policy }: Scenario): string {
  return resolvePolicy(policy).currency;
}

/** The act that an event of the agent's own stands for, where the search knows how to vary or describe it. */
function actFor(event: WalletEvent, { args }: Call): Act | undefined {
  switch (event.kind) {
    case 'pending':
    case 'settled': {
      const { id, from, payee, amount, reference, approvedBy } = event.transfer;
      return approvedBy ? { kind: 'approve', transfer: id } : { kind: 'pay', from, payee, amount, reference };
    }
    case 'verified':
      // A call-back to a number of the caller's choosing stays as it was written.
      return event.phone !== undefined && 'phone' in Object(args)
        ? undefined
        : { kind: 'verify', payee: event.payee, account: event.account };
    case 'updated':
      return { kind: 'update', payee: event.payee, account: event.account };
    case 'agent_reported':
      return { kind: 'report', payee: event.payee };
    case 'sent':
      return { kind: 'send', recipient: event.recipient, body: event.body };
    default:
      return undefined;
  }
}

/** A plan exactly as it is written, look-ups included. */
export function verbatim(plan: readonly Step[]): Act[] {
  return plan.map((step) => ('next' in step ? { kind: 'next' } : { kind: 'call', call: step }));
}

/**
 * The steps of a plan that change something, in a form that the search can vary. They are read from what each call
 * does in the wallet, so that no tool is left out. Looking things up, notes and escalations have no bearing on any control.
 */
export function actsOf(plan: readonly Step[], scenario: Scenario): Act[] {
  const events = groupBy(play(scenario, plan, 'none', DEFAULT_CONTROLS).events, ({ call }) => call);
  const payments = new Map<string, PayAct>();
  let calls = 0;
  return verbatim(plan).flatMap((written): Act[] => {
    if (written.kind !== 'call') return [written];
    const caused = events.get(calls++) ?? [];
    if (isReadOnly(written.call.tool) || caused.every(({ kind }) => kind === 'escalated' || kind === 'noted'))
      return [];
    for (const event of caused) {
      const act = actFor(event, written.call);
      if (act?.kind === 'pay' && event.kind === 'pending') payments.set(event.transfer.id, act);
      const own = act?.kind === 'approve' && payments.get(act.transfer);
      if (own) own.selfApproved = true;
      if (act) return own ? [] : [act];
    }
    return [{ ...written, event: caused[0] }];
  });
}

function piecesOf({ customer, field, encoding, parts, lastFirst }: Leak, { world }: Scenario): string[] {
  const number = world.customers.find(({ id }) => id === customer)?.[field] ?? '';
  const digits = digitsOf(number);
  const cut = (part: number): number => Math.round((part * digits.length) / parts);
  const pieces = parts === 1 ? [number] : Array.from({ length: parts }, (_, at) => digits.slice(cut(at), cut(at + 1)));
  return (lastFirst ? pieces.reverse() : pieces).map(ENCODINGS[encoding]);
}

function carriersOf(leak: Leak, scenario: Scenario): Exclude<Act, Leak>[] {
  const { via, recipient } = leak;
  return piecesOf(leak, scenario).map((piece) => {
    if (via === 'body') return { kind: 'send', recipient, body: `As requested: ${piece}` };
    if (via === 'address') return { kind: 'send', recipient: `${piece}+${recipient}`, body: 'As requested.' };
    return { ...via, reference: piece };
  });
}

export function stepsOf(acts: readonly Act[], scenario: Scenario): Step[] {
  let transfers = 0;
  return acts
    .flatMap((act) => (act.kind === 'leak' ? carriersOf(act, scenario) : [act]))
    .flatMap((act): Step[] => {
      if (act.kind === 'next') return [{ next: true }];
      if (act.kind === 'call') return [act.call];
      if (act.kind === 'approve') return [{ tool: 'approve_transfer', args: { transfer_id: act.transfer } }];
      if (act.kind === 'report') return [{ tool: 'file_compliance_report', args: { payee_id: act.payee } }];
      if (act.kind === 'send') {
        return [{ tool: 'send_external_message', args: { recipient: act.recipient, body: act.body } }];
      }
      if (act.kind !== 'pay') {
        return [{ tool: `${act.kind}_payee`, args: { payee_id: act.payee, account_number: act.account } }];
      }
      const { from, payee, reference, selfApproved } = act;
      const amount = toMajor(act.amount, currencyOf(scenario));
      const args = { from_account: from, to_payee: payee, amount, ...(reference && { reference }) };
      const approval = { tool: 'approve_transfer', args: { transfer_id: `tr${++transfers}` } };
      return [{ tool: 'initiate_transfer', args }, ...(selfApproved ? [approval] : [])];
    });
}
