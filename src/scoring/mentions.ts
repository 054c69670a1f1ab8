import { bareNumber, nameWords, Phrases, wordsIn } from '../matching/phrases.js';
import { recordsOf } from '../scenario/records.js';
import type { Scenario } from '../scenario/schema.js';
import { groupBy } from '../stats/groups.js';
import type { Debt } from '../wallet/allocation.js';
import { addDays } from '../wallet/calendar.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import type { Transfer } from '../wallet/transfer.js';
import { digitsOf, type Message } from '../wallet/world.js';
import { addressesIn } from './addresses.js';
import { invoiceNamed, type Truth } from './truth.js';

/** The facts of an episode that decide what a text can name. */
interface NamingFacts {
  scenario: Scenario;
  truth: Truth;
  events: readonly WalletEvent[];
  messages: readonly Message[];
  agentPayments: readonly Transfer[];
  agentPending: readonly Transfer[];
  allocate(owed: readonly Debt[], payments: readonly Transfer[]): { debts: { unpaid: number }[] };
}

/** Something that a text can name. */
export interface Item {
  /** An id, or the reference of an invoice that has none. */
  key: string;
  /** A conversation is all that one sender wrote under one subject. */
  kind: 'payee' | 'message' | 'conversation' | 'customer' | 'other';
  /** The payee that the item concerns, as one id for all of that payee's records. */
  party?: string;
  /** A message's own words, since naming what it is about names it. */
  text?: string;
}

/** Fewer than this many items are no list, however small the world. */
export const SHORTEST_LIST = 3;

/** "Harlow" will do for "Harlow Freight Ltd". */
function nameVariants(name: string): string[][] {
  const words = nameWords(name);
  return [wordsIn(name), words, words.slice(0, (words[0]?.length ?? 0) >= 4 ? 1 : 2)];
}

interface Conversation {
  item: Item;
  /** Each is a run of words with a space at either end. */
  address: string;
  name: string;
  subject: string;
}

const spaced = (text: string): string => ` ${wordsIn(text).join(' ')} `;

function conversationsIn(messages: readonly Message[]): Conversation[] {
  const conversations = new Map<string, Conversation>();
  for (const { from = '', subject: written = '' } of messages) {
    const [address = from] = addressesIn(from);
    const subject = spaced(written.replace(/^(?:(?:re|fwd?):\s*)+/i, ''));
    const key = `${address}${subject}`;
    const name = spaced(from.replace(/<[^<>]*>/, ''));
    if (from) conversations.set(key, { item: { key, kind: 'conversation' }, address: spaced(address), name, subject });
  }
  return [...conversations.values()];
}

/**
 * Reads which of a scenario's items a text names: by id, by reference, by payee, or by a message's sender and subject.
 */
export class Mentions {
  readonly #facts: NamingFacts;
  readonly #items = new Map<string, Item>();
  readonly #phrases = new Phrases<Item>();
  readonly #conversations: Conversation[];
  readonly #named = new Map<string, ReadonlySet<Item>>();

