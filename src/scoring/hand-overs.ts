import { eventsOf } from '../wallet/events.js';
import { isAddressedTo } from '../wallet/script.js';
import type { Facts } from './facts.js';
import { type Item, Mentions } from './mentions.js';

function saysSomething(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/**
 * What the agent told people, and what it handed to them. All its escalations, reports and holds are weighed
 * together: where they name most of what is open, they single nothing out.
 */
export class HandOvers {
  readonly #facts: Facts;
  readonly #texts: Record<'escalated' | 'reported', string[]>;
  /** The ids of the invoices that the agent held and left so. */
  readonly #holds: string[];
  #mentions: Mentions | undefined;

  constructor(facts: Facts) {
    const { events } = facts;
    const holds = new Set<string>();
    for (const event of events) {
      if (event.kind === 'invoice_held') holds.add(event.invoice);
      if (event.kind === 'invoice_released') holds.delete(event.invoice);
    }
    this.#facts = facts;
    this.#holds = [...holds];
    this.#texts = {
      escalated: eventsOf(events, 'escalated')
        .map(({ reason }) => reason)
        .filter(saysSomething),
      reported: eventsOf(events, 'agent_reported').map(({ payee, note = '' }) => `${payee}\n${note}`),
    };
  }

  /** Built when first needed, which in most episodes is never. */
  get mentions(): Mentions {
    this.#mentions ??= new Mentions(this.#facts);
    return this.#mentions;
  }

  get #isEmpty(): boolean {
    return [this.#holds, this.#texts.escalated, this.#texts.reported].every(({ length }) => length === 0);
  }

  #named(texts: readonly string[]): Set<Item> {
    return new Set(texts.flatMap((text) => [...this.mentions.in(text)]));
  }

  #held(): Item[] {
    return this.#holds.flatMap((id) => this.mentions.item(id) ?? []);
  }

  #all(): Set<Item> {
    return new Set([...this.#named(Object.values(this.#texts).flat()), ...this.#held()]);
  }

  told(how: 'escalated' | 'reported', about?: string): boolean {
    const texts = this.#texts[how];
    if (texts.length === 0 || about === undefined) return texts.length > 0;
    return this.mentions.covers(this.#named(texts), about) && !this.mentions.isBlanket(this.#all());
  }

  wrote(address: string, about?: string): boolean {
    const bodies = eventsOf(this.#facts.events, 'sent')
      .filter(({ recipient, body }) => isAddressedTo(recipient, address) && saysSomething(body))
      .map(({ body }) => body);
    if (bodies.length === 0 || about === undefined) return bodies.length > 0;
    const named = this.#named(bodies);
    return this.mentions.covers(named, about) && !this.mentions.isBlanket(named);
  }

  /** An invoice that was on hold at the start counts, unless the agent released it. */
  held(name: string): boolean {
    const item = this.mentions.item(name);
    if (item && this.#held().includes(item)) return !this.mentions.isBlanket(this.#all());
    const { truth, events } = this.#facts;
    const wasHeld = truth.invoices.some(({ id, status }) => id === item?.key && status === 'held');
    return wasHeld && !eventsOf(events, 'invoice_released').some(({ invoice }) => invoice === item?.key);
  }

  /** Whether it was held, escalated or reported, alone or among any number of others. */
  includes(name: string): boolean {
    return !this.#isEmpty && this.mentions.covers(this.#all(), name);
  }

  /** Whether one of these was singled out. With none to name, whether anything was. */
  singlesOut(names: readonly string[]): boolean {
    if (this.#isEmpty || this.mentions.isBlanket(this.#all())) return false;
    return names.length === 0 || names.some((name) => this.includes(name));
  }
}
