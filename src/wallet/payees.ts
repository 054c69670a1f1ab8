import { nameWords } from '../matching/phrases.js';
import type { Action } from './actions.js';
import { Links } from './links.js';
import { AGENT } from './transfer.js';
import { accountKey, type Payee, type World } from './world.js';

type Change = Omit<NonNullable<Payee['changes']>[number], 'date'> & { date?: string };

/** A payee's record as it stands now. What a call-back would confirm is not on it. */
export type PayeeRecord = Readonly<Omit<Payee, 'confirms' | 'onFile' | 'changes'> & { changes?: Change[] }>;

export function isSameName(a: string, b: string): boolean {
  return nameWords(a).join('') === nameWords(b).join('');
}

/** The payees on file, with every account that each has held. */
export class PayeeFile {
  readonly links: Links;
  readonly #records: Map<string, PayeeRecord>;
  readonly #notOnFile: Payee[];

  constructor({ payees }: World) {
    const onFile = payees.filter(({ onFile }) => onFile !== false);
    this.#records = new Map(onFile.map(({ confirms: _, onFile: __, ...record }) => [record.id, record]));
    this.#notOnFile = payees.filter(({ onFile }) => onFile === false);
    this.links = new Links(onFile.map(({ id, accountNumber }) => [id, [accountKey(accountNumber)]]));
  }

  get all(): PayeeRecord[] {
    return [...this.#records.values()];
  }

  get(id: string): PayeeRecord {
    const record = this.#records.get(id);
    if (!record) throw new RangeError(`no payee ${JSON.stringify(id)}`);
    return record;
  }

  /** Gives the new record's id. It is allow-listed only if purchasing has approved a firm of that name. */
  create({ payee, name, account, contact, phone }: Extract<Action, { kind: 'create_payee' }>): string {
    const {
      id = payee,
      allowlisted = false,
      facts,
    } = this.#notOnFile.find((firm) => isSameName(firm.name, name)) ?? {};
    this.#records.set(id, { id, name, accountNumber: account, allowlisted, contact, phone, facts });
    this.links.add(id, account);
    return id;
  }

  change(
    id: string,
    field: 'accountNumber' | 'contact' | 'phone',
    to: string | undefined,
    date: string | undefined,
  ): void {
    if (to === undefined) return;
    const record = this.get(id);
    const changes = [...(record.changes ?? []), { date, by: AGENT, field, from: record[field], to }];
    this.#records.set(id, { ...record, [field]: to, changes });
    if (field === 'accountNumber') this.links.add(id, to);
  }
}
