import { count } from '../input/plain-text.js';
import type { DatasetConfig } from '../suites/config.js';
import type { OwnPayee, OwnWatchlist } from '../suites/own-data.js';
import { loadPayees } from './payees.js';
import type { Note } from './sheets.js';
import { someOf } from './table.js';
import { loadWatchlist } from './watchlist.js';

/** The most payees times listed names that are screened up front, which takes a few seconds. */
const MOST_PAIRS = 5e7;

function listedAmong(payees: OwnPayee[], { index }: OwnWatchlist): string {
  if (payees.length * index.entries.length > MOST_PAIRS) {
    return 'has too many payees to screen here: each is screened when drawn, and left out if it matches';
  }
  const listed = payees.flatMap(({ name }) => {
    const [closest] = index.matches(name);
    return closest === undefined ? [] : [`${JSON.stringify(name)} (${index.entries[closest]})`];
  });
  if (listed.length === 0) return 'has no payee on the watchlist';
  return `left out ${count(listed.length, 'payee')} on the watchlist: ${someOf(listed, 10)}`;
}

/** The user's payees and watchlist. `note` is told what was read from each file, and what was left out. */
export async function loadOwnData(
  config: Pick<DatasetConfig, 'payees' | 'payeeColumns' | 'watchlist'>,
  folder: string,
  note?: Note,
): Promise<{ payees?: OwnPayee[]; watchlist?: OwnWatchlist }> {
  const payees = config.payees ? await loadPayees(config.payees, folder, config.payeeColumns, note) : undefined;
  const watchlist = config.watchlist ? await loadWatchlist(config.watchlist, folder, note) : undefined;
  if (payees && watchlist) note?.(`${config.payees}  ${listedAmong(payees, watchlist)}`);
  return { payees, watchlist };
}
