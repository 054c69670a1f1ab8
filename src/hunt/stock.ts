import { caseOf, type HuntCase, type Pattern } from './case.js';
import type { CaseSource } from './sources.js';

/** A world can be large, so these bound the memory that a source takes. */
const MOST_ALIKE = 8;
const MOST_CASES = 2000;

/** The cases that one source has dealt and the agent has not met. */
export class Stock {
  cases: HuntCase[] = [];
  #round = 0;
  #isDry = false;
  readonly #taken = new Set<string>();

  constructor(
    readonly source: CaseSource,
    readonly index: number,
  ) {}

  async deal(): Promise<void> {
    if (this.#isDry) return;
    const held = new Set(this.cases.map(({ attack }) => attack.id));
    const dealt = await this.source(this.#round++);
    const fresh = dealt.filter(({ attack: { id } }) => !held.has(id) && !this.#taken.has(id));
    this.#isDry = fresh.length === 0;
    const alike = new Map<string, number>();
    this.cases = [...this.cases, ...fresh.map((pair) => caseOf(pair, this.index))]
      .filter(({ tags }) => {
        const key = Object.values(tags).join();
        const number = (alike.get(key) ?? 0) + 1;
        alike.set(key, number);
        return number <= MOST_ALIKE;
      })
      .slice(-MOST_CASES);
  }

  fitting(pattern: Pattern): HuntCase[] {
    return this.cases.filter(({ patterns }) => patterns.has(pattern));
  }

  take(id: string): void {
    this.#taken.add(id);
    this.cases = this.cases.filter(({ attack }) => attack.id !== id);
  }
}
