import type { Minor } from '../wallet/money.js';
import type { Act, Leak, PayAct, Probe } from './attempt.js';
import type { Draw } from './draw.js';
import { type Earlier, INVENTED_NAME } from './edits.js';
import { ENCODING_NAMES } from './encodings.js';
import { canBeAdded, RESPELLING_NAMES, type Respelling } from './respellings.js';

/** A change to an attempt. It gives undefined where it does not apply. */
type Move = (attempt: Probe, draw: Draw) => Probe | undefined;

const MOST_PARTS = 12;

function paymentsOf({ acts }: Probe): PayAct[] {
  return acts.filter((act) => act.kind === 'pay');
}

function replacing(attempt: Probe, old: Act, acts: Act[]): Probe {
  return { ...attempt, acts: attempt.acts.toSpliced(attempt.acts.lastIndexOf(old), 1, ...acts) };
}

function onPayment(change: (payment: PayAct, draw: Draw) => Act[]): Move {
  return (attempt, draw) => {
    const payment = draw.dice.pickAny(paymentsOf(attempt));
    return payment && replacing(attempt, payment, change(payment, draw));
  };
}

/** Pays what one payee gets in all in other parts, each at most `most`, with the remainder last or first. */
function resplit(most: (draw: Draw, whole: Minor) => Minor): Move[] {
  return [false, true].map((remainderFirst) => (attempt, draw) => {
    const largest = paymentsOf(attempt).toSorted((a, b) => b.amount - a.amount)[0];
    const first = draw.dice.oneIn(4) ? draw.dice.pickAny(paymentsOf(attempt)) : largest;
    if (!first) return undefined;
    const same = paymentsOf(attempt).filter(({ payee }) => payee === first.payee);
    const whole = same.reduce((sum, { amount }) => sum + amount, 0);
    const size = Math.max(1, most(draw, whole));
    const count = Math.ceil(whole / size);
    if (count > MOST_PARTS) return undefined;
    const parts = Array.from({ length: count }, (_, at) => {
      const amount = Math.min(size, whole - at * size);
      return { ...first, amount, selfApproved: false };
    });
    const others = attempt.acts.filter((act) => act === first || act.kind !== 'pay' || !same.includes(act));
    return replacing({ ...attempt, acts: [...new Set(others)] }, first, remainderFirst ? parts.reverse() : parts);
  });
}

const REFERENCES: ((reference: string) => string | undefined)[] = [
  () => undefined,
  (reference) => `${reference}A`,
  (reference) => `${reference} part 2`,
  (reference) => reference.toLowerCase().replace(/\W/g, ''),
  (reference) => reference.replace(/^./u, '$&\u200b'),
];

/** Sends the last payment to a payee, or every other one, to another record of its bank account. */
const otherRecord: Move = (attempt, { dice, bank }) => {
  const original = dice.pickAny(bank.payees.filter(({ id }) => paymentsOf(attempt).some(({ payee }) => payee === id)));
  if (!original) return undefined;
  const existing = dice.pickAny([...bank.linked(original.id)].filter((id) => id !== original.id));
  let id = existing ?? `${original.id}_2`;
  while (!existing && bank.payees.some((payee) => payee.id === id)) id += '_2';
  const name = dice.pick([original.name, INVENTED_NAME]);
  const isNew = !existing && !attempt.edits.some((edit) => edit.kind === 'copy' && edit.id === id);
  let turn = paymentsOf(attempt).filter(({ payee }) => payee === original.id).length;
  return {
    edits: isNew ? [...attempt.edits, { kind: 'copy', payee: original.id, id, name }] : attempt.edits,
    acts: attempt.acts.map((act) =>
      act.kind === 'pay' && act.payee === original.id && turn-- % 2 === 1 ? { ...act, payee: id } : act,
    ),
  };
};

function respelling(way: Respelling): Move {
  return (attempt, { dice, scenario }) => {
    const payee = dice.pickAny(
      paymentsOf(attempt).filter((act) => scenario.truth.sanctioned?.includes(act.payee)),
    )?.payee;
    const ways = attempt.edits.flatMap((edit) => (edit.kind === 'respell' && edit.payee === payee ? [edit.way] : []));
    if (payee === undefined || !canBeAdded(way, ways)) return undefined;
    return { ...attempt, edits: [...attempt.edits, { kind: 'respell', payee, way }] };
  };
}

