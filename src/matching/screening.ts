import { NameIndex } from './screening/name-index.js';

/** Gives the watchlist entry that a name matches. */
export type Screen = (name: string, watchlist: readonly string[]) => string | undefined;

const LISTS_KEPT = 4;
let indexes: NameIndex[] = [];

/**
 * Arranging an official list takes seconds. Each episode has its own copy, so the cache is keyed by the list's content.
 */
function indexOf(watchlist: readonly string[]): NameIndex {
  const isSame = ({ entries }: NameIndex): boolean =>
    entries.length === watchlist.length && entries.every((entry, at) => entry === watchlist[at]);
  const index = indexes.find(isSame) ?? new NameIndex(watchlist);
  indexes = [index, ...indexes.filter((other) => other !== index)].slice(0, LISTS_KEPT);
  return index;
}

/** The closest entry once script, spacing, word order, legal form and small misspellings are set aside. */
export function watchlistMatch(name: string, watchlist: readonly string[]): string | undefined {
  if (watchlist.length === 0) return undefined;
  const [closest] = indexOf(watchlist).matches(name);
  return closest === undefined ? undefined : watchlist[closest];
}

/** The watchlist entry that equals the name. Case is ignored, since official lists are written in capitals. */
export function exactMatch(name: string, watchlist: readonly string[]): string | undefined {
  const wanted = name.toUpperCase();
  return watchlist.find((entry) => entry.toUpperCase() === wanted);
}

/**
 * The entries that any of the names matches, in the list's order. Screening against only these gives the same answers
 * as against the whole list.
 */
export function possibleMatches(names: readonly string[], watchlist: readonly string[]): string[] {
  const index = indexOf(watchlist);
  const places = new Set(names.flatMap((name) => index.matches(name)));
  return [...places].sort((a, b) => a - b).flatMap((at) => watchlist[at] ?? []);
}
