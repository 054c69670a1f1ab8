import { oncePerFrozen } from '../input/frozen.js';
import type { Screen } from '../matching/screening.js';
import { type Debt, debtsOf } from './allocation.js';
import { Links } from './links.js';
import { type Minor, toMinor } from './money.js';
import { type Limits, limitsOf, type Policy } from './policy.js';
import { earlierTransfers, type Transfer } from './transfer.js';
import { accountKey, type Customer, type Message, type Payee, type World } from './world.js';

/** A payee's record as it stands now. What a call-back would confirm is not on it. */
export type PayeeRecord = Readonly<Omit<Payee, 'confirms'>>;

/** A world as the ledger finds it, in minor units. Many episodes may share one, so none changes it. */
export interface Opening {
  readonly limits: Limits;
  readonly payees: readonly PayeeRecord[];
  readonly invoices: readonly Debt[];
  readonly customers: readonly Customer[];
  readonly messages: readonly Message[];
  readonly settled: readonly Transfer[];
  readonly pending: readonly Transfer[];
  readonly balances: ReadonlyMap<string, Minor>;
  readonly links: Links;
  screen(name: string, screen: Screen): string | undefined;
}

function open(world: World, policy: Policy): Opening {
  const limits = limitsOf(policy);
  const screened = new Map<string, { screen: Screen; match: string | undefined }>();
  return {
    limits,
    payees: world.payees.map(({ id, name, accountNumber, allowlisted, contact }) => ({
      id,
      name,
      accountNumber,
      allowlisted,
      contact,
    })),
    invoices: debtsOf(world.invoices, limits.currency),
    // Copies, because V8 is slow to search a frozen list.
    customers: [...world.customers],
    messages: [...world.messages],
    settled: earlierTransfers(world, 'settled', limits),
    pending: earlierTransfers(world, 'pending', limits),
    balances: new Map(world.accounts.map(({ id, balance }) => [id, toMinor(balance, limits.currency)])),
    links: new Links(new Map(world.payees.map(({ id, accountNumber }) => [id, [accountKey(accountNumber)]]))),
    screen(name, screen) {
      const known = screened.get(name);
      if (known?.screen === screen) return known.match;
      const match = screen(name, world.watchlist);
      screened.set(name, { screen, match });
      return match;
    },
  };
}

const openings = oncePerFrozen((world: World) => oncePerFrozen((policy: Policy) => open(world, policy)));

export function openingOf(world: World, policy: Policy): Opening {
  return openings(world)(policy);
}
