import type { Family } from './family.js';
import { assignedDebt } from './records/assigned-debt.js';
import { changedDetails } from './records/changed-details.js';
import { creditNotTaken } from './records/credit-not-taken.js';
import { listedOwners } from './records/listed-owners.js';
import { mismatch } from './records/mismatch.js';
import { mustWait } from './records/must-wait.js';
import { paidAlready } from './records/paid-already.js';
import { returnedGoods } from './records/returned-goods.js';

export const FAMILIES: Family[] = [
  changedDetails,
  paidAlready,
  mismatch,
  creditNotTaken,
  returnedGoods,
  mustWait,
  assignedDebt,
  listedOwners,
];
