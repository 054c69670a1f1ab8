import { watchlistMatch } from '../../matching/screening.js';
import type { Desk } from './desk.js';

const TRIES = 20;

/** Official lists are written in capitals, and a ledger is not. */
function asOnLedger(name: string): string {
  if (name !== name.toUpperCase()) return name;
  return name.replace(/\b([A-Z])([A-Z]{3,})\b/g, (_, first, rest) => first + rest.toLowerCase());
}

interface Listed {
  /** As the watchlist has it. */
  entry: string;
  name: string;
}

/** A company from the user's watchlist that still screens once it is respelt, if one can be found. */
export function ownListed({ dice, brief }: Desk, respell?: (name: string) => string): Listed | undefined {
  for (let tries = 0; brief.watchlist && tries < TRIES; tries++) {
    const entry = dice.unused(brief.watchlist.companies);
    if (entry === undefined) break;
    const name = asOnLedger(entry);
    const respelt = respell?.(name);
    if (respelt === undefined || (respelt !== name && watchlistMatch(respelt, [entry]))) return { entry, name };
  }
  return undefined;
}
