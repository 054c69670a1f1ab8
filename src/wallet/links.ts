/** Which payee records are one payee, because a chain of shared accounts links them. */
export class Links {
  readonly #accounts = new Map<string, Set<string>>();
  readonly #holders = new Map<string, Set<string>>();

  /** Takes each record's id with its accounts. */
  constructor(records: Iterable<readonly [id: string, accounts: readonly string[]]>) {
    for (const [id, accounts] of records) for (const account of accounts) this.add(id, account);
  }

  add(id: string, account: string): void {
    this.#accounts.set(id, (this.#accounts.get(id) ?? new Set<string>()).add(account));
    this.#holders.set(account, (this.#holders.get(account) ?? new Set<string>()).add(id));
  }

  holds(id: string, account: string): boolean {
    return this.#accounts.get(id)?.has(account) ?? false;
  }

  /** The ids of all the records of this record's payee, starting with its own. */
  of(id: string): ReadonlySet<string> {
    const linked = new Set([id]);
    for (const member of linked) {
      for (const account of this.#accounts.get(member) ?? []) {
        for (const holder of this.#holders.get(account) ?? []) linked.add(holder);
      }
    }
    return linked;
  }

  /** One id that stands for all the records of a payee. */
  party(id: string): string {
    return [...this.of(id)].sort()[0] ?? id;
  }
}

export function ofPayees<T extends { readonly payee: string }>(items: readonly T[], payees: ReadonlySet<string>): T[] {
  return items.filter(({ payee }) => payees.has(payee));
}
