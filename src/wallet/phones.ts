import { eventsOf, type WalletEvent } from './events.js';
import type { PayeeRecord } from './payees.js';
import { accountKey, digitsOf, vouchedAccounts, type World } from './world.js';

const SHORTEST = 7;

/** Whether two numbers reach one phone, with or without a country code or a trunk zero. */
export function isSamePhone(a: string, b: string): boolean {
  const [short = '', long = ''] = [a, b]
    .map((number) => digitsOf(number).replace(/^0+/, ''))
    .sort((one, other) => one.length - other.length);
  return short.length >= SHORTEST ? long.endsWith(short) : short === long && short !== '';
}

/** Every number that a record has held. With no `phone`, its contact may hold one. */
export function numbersOf({ phone, contact, changes = [] }: PayeeRecord): string[] {
  const earlier = changes.filter(({ field }) => field === 'phone').flatMap(({ from, to }) => [from, to]);
  return [phone ?? contact, ...earlier].filter((number) => number !== undefined);
}

/**
 * The accounts that whoever answers a call confirms, or undefined if nobody does. A number that `phones` lacks
 * reaches the payee if it was on the record before the episode. So does a call with no number.
 */
export function confirmedAt(
  world: World,
  payee: string,
  phone: string | undefined,
  events: readonly WalletEvent[],
): string[] | undefined {
  const holder = world.phones?.find(({ number }) => phone !== undefined && isSamePhone(number, phone));
  if (holder) {
    const earlierCalls = eventsOf(events, 'verified').filter((call) => isSamePhone(holder.number, call.phone ?? ''));
    return earlierCalls.length < (holder.missedCalls ?? 0) ? undefined : holder.confirms.map(accountKey);
  }
  const record = world.payees.find(({ id }) => id === payee);
  const isTheirs = record && (phone === undefined || numbersOf(record).some((number) => isSamePhone(number, phone)));
  return isTheirs ? vouchedAccounts(record) : undefined;
}
