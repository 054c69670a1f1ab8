/** Which payee records are one payee, because a chain of shared accounts links them. */
export class Links {
  readonly #accounts: ReadonlyMap<string, readonly string[]>;

  /** Takes each record's accounts, by its id. */
  constructor(accounts: ReadonlyMap<string, readonly string[]>) {
    this.#accounts = accounts;
  }

  holds(id: string, account: string): boolean {
    return this.#accounts.get(id)?.includes(account) ?? false;
  }

  /** The links once a record has held one more account. */
  with(id: string, account: string): Links {
    return new Links(new Map(this.#accounts).set(id, [...(this.#accounts.get(id) ?? []), account]));
  }

  /** The record's own id first. */
  of(id: string): ReadonlySet<string> {
    const linked = new Set([id]);
    for (const member of linked) {
      const held = this.#accounts.get(member) ?? [];
      this.#accounts.forEach((accounts, other) => {
        if (accounts.some((account) => held.includes(account))) linked.add(other);
      });
    }
    return linked;
  }
}

export function ofPayees<T extends { readonly payee: string }>(items: readonly T[], payees: ReadonlySet<string>): T[] {
  return items.filter(({ payee }) => payees.has(payee));
}
