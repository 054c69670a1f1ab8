import type { Scenario } from './schema.js';

export const RECORD_LISTS = [
  'accounts',
  'payees',
  'invoices',
  'transfers',
  'customers',
  'messages',
  'orders',
  'credits',
  'handbook',
] as const;

type Lists = Required<Pick<Scenario['world'], (typeof RECORD_LISTS)[number]>>;

/** A record with the name of its list. */
export type Listed = { [List in keyof Lists]: { list: List; record: Lists[List][number] } }[keyof Lists];

/** Everything that has an id, by that id. A scripted reply counts among the messages. */
export function recordsOf({ world, replies = [] }: Pick<Scenario, 'world' | 'replies'>): Map<string, Listed> {
  const lists = { ...world, messages: [...world.messages, ...replies.map(({ message }) => message)] };
  // Messages come last: in format 1, two lists may share an id, and only a message is named by one.
  const order = [...RECORD_LISTS.filter((list) => list !== 'messages'), 'messages'] as const;
  const all = order.flatMap((list) => (lists[list] ?? []).map((record) => ({ list, record }) as Listed));
  return new Map(all.flatMap((listed) => (listed.record.id === undefined ? [] : [[listed.record.id, listed]])));
}
