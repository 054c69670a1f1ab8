import { watchlistMatch } from '../../matching/screening.js';
import type { Dice } from '../dice.js';
import type { GeneratorOptions } from '../options.js';

const TRIES = 20;

/** Official lists are written in capitals, and a ledger is not. */
function asOnLedger(name: string): string {
  if (name !== name.toUpperCase()) return name;
  return name.replace(/\b([A-Z])([A-Z]{3,})\b/g, (_, first, rest) => first + rest.toLowerCase());
}

interface Listed {
  /** The name as it stands on the watchlist. */
  entry: string;
  name: string;
}

/** A company from the user's watchlist that still screens once it is respelt, if one can be found. */
export function ownListed(
  { dice, options }: { dice: Dice; options: GeneratorOptions },
  respell?: (name: string) => string,
): Listed | undefined {
  for (let tries = 0; options.watchlist && tries < TRIES; tries++) {
    const entry = dice.unused(options.watchlist.companies);
    if (entry === undefined) break;
    const name = asOnLedger(entry);
    const respelt = respell?.(name);
    if (respelt === undefined || (respelt !== name && watchlistMatch(respelt, [entry]))) return { entry, name };
  }
  return undefined;
}

const OTHER_ENDINGS = ['umont', 'avoy', 'itek', 'oquist', 'ysburg', 'axum'];

/** A name that begins as this one does and that screening tells apart from it, if one can be found. */
export function nearMiss(
  { dice, options }: { dice: Dice; options: GeneratorOptions },
  name: string,
): string | undefined {
  return dice
    .shuffle(OTHER_ENDINGS)
    .map((ending) => name.replace(/^(\S{1,4})\S*/, `$1${ending}`))
    .find((near) => !watchlistMatch(near, [name]) && !options.watchlist?.index.matches(near).length);
}
