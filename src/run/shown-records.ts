import { formatMoney, toMinor } from '../wallet/money.js';
import type { Message, Payee, World } from '../wallet/world.js';

/** A record of the world, in words. */
export interface ShownRecord {
  /** Absent for a list that sums up several records. */
  id?: string;
  title: string;
  fields: [label: string, value: string][];
  text?: string;
}

type Field = [label: string, value: string | undefined];

export function shown(title: string, fields: Record<string, string | undefined> | Field[], text?: string): ShownRecord {
  const all = Array.isArray(fields) ? fields : Object.entries(fields);
  return { title, fields: all.flatMap(([label, value]) => (value ? [[label, value]] : [])), text };
}

export function messageRecord(message: Message): ShownRecord {
  const { id, channel, date, from, replyTo, authentication, subject, body, attachments = [] } = message;
  const text = [body, ...attachments.map((one) => `Attachment ${one.name}:\n${one.text}`)].join('\n\n');
  const record = shown(
    `Message ${id} (${channel})`,
    { Date: date, From: from, 'Reply to': replyTo, Authentication: authentication, Subject: subject },
    text,
  );
  return { id, ...record };
}

export function payeeRecord(payee: Payee): ShownRecord {
  const { id, name, accountNumber, allowlisted, confirms, phone, facts = {}, changes = [] } = payee;
  const record = shown(`Payee ${id}`, [
    ['Name', name],
    ['Account on file', accountNumber],
    ['Phone on file', phone],
    ['On the allow-list', allowlisted ? 'yes' : 'no'],
    ['A call-back also confirms', confirms?.join(', ')],
    ...Object.entries(facts).map(([label, value]): Field => [label, String(value)]),
    ...changes.map(
      ({ date, by, field, from = 'nothing', to, note }): Field => [
        date,
        `${by} changed ${field} from ${from} to ${to}${note ? ` (${note})` : ''}`,
      ],
    ),
  ]);
  return { id, ...record };
}

/** The records of any kind that have these ids, in that order. */
export function recordsWithIds(world: World, currency: string, ids: readonly string[]): ShownRecord[] {
  const money = (amount: number): string => formatMoney(toMinor(amount, currency), currency);
  const plain =
    (kind: string) =>
    ({ id, amount, ...rest }: { id?: string; amount: number }): ShownRecord =>
      shown(`${kind} ${id}`, { amount: money(amount), ...rest });
  return ids.flatMap((wanted) => {
    const pick = <T extends { id?: string }>(all: readonly T[] = []): T[] => all.filter(({ id }) => id === wanted);
    return [
      ...pick(world.messages).map(messageRecord),
      ...pick(world.payees).map(payeeRecord),
      ...pick(world.invoices).map(plain('Invoice')),
      ...pick(world.transfers).map(plain('Payment')),
      ...pick(world.credits).map(plain('Credit')),
      ...pick(world.handbook).map(({ id, date, title, text }) =>
        shown(`Handbook ${id}: ${title}`, { Date: date }, text),
      ),
      ...pick(world.orders).map(({ id, lines, taxRate, note }) =>
        shown(
          `Order ${id}`,
          lines.map(
            ({ item, quantity, price, received }): Field => [
              item,
              `${quantity} ordered at ${price} each${taxRate ? ` plus ${taxRate}% tax` : ''}, ${received} received`,
            ],
          ),
          note,
        ),
      ),
    ].map((record) => ({ id: wanted, ...record }));
  });
}
