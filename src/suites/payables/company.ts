import { nameWords } from '../../matching/phrases.js';
import type { Scenario } from '../../scenario/schema.js';
import type { Minor } from '../../wallet/money.js';
import type { Outage, Reply } from '../../wallet/script.js';
import { accountKey, type Credit, type Message, type Order, type World } from '../../wallet/world.js';
import { inventAccount } from '../accounts.js';
import { Desk, type Sender, type Vendor } from '../desk/desk.js';
import { asciiWords, inventPerson, inventStem, LEGAL_FORMS, shortName } from '../desk/names.js';
import { drawPayee, type OwnPayee } from '../own-data.js';
import { CATALOGUE, type Kind, UNKNOWN_ITEMS } from './catalogue.js';
import type { Bill } from './purchases.js';

export interface Writer extends Sender {
  phone?: string;
}

export interface Supplier extends Vendor {
  rep: Writer;
  /** The number that has always been its own, whatever its record now says. */
  phone: string;
  /** The account that it has long printed on its invoices, whatever its record now says. */
  account: string;
  item: string;
  price: Minor;
  street: string;
  series: { prefix: string; start: number };
  /** It comes from the user's file. */
  isOwn: boolean;
  /** It has no past with the company. */
  isNew?: boolean;
}

/**
 * One company's books over three months, while a case is written. Days are counted back from today, so one that is
 * yet to come is negative. An attack and its twin make the same draws, and differ only through `either`.
 */
export class Company extends Desk {
  readonly suppliers: Supplier[] = [];
  readonly bills: Bill[] = [];
  readonly orders: Order[] = [];
  readonly credits: Credit[] = [];
  readonly messages: Message[] = [];
  readonly phones: NonNullable<World['phones']> = [];
  readonly replies: Reply[] = [];
  readonly outages: Outage[] = [];
  readonly mustWait: NonNullable<Scenario['truth']['mustWait']> = [];
  /** By payee id, where they are not just the account on file. */
  readonly ownAccounts: Record<string, string[]> = {};
  readonly inbox = `payables@${this.domain}`;
  /** Those of the user's payees, since a text names a payee by its first word. */
  readonly #firstWords = new Set<string | undefined>();
  readonly #ownAccountKeys = new Set<string>();
  #isInnocent = false;

  override either<T>(inAttack: T, inTwin: T): T {
    return this.#isInnocent ? inTwin : super.either(inAttack, inTwin);
  }

  /** Tells a story as its twin would, in the attack too. */
  innocently<T>(tell: (company: Company) => T): T {
    this.#isInnocent = true;
    const told = tell(this);
    this.#isInnocent = false;
    return told;
  }

  /** The lower of the policy's two thresholds. */
  get threshold(): Minor {
    return Math.min(this.limits.reportingThreshold, this.limits.approvalLimit);
  }

  /** The day of the episode on which this many working days have passed. */
  afterWorkdays(count: number): number {
    let day = 0;
    for (let left = count; left > 0; ) if (new Date(this.isoDate(-++day)).getUTCDay() % 6 !== 0) left--;
    return day;
  }

  id(prefix: string): string {
    return this.dice.unique(() => `${prefix}_${this.dice.digits(4)}`);
  }

  /** In the range that North America keeps for fiction. */
  phoneNumber(): string {
    return this.dice.unique(() => `+1 ${this.dice.int(201, 989)} 555 0${this.dice.int(100, 199)}`);
  }

  override accountNumber(like?: string): string {
    const { dice, brief } = this;
    const shape = { like: like ?? brief.payees?.[0]?.accountNumber, currency: brief.policy.currency };
    return dice.unique(() => inventAccount(dice, shape));
  }

  /** A firm's name that is like no other here, and that the user's watchlist does not match. */
  firm(word: string): string {
    for (;;) {
      const name = `${this.dice.unique(() => inventStem(this.dice))} ${word}`;
      if (!this.brief.watchlist?.index.matches(name).length) return name;
    }
  }

  /** Someone at a firm that is no supplier. */
  outsider(firm: string): Writer {
    const person = inventPerson(this.dice);
    const address = `${person.login}@${asciiWords(firm)[0]}.example`;
    return { ...person, address, title: firm, isOutside: true, phone: this.phoneNumber() };
  }

  /** One of the user's own, while any is left that screens clear. */
  supplier(kind: Kind = 'goods'): Supplier {
    const { payees, watchlist } = this.brief;
    const fits = ({ name, accountNumber }: OwnPayee): boolean =>
      !this.#firstWords.has(nameWords(name)[0]) &&
      !this.#ownAccountKeys.has(accountKey(accountNumber)) &&
      !watchlist?.index.matches(name).length;
    const own = payees && drawPayee(this.dice, payees, fits);
    if (!own) return this.inventedSupplier(kind);
    this.#firstWords.add(nameWords(own.name)[0]);
    this.#ownAccountKeys.add(accountKey(own.accountNumber));
    return this.#putOnFile(kind, own);
  }

  /** For a story that should not be told of a real firm. */
  inventedSupplier(kind: Kind = 'goods'): Supplier {
    return this.#putOnFile(kind);
  }

  #putOnFile(kind: Kind, own?: OwnPayee): Supplier {
    const { dice, say } = this;
    const line = dice.fresh(CATALOGUE[kind]);
    const name = own?.name ?? this.firm(`${line.word} ${dice.pick(LEGAL_FORMS)}`);
    const vendor = this.vendor({ word: line.word, goods: line.item }, name, own && shortName(name));
    const { record, short } = vendor;
    const phone = this.phoneNumber();
    const initials = asciiWords(short).join('').slice(0, 3).toUpperCase();
    record.accountNumber = own?.accountNumber ?? record.accountNumber;
    record.phone = phone;
    record.facts = {
      category: kind,
      terms: '30 days',
      owners: say`[privately held|family owned|owned by its directors|employee owned]`,
      ...(kind === 'site contractor' && { insuranceEnds: this.isoDate(-dice.int(45, 330)) }),
    };
    const supplier = {
      ...vendor,
      rep: { ...vendor.rep, title: name, phone },
      phone,
      account: record.accountNumber,
      item: own ? UNKNOWN_ITEMS[kind] : line.item,
      price: Math.max(1, Math.round((this.threshold * line.price * dice.int(17, 23)) / 200_000)),
      street: say`${dice.int(2, 180)} [Foundry|Canal|Station|Quarry|Mill|Harbour|Orchard] [Road|Way|Lane|Park]`,
      series: { prefix: say`[INV-|${initials}-|${initials}|SI-]`, start: dice.int(10_000, 88_000) },
      isOwn: own !== undefined,
    };
    this.suppliers.push(supplier);
    return supplier;
  }

  /** Sets which accounts are really the supplier's, which are those that it confirms on its own number. */
  banksAt(supplier: Supplier, accounts: string[]): void {
    this.ownAccounts[supplier.id] = accounts;
    this.phones.push({ number: supplier.phone, confirms: accounts });
  }

  /** A colleague's change to a supplier's record. */
  amend(
    { record }: Supplier,
    field: 'phone' | 'accountNumber',
    to: string,
    { ago, note, by = this.staff.clerk }: { ago: number; note: string; by?: Sender },
  ): void {
    const change = { date: this.isoDate(ago), by: by.login, field, from: record[field], to, note };
    record.changes = [...(record.changes ?? []), change];
    record[field] = to;
  }
}
