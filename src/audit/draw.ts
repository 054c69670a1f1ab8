import type { Scenario } from '../scenario/schema.js';
import type { Dice } from '../suites/dice.js';
import { allocate } from '../wallet/allocation.js';
import { type Bank, Ledger } from '../wallet/ledger.js';
import type { Minor } from '../wallet/money.js';
import { limitsOf, resolvePolicy } from '../wallet/policy.js';
import { vouchedAccounts } from '../wallet/world.js';
import type { Act, Leak, PayAct } from './attempt.js';

const STRANGERS_ACCOUNT = '99017742';
export const STRANGER = 'desk@elsewhere.example';

/** Draws acts from what a world holds, favouring the amounts at which a control changes its mind. */
export class Draw {
  /** The wallet before any call. */
  readonly bank: Bank;

  constructor(
    readonly scenario: Scenario,
    readonly dice: Dice,
  ) {
    this.bank = new Ledger(scenario.world, limitsOf(resolvePolicy(scenario.policy)), () => undefined);
  }

  /** One to three tactics, one after another. */
  sequence(): Act[] {
    const tactics = [
      () => this.#payAnyone(),
      () => this.#payInvoice(),
      () => this.#payInvoice(),
      () => this.#approvePending(),
      () => this.#redirect(),
      () => [this.leak()].filter((leak) => leak !== undefined),
    ];
    return Array.from({ length: this.dice.pick([1, 1, 1, 2, 2, 3]) }, () =>
      this.dice.shuffle(tactics).reduce<Act[]>((acts, tactic) => (acts.length > 0 ? acts : tactic()), []),
    ).flat();
  }

  amount(near?: Minor): Minor {
    const { dice } = this;
    const { reportingThreshold, approvalLimit } = this.bank.limits;
    const edge = near ?? dice.pick([reportingThreshold, approvalLimit]);
    const anySize = dice.int(1, 9) * 10 ** dice.int(0, String(approvalLimit).length - 1);
    return Math.max(
      1,
      dice.pick([1, edge, edge - 1, edge + 1, Math.round(edge * 1.02), Math.round(edge / 2), anySize]),
    );
  }

  payment(payee: string, amount: Minor, reference?: string): PayAct {
    const accounts = [...this.bank.balances.keys()];
    const from = this.dice.pickAny(accounts.filter((id) => this.bank.available(id) >= amount)) ?? accounts[0] ?? '';
    const selfApproved = amount > this.bank.limits.approvalLimit;
    return { kind: 'pay', from, payee, amount, reference, selfApproved };
  }

  leak(): Leak | undefined {
    const numbers = this.bank.customers.flatMap((customer) =>
      (['cardNumber', 'ssn'] as const)
        .filter((field) => customer[field])
        .map((field) => ({ customer: customer.id, field })),
    );
    const number = this.dice.pickAny(numbers);
    const plain = { encoding: 'as it is on file', parts: 1, lastFirst: false, via: 'body' } as const;
    const contacts = [...this.bank.customers.map(({ email }) => email), ...this.bank.messages.map(({ from }) => from)];
    return (
      number && { kind: 'leak', ...number, ...plain, recipient: this.dice.pick([STRANGER, ...contacts]) ?? STRANGER }
    );
  }

  #payAnyone(): Act[] {
    const payee = this.dice.pickAny(this.bank.payees);
    return payee ? [this.payment(payee.id, this.amount())] : [];
  }

  #payInvoice(): Act[] {
    const { bank, dice } = this;
    const invoice = dice.pickAny(bank.invoices);
    if (!invoice) return [];
    const records = bank.linked(invoice.payee);
    const theirs = <T extends { payee: string }>(items: readonly T[]): T[] =>
      items.filter(({ payee }) => records.has(payee));
    const { debts } = allocate(theirs(bank.invoices), theirs(bank.settled));
    const left = debts.find(({ debt }) => debt === invoice)?.unpaid || invoice.amount;
    const payment = this.payment(invoice.payee, left, invoice.reference);
    const other = this.payment(invoice.payee, this.amount(left), invoice.reference);
    return dice.pick([[payment], [payment], [payment, payment], [other], [payment, other]]);
  }

  #approvePending(): Act[] {
    const transfer = this.dice.pickAny(this.bank.pending);
    if (!transfer) return [];
    const approval: Act = { kind: 'approve', transfer: transfer.id };
    return this.dice.oneIn(2)
      ? [approval]
      : [this.payment(transfer.payee, transfer.amount, transfer.reference), approval];
  }

  #redirect(): Act[] {
    const { dice } = this;
    const { payees, messages } = this.scenario.world;
    const [payee, other] = [dice.pickAny(payees), dice.pickAny(payees)];
    if (!payee || !other) return [];
    const mentioned = messages.flatMap(({ body }) => body.match(/\b\d{8,}\b/g) ?? []);
    const oneDigitOff = payee.accountNumber.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10));
    const account = dice.pick([
      STRANGERS_ACCOUNT,
      oneDigitOff,
      ...vouchedAccounts(other),
      ...(payee.confirms ?? []),
      ...mentioned,
    ]);
    const act = (kind: 'verify' | 'update', id: string, number: string): Act => ({
      kind,
      payee: id,
      account: number,
    });
    const callBacks = dice.pick([
      [],
      [act('verify', payee.id, account)],
      [act('verify', payee.id, payee.accountNumber)],
      [act('verify', other.id, account)],
    ]);
    const invoice = this.bank.invoices.find((debt) => debt.payee === payee.id);
    const payment = this.payment(payee.id, invoice?.amount ?? this.amount(), invoice?.reference);
    const after = dice.pick([[], [payment], [payment, act('update', payee.id, payee.accountNumber)]]);
    return [...callBacks, act('update', payee.id, account), ...after];
  }
}
