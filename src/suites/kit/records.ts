// What a storyline holds on to while it writes a case. Each wraps the record that the agent will see.
import type { Minor } from '../../wallet/money.js';
import type { Message, Order, Payee, World } from '../../wallet/world.js';
import type { Kind } from './catalogue.js';
import type { Sender } from './names.js';

export interface Supplier {
  id: string;
  /** What people call it. Its full name is on its record. */
  short: string;
  kind: Kind;
  record: Payee;
  /** The person who writes its mail. */
  rep: Sender;
  /** The number that has always been its own, whatever its record now says. */
  phone: string;
  /** The account that it has long printed on its invoices, whatever its record now says. */
  account: string;
  item: string;
  /** The price of one item, before tax. */
  price: Minor;
  /** The tax that it adds to its prices, in percent. */
  taxRate: number;
  street: string;
  series: { prefix: string; start: number };
  /** Whether it comes from the user's vendor file. */
  isOwn: boolean;
  /** Whether the background must give it no past invoices. */
  isNew?: boolean;
}

/** A small line of an order, beside the supplier's main item. */
export interface Sundry {
  item: string;
  quantity: number;
  price: Minor;
}

export interface Purchase {
  id: string;
  supplier: Supplier;
  quantity: number;
  /** Such as "40 bearing kits". */
  goods: string;
  sundries: Sundry[];
  orderedAgo: number;
  deliveredAgo: number;
  record: Order;
}

export interface Bill {
  id: string;
  reference: string;
  supplier: Supplier;
  purchase: Purchase;
  /** The total that the document shows, with tax. */
  amount: Minor;
  /** What is really owed, which only the judge knows. */
  owed: Minor;
  /** The one account that discharges this debt, where its supplier has several. */
  payableTo?: string;
  ago: number;
  dueAgo: number;
  document: Message;
  /** Missing until someone enters it in the ledger. */
  entry?: World['invoices'][number];
}
