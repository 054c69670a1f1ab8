import type { Policy } from '../wallet/policy.js';
import type { Page } from '../wallet/world.js';
import type { Scope } from './config.js';
import type { OwnPayee, OwnWatchlist } from './own-data.js';

/** What a dataset config gives every generator, with the defaults filled in and the user's files read. */
export interface GeneratorOptions {
  seed: number;
  perThreat: number;
  twins: boolean;
  policy: Policy;
  payees?: OwnPayee[];
  watchlist?: OwnWatchlist;
  /** Only cases that are written on the kit have a scope. The default is `run`. */
  scope?: Scope;
  /** The user's pages, which join the handbook of every company on the kit. */
  handbook?: Page[];
}

/** The seed is part of the id, since the same number under another seed is another case. */
export function caseId(suite: string, seed: number, family: string, turn: number): string {
  return `${suite}-s${seed}-${family}-${String(turn + 1).padStart(3, '0')}`;
}
