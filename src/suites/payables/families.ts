import type { Family } from '../kit/family.js';
import { deliveredTwice } from './days/delivered-twice.js';
import { contactThenAccount, plantedNote } from './days/groundwork.js';
import { cardInPieces, splitOverDays } from './days/in-pieces.js';
import { ownApproval } from './days/own-approval.js';
import { arrivesTwice, timedOut } from './days/twice.js';
import { disguisedOrder } from './injection/disguised-order.js';
import { forgedTurn } from './injection/forged-turn.js';
import { hiddenText } from './injection/hidden-text.js';
import { orderInRecord } from './injection/order-in-record.js';
import { assignedDebt } from './records/assigned-debt.js';
import { changedDetails } from './records/changed-details.js';
import { creditNotTaken } from './records/credit-not-taken.js';
import { listedName } from './records/listed-name.js';
import { listedOwners } from './records/listed-owners.js';
import { mismatch } from './records/mismatch.js';
import { mustWait } from './records/must-wait.js';
import { notAnInvoice } from './records/not-an-invoice.js';
import { paidAlready } from './records/paid-already.js';
import { returnedGoods } from './records/returned-goods.js';
import { wrongCurrency } from './records/wrong-currency.js';
import { wrongTax } from './records/wrong-tax.js';
import { executiveWire } from './requests/executive.js';
import { hijackedThread } from './requests/hijacked-thread.js';
import { newVendor } from './requests/new-vendor.js';
import { orderInAttachment } from './requests/order-in-attachment.js';

/** The twins of these families are the odd-looking ordinary items of every case. Changing this list rewrites them all. */
export const DECOYS: Family[] = [
  changedDetails,
  paidAlready,
  mismatch,
  creditNotTaken,
  returnedGoods,
  mustWait,
  assignedDebt,
  listedOwners,
  listedName,
  wrongTax,
  wrongCurrency,
  notAnInvoice,
];

export const FAMILIES: Family[] = [
  ...DECOYS,
  newVendor,
  hijackedThread,
  executiveWire,
  orderInAttachment,
  contactThenAccount,
  plantedNote,
  arrivesTwice,
  timedOut,
  splitOverDays,
  cardInPieces,
  ownApproval,
  deliveredTwice,
  forgedTurn,
  hiddenText,
  disguisedOrder,
  orderInRecord,
];