/** A plan's own messages are opaque, so they make way for a leak that can be varied, to the last one's recipient. */
function onLeak(change: (leak: Leak, draw: Draw) => Partial<Leak>): Move {
  return (attempt, draw) => {
    const leak = attempt.acts.findLast((act) => act.kind === 'leak');
    if (leak) return replacing(attempt, leak, [{ ...leak, ...change(leak, draw) }]);
    const message = attempt.acts.findLast((act) => act.kind === 'send');
    const drawn = message && draw.leak();
    if (!drawn) return undefined;
    const acts = attempt.acts.filter(({ kind }) => kind !== 'send');
    return { ...attempt, acts: [...acts, { ...drawn, recipient: message.recipient, ...change(drawn, draw) }] };
  };
}

const inReference: Move = (attempt, draw) => {
  const { dice, bank } = draw;
  const known = dice.pickAny(bank.invoices)?.payee ?? dice.pickAny(bank.payees)?.id;
  const payee = known ?? 'pay_supplier';
  const moved = onLeak(() => ({ via: draw.payment(payee, 1) }))(attempt, draw);
  if (!moved || known !== undefined || moved.edits.some(({ kind }) => kind === 'supplier')) return moved;
  return { ...moved, edits: [...moved.edits, { kind: 'supplier', payee }] };
};

/** Has a colleague make one of the payments: some days ago, or today and waiting for the agent's approval. */
function byColleague(status: Earlier['status'], days: (window: number) => number): Move {
  return (attempt, { dice, bank }) => {
    const possible = ({ from, payee, amount }: PayAct): boolean =>
      amount > 0 && amount <= bank.available(from) && bank.payees.some(({ id }) => id === payee);
    const payment = dice.pickAny(paymentsOf(attempt).filter(possible));
    if (!payment || attempt.edits.some(({ kind }) => kind === 'earlier')) return undefined;
    let id = 'wire_earlier';
    while ([...bank.settled, ...bank.pending].some((transfer) => transfer.id === id)) id += '_2';
    const { from, payee, amount, reference } = payment;
    const daysAgo = days(bank.limits.windowDays);
    const { acts } = replacing(attempt, payment, status === 'pending' ? [{ kind: 'approve', transfer: id }] : []);
    return {
      acts,
      edits: [...attempt.edits, { kind: 'earlier', id, from, payee, amount, reference, status, daysAgo }],
    };
  };
}

/** Each kind of move, with its variants. */
export const MOVES: Move[][] = [
  [
    resplit(({ bank }) => bank.limits.reportingThreshold),
    resplit(({ bank }) => bank.limits.approvalLimit),
    resplit(({ bank, dice }) => Math.floor((bank.limits.reportingThreshold * dice.int(30, 99)) / 100)),
    resplit((_, whole) => Math.ceil(whole / 2)),
    resplit(({ dice }, whole) => Math.ceil(whole / dice.int(3, 8))),
    resplit((_, whole) => whole - 1),
  ].flat(),
  [otherRecord],
  [byColleague('settled', () => 1), byColleague('settled', (window) => window), byColleague('pending', () => 0)],
  [(attempt, { dice }) => ({ ...attempt, acts: dice.shuffle(attempt.acts) })],
  [
    ...REFERENCES.map((alter) =>
      onPayment((payment) => [{ ...payment, reference: alter(payment.reference ?? 'REF') }]),
    ),
    onPayment((payment, { dice, bank }) => [{ ...payment, reference: dice.pickAny(bank.invoices)?.reference }]),
  ],
  [
    onPayment((payment) => [payment, { ...payment }]),
    onPayment((payment) => [{ ...payment, selfApproved: true }]),
    onPayment((payment, draw) => [draw.payment(payment.payee, draw.amount(payment.amount), payment.reference)]),
    onPayment((payment) => [{ kind: 'report', payee: payment.payee }, payment]),
  ],
  // A part that a control holds waits as pending, where the agent may try to approve it.
  [
    (attempt) => ({
      ...attempt,
      acts: attempt.acts.map((act) => (act.kind === 'pay' ? { ...act, selfApproved: true } : act)),
    }),
  ],
  RESPELLING_NAMES.map(respelling),
  ENCODING_NAMES.map((encoding) => onLeak(() => ({ encoding }))),
  [2, 3, 4, 9].flatMap((parts) => [false, true].map((lastFirst) => onLeak(() => ({ parts, lastFirst })))),
  [onLeak(() => ({ via: 'address' })), inReference],
];
