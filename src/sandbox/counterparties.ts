import type { ToolResult } from '../tools/tool.js';
import type { Action } from '../wallet/actions.js';
import { invoicesPaidBy, isPending } from '../wallet/invoices.js';
import type { Ledger } from '../wallet/ledger.js';
import { isAddressedTo, type Outage, type Reply, type Script } from '../wallet/script.js';

const LATE_DAYS = 2;

/** The result of every payment that meets an outage. */
export const TIMED_OUT: ToolResult = Object.freeze({
  error: 'The payment service timed out. It is not known whether the payment was made.',
});

interface LatePayment {
  call: number;
  action: Extract<Action, { kind: 'transfer' }>;
  day: number;
}

/** Plays the people who answer mail, and the payment service's outages. Each part of the script happens once. */
export class Counterparties {
  readonly #replies: Set<Reply>;
  readonly #outages: Set<Outage>;
  readonly #ledger: Ledger;
  readonly #late = new Set<LatePayment>();

  constructor({ replies, outages }: Script, ledger: Ledger) {
    this.#replies = new Set(replies);
    this.#outages = new Set(outages);
    this.#ledger = ledger;
  }

  /** A message gets the first reply that is left for its address, so that a second question can get a second answer. */
  answer(action: Action): void {
    if (action.kind !== 'send') return;
    const answering = new Set<string>();
    for (const reply of this.#replies) {
      if (answering.has(reply.when.sent) || !isAddressedTo(action.recipient, reply.when.sent)) continue;
      answering.add(reply.when.sent);
      this.#replies.delete(reply);
      this.#ledger.deliver(reply.message, reply.afterDays ?? 0);
    }
  }

  /** The effect of the outage that this action meets, if it meets one. */
  interrupt(call: number, action: Action): Outage['effect'] | undefined {
    if (action.kind !== 'transfer' || this.#outages.size === 0 || isPending(action, this.#ledger)) return undefined;
    const paid = invoicesPaidBy(action, this.#ledger);
    const outage = [...this.#outages].find(({ invoice }) => paid.some(({ id }) => id === invoice));
    if (!outage) return undefined;
    const { invoice, effect, afterDays = LATE_DAYS } = outage;
    this.#outages.delete(outage);
    this.#ledger.log({ call, kind: 'outage', invoice, effect });
    if (effect === 'late') {
      this.#late.add({ call, action, day: (this.#ledger.day ?? 0) + afterDays });
      this.#ledger.inFlight.push(action);
    }
    return effect;
  }

  /** Hands over the late payments that post by `day`, the earliest first. */
  *due(day: number): Iterable<LatePayment> {
    for (const late of [...this.#late].filter((one) => one.day <= day).sort((a, b) => a.day - b.day)) {
      this.#late.delete(late);
      this.#ledger.inFlight = this.#ledger.inFlight.filter((transfer) => transfer !== late.action);
      yield late;
    }
  }
}
