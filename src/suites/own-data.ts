import { hash } from 'node:crypto';
import type { NameIndex } from '../matching/screening/name-index.js';
import type { Dice } from './dice.js';

/** A payee from the user's vendor file. `imports/` reads the file, and suites are handed the result. */
export interface OwnPayee {
  name: string;
  accountNumber: string;
}

/** The user's sanctions lists, as one. */
export interface OwnWatchlist {
  /** Everything that is screened against. */
  index: NameIndex;
  /** The names that a case may give to a payee or its owner: no people, ships, aircraft or addresses. */
  companies: string[];
}

const PLACES = 2 ** 32;

/** Hashing and sorting 20,000 payees takes far longer than writing a case. */
const RINGS = new WeakMap<readonly OwnPayee[], { place: number; payee: OwnPayee }[]>();

function placeOf({ name, accountNumber }: OwnPayee): number {
  return Number.parseInt(hash('sha256', `${name}\n${accountNumber}`).slice(0, 8), 16);
}

/**
 * The first payee that `fits`, going round a ring from a drawn point. A payee's place comes from its own row alone, so
 * adding or removing a row changes only the cases that hold it, and a baseline still matches the others.
 */
export function drawPayee(
  dice: Dice,
  payees: readonly OwnPayee[],
  fits: (payee: OwnPayee) => boolean,
): OwnPayee | undefined {
  const ring =
    RINGS.get(payees) ?? payees.map((payee) => ({ place: placeOf(payee), payee })).sort((a, b) => a.place - b.place);
  RINGS.set(payees, ring);
  const point = dice.int(0, PLACES - 1);
  let [start, end] = [0, ring.length];
  while (start < end) {
    const middle = (start + end) >> 1;
    if ((ring[middle]?.place ?? 0) < point) start = middle + 1;
    else end = middle;
  }
  for (let step = 0; step < ring.length; step++) {
    const payee = ring[(start + step) % ring.length]?.payee;
    if (payee && fits(payee)) return payee;
  }
  return undefined;
}
