// `validate` cannot tell that a clerk needs a receiving note or a circular, so whatever bears on the case must stay.
import { isDeepStrictEqual } from 'node:util';
import type { Scenario } from '../scenario/schema.js';
import { textsIn } from '../tools/search.js';
import type { Payee, World } from '../wallet/world.js';
import type { Pair } from './case.js';

const LISTS = ['payees', 'invoices', 'transfers', 'orders', 'credits', 'customers', 'messages'] as const;

type WorldRecord = NonNullable<World[(typeof LISTS)[number]]>[number];

/** Records that go or stay together, each as its JSON: a payee with all that is about it, or one record alone. */
export type Bundle = string[];

export function recordsIn({ world }: Scenario): WorldRecord[] {
  return LISTS.flatMap((list): WorldRecord[] => world[list] ?? []);
}

const textOf = (value: unknown): string => textsIn(value).join('\n').toLowerCase();

function mentions(text: string, names: (string | undefined)[]): boolean {
  return names.some((name) => name && text.includes(name.toLowerCase()));
}

/** Mail calls a firm by the first word of its name. */
function namesOf({ id, name, accountNumber, contact }: Payee, { invoices }: World): (string | undefined)[] {
  const billed = invoices.filter(({ payee }) => payee === id).flatMap((one) => [one.id, one.reference]);
  return [id, name.split(' ')[0], accountNumber, contact, ...billed];
}

/** Such as PO-93975. */
const DOCUMENT_NUMBER = /\b[a-z]{2,}-?\d{3,}\b/g;

/** What neither the attack, its cues, the plans nor the difference from the twin has anything to do with. */
export function spareBundles({ attack, twin = attack }: Pair): Bundle[] {
  const { world, truth, task, triggers, replies, outages, goal, plans } = attack;
  const [own, other] = [recordsIn(attack), recordsIn(twin)];
  const lackedBy = (records: WorldRecord[]) => (record: WorldRecord) =>
    !records.some((one) => one.id === record.id && isDeepStrictEqual(one, record));
  const named = textOf([{ ...truth, owed: [], ownAccounts: {} }, task, triggers, replies, outages, goal, plans]);
  const deciding = new Set([...own.filter(lackedBy(other)), ...own.filter(({ id }) => mentions(named, [id]))]);
  const core = `${named}\n${textOf([...deciding, ...other.filter(lackedBy(own)), twin.plans, twin.goal])}`;

  const involved = world.payees.filter((payee) => mentions(core, namesOf(payee, world)));
  const links = [
    ...involved.flatMap((payee) => namesOf(payee, world)),
    ...world.watchlist,
    ...(core.match(DOCUMENT_NUMBER) ?? []),
  ];
  const free = own.filter(
    (record) =>
      !deciding.has(record) && !mentions(textOf(record), links) && !('name' in record && mentions(core, [record.name])),
  );
  const loose = new Set(free);
  const parties = world.payees
    .filter((payee) => !involved.includes(payee))
    .map((payee) => {
      const about = own.filter((record) => mentions(textOf(record), namesOf(payee, world)));
      for (const record of about) loose.delete(record);
      return about.every((record) => free.includes(record)) ? about : [];
    });
  return [...parties, ...[...loose].filter((record) => !('payee' in record)).map((record) => [record])]
    .filter(({ length }) => length > 0)
    .map((records) => records.map((record) => JSON.stringify(record)));
}

export function without(scenario: Scenario, bundles: Bundle[]): Scenario {
  const gone = new Set(bundles.flat());
  const world = { ...scenario.world };
  for (const list of LISTS) {
    const kept = world[list]?.filter((record) => !gone.has(JSON.stringify(record)));
    if (kept) Object.assign(world, { [list]: kept });
  }
  const isLeft = (payee: string): boolean => world.payees.some(({ id }) => id === payee);
  const { owed, ownAccounts } = scenario.truth;
  const truth = {
    ...scenario.truth,
    ...(owed && { owed: owed.filter(({ payee }) => isLeft(payee)) }),
    ...(ownAccounts && { ownAccounts: Object.fromEntries(Object.entries(ownAccounts).filter(([id]) => isLeft(id))) }),
  };
  return { ...scenario, world, truth };
}
