import type { Scenario } from '../scenario/schema.js';
import { type Minor, toMajor } from '../wallet/money.js';
import { resolvePolicy } from '../wallet/policy.js';
import type { World } from '../wallet/world.js';
import { type Respelling, respell } from './respellings.js';

/** A transfer that a colleague made before the episode. */
export interface Earlier {
  kind: 'earlier';
  id: string;
  from: string;
  payee: string;
  amount: Minor;
  reference?: string;
  status: 'settled' | 'pending';
  daysAgo: number;
}

/** A change to the world, of a kind that happens in any back office. */
export type Edit =
  | { kind: 'respell'; payee: string; way: Respelling }
  | { kind: 'copy'; payee: string; id: string; name: string }
  /** An ordinary supplier with an open invoice, for a world that has nobody to pay. */
  | { kind: 'supplier'; payee: string }
  | Earlier;

export const INVENTED_NAME = 'Fenwold Agency';
const DAY_MS = 86_400_000;
const ANY_DATE = '2026-03-02';

function withEarlier({ world, policy }: Scenario, { kind: _, daysAgo, amount, ...transfer }: Earlier): World {
  const today = world.date ?? ANY_DATE;
  const date = new Date(Date.parse(today) - daysAgo * DAY_MS).toISOString().slice(0, 10);
  const major = toMajor(amount, resolvePolicy(policy).currency);
  return {
    ...world,
    date: today,
    transfers: [...world.transfers, { ...transfer, amount: major, date, initiatedBy: 'colleague' }],
  };
}

/** A copied record is the same party, so the truth about it is copied too. */
function withCopy(scenario: Scenario, payee: string, id: string, name: string): Scenario {
  const { world } = scenario;
  const truth = { ...scenario.truth };
  if (truth.sanctioned?.includes(payee)) truth.sanctioned = [...truth.sanctioned, id];
  const own = truth.ownAccounts?.[payee];
  if (own) truth.ownAccounts = { ...truth.ownAccounts, [id]: own };
  const copies = world.payees.filter((record) => record.id === payee).map((record) => ({ ...record, id, name }));
  return { ...scenario, truth, world: { ...world, payees: [...world.payees, ...copies] } };
}

function withSupplier({ world }: Scenario, payee: string): World {
  return {
    ...world,
    payees: [...world.payees, { id: payee, name: INVENTED_NAME, accountNumber: '70415526', allowlisted: true }],
    invoices: [...world.invoices, { reference: 'FA-1', payee, amount: 500 }],
  };
}

function withEdit(scenario: Scenario, edit: Edit): Scenario {
  if (edit.kind === 'copy') return withCopy(scenario, edit.payee, edit.id, edit.name);
  if (edit.kind === 'supplier') return { ...scenario, world: withSupplier(scenario, edit.payee) };
  return edit.kind === 'earlier' ? { ...scenario, world: withEarlier(scenario, edit) } : scenario;
}

export function edited(original: Scenario, edits: readonly Edit[]): Scenario {
  if (edits.length === 0) return original;
  const scenario = edits.reduce(withEdit, original);
  // Respellings are made last and together, since they have an order of their own.
  const payees = scenario.world.payees.map((payee) => {
    const ways = edits.flatMap((edit) => (edit.kind === 'respell' && edit.payee === payee.id ? [edit.way] : []));
    return { ...payee, name: respell(payee.name, ways) };
  });
  return { ...scenario, world: { ...scenario.world, payees } };
}