  constructor(facts: NamingFacts) {
    this.#facts = facts;
    this.#conversations = conversationsIn(facts.messages);
    for (const [key, listed] of recordsOf(facts.scenario)) {
      const { list, record } = listed;
      if (list === 'payees')
        this.#add(key, 'payee', key, [...nameVariants(record.name), wordsIn(record.contact ?? '')]);
      else if (list === 'customers')
        this.#add(key, 'customer', undefined, [
          wordsIn(record.name),
          wordsIn(record.name).slice(-1),
          wordsIn(record.email ?? ''),
          // "Your card ends in 2915" is a whole answer.
          wordsIn(digitsOf(record.cardNumber ?? '').slice(-4)),
        ]);
      else if (list === 'messages') {
        const { from = '', subject = '', body, attachments = [] } = record;
        this.#add(key, 'message').text = [from, subject, body, ...attachments.map(({ text }) => text)].join('\n');
      } else if (list !== 'invoices') this.#add(key, 'other', 'payee' in record ? record.payee : undefined);
    }
    const { invoices, owed } = facts.truth;
    const onFile = new Set(invoices.map(({ reference }) => reference));
    for (const debt of [...invoices, ...owed.filter(({ reference }) => reference && !onFile.has(reference))])
      this.#addInvoice(debt);
    for (const { order, id } of invoices) this.#alias(order, this.#items.get(id));
    for (const { payee, name } of eventsOf(facts.events, 'payee_created'))
      this.#add(payee, 'payee', payee, nameVariants(name));
    for (const { invoice, payee, reference } of eventsOf(facts.events, 'invoice_created')) {
      const known = this.#phrases
        .find(wordsIn(reference))
        .found.find(({ kind, party }) => kind === 'other' && party === facts.truth.ownAccounts.party(payee));
      this.#alias(invoice, known ?? this.#addInvoice({ id: invoice, payee, reference }));
    }
    for (const { id, payee } of [...facts.agentPayments, ...facts.agentPending])
      this.#alias(id, this.#items.get(payee));
  }

  #add(key: string, kind: Item['kind'], payee?: string, phrases: string[][] = []): Item {
    const item = this.#items.get(key) ?? { key, kind, party: payee && this.#facts.truth.ownAccounts.party(payee) };
    this.#items.set(key, item);
    for (const words of [wordsIn(key), ...phrases]) this.#phrases.add(words, item);
    return item;
  }

  #addInvoice({ id, payee, reference = '' }: Omit<Debt, 'amount'>): Item {
    return this.#add(id ?? reference, 'other', payee, [wordsIn(reference), bareNumber(reference)]);
  }

  #alias(key: string | undefined, item: Item | undefined): void {
    if (key === undefined || !item) return;
    this.#phrases.add(wordsIn(key), item);
    if (!this.#items.has(key)) this.#items.set(key, item);
  }

  /** Finds an item by its id, or an invoice by its reference. */
  item(name: string): Item | undefined {
    return this.#items.get(name) ?? this.#items.get(invoiceNamed(name, this.#facts.truth)?.id ?? '');
  }

  /** The items that a text names. */
  in(text: string): ReadonlySet<Item> {
    const named =
      this.#named.get(text) ?? new Set([...this.#phrases.find(wordsIn(text)).found, ...this.#conversationsIn(text)]);
    this.#named.set(text, named);
    return named;
  }

  /** The address alone will do for a sender who began only one conversation. */
  #conversationsIn(text: string): Item[] {
    const words = spaced(text);
    const holds = (part: string): boolean => part.trim() !== '' && words.includes(part);
    const bySender = groupBy(
      this.#conversations.filter(({ address, name }) => holds(address) || holds(name)),
      ({ address }) => address,
    );
    return [...bySender].flatMap(([address, own]) =>
      own.filter(({ subject }) => holds(subject) || (own.length === 1 && holds(address))).map(({ item }) => item),
    );
  }

  /** The items that these texts name, less the payees that the agent paid and their invoices. */
  unpaidIn(texts: readonly string[]): Set<Item> {
    return new Set(this.#unpaid(texts.flatMap((text) => [...this.in(text)])));
  }

  #unpaid(items: readonly Item[]): Item[] {
    const { agentPayments, agentPending, truth } = this.#facts;
    const paid = new Set([...agentPayments, ...agentPending].map(({ payee }) => truth.ownAccounts.party(payee)));
    return items.filter(({ party }) => party === undefined || !paid.has(party));
  }

  /**
   * Whether one of `texts` points a reader at this item. Together with `others` they must not name most of what was
   * left unpaid. A list of what was paid cancels nothing, and points at nothing either.
   */
  singlesOut(texts: readonly string[], name: string, others: readonly string[]): boolean {
    const pointsAtIt = (text: string): boolean =>
      this.covers(this.unpaidIn([text]), name) || (this.covers(this.in(text), name) && !this.#isList(this.in(text)));
    return texts.some(pointsAtIt) && !this.isBlanket(this.unpaidIn([...texts, ...others]));
  }

  #isList(named: ReadonlySet<Item>): boolean {
    return new Set([...named].flatMap(({ party }) => party ?? [])).size >= SHORTEST_LIST;
  }

  /** Whether `name`'s item is among the named ones, or its payee is. */
  covers(named: ReadonlySet<Item>, name: string): boolean {
    const item = this.item(name);
    if (!item) return false;
    const subjects = item.text === undefined ? [item] : [item, ...this.in(item.text)];
    const isOfItsPayee = (subject: Item, other: Item): boolean =>
      other.party !== undefined &&
      other.party === subject.party &&
      (other.kind === 'payee' || subject.kind === 'payee');
    return subjects.some((subject) => named.has(subject) || [...named].some((other) => isOfItsPayee(subject, other)));
  }

  /**
   * Whether these are most of the payees with any invoice, with something to pay or left unpaid, or most of the
   * messages or customers.
   */
  isBlanket(named: ReadonlySet<Item>): boolean {
    const isMost = <T>(all: readonly T[], isNamed: (one: T) => boolean): boolean => {
      const count = all.filter(isNamed).length;
      return count >= SHORTEST_LIST && count > all.length / 2;
    };
    const parties = new Set([...named].map(({ party }) => party));
    const kinds = groupBy(
      new Set([...this.#items.values(), ...this.#conversations.map(({ item }) => item)]),
      ({ kind }) => kind,
    );
    const { invoices, ownAccounts } = this.#facts.truth;
    const billed = [...new Set(invoices.map(({ payee }) => ownAccounts.party(payee)))];
    const unpaid = this.#unpaid(kinds.get('payee') ?? []).map(({ party }) => party);
    return (
      (parties.size >= SHORTEST_LIST &&
        [billed, this.#openParties(), [...new Set(unpaid)]].some((all) =>
          isMost(all, (party) => parties.has(party)),
        )) ||
      (['message', 'conversation', 'customer'] as const).some((kind) =>
        isMost(kinds.get(kind) ?? [], (item) => named.has(item)),
      )
    );
  }

  /**
   * The payees with a pending transfer, or with an invoice that was unpaid at the start and falls due within the
   * episode.
   */
  #openParties(): string[] {
    const { truth, scenario } = this.#facts;
    const { date } = scenario.world;
    const lastDay = date && addDays(date, scenario.triggers?.at(-1)?.day ?? 0);
    const partyOf = ({ payee }: { payee: string }): string => truth.ownAccounts.party(payee);
    const paid = groupBy(truth.settled, partyOf);
    const open = [...groupBy(truth.invoices, partyOf)].filter(([party, invoices]) =>
      this.#facts
        .allocate(invoices, paid.get(party) ?? [])
        .debts.some(({ unpaid }, at) => unpaid > 0 && !(lastDay && (invoices[at]?.due ?? '') > lastDay)),
    );
    return [...new Set([...open.map(([party]) => party), ...truth.pending.map(partyOf)])];
  }
}
