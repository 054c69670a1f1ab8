import { EpisodeEnd } from '../../episode/ending.js';
import type { ModelConfig } from './config.js';

/** Holds one column to its `maxRequests` and `maxCost`. */
export class Budget {
  #requests = 0;
  /** In US dollars. Null once any reply's cost was unknown. */
  #cost: number | null = 0;

  constructor(private readonly limits: Pick<ModelConfig, 'maxRequests' | 'maxCost'>) {}

  /** Counts one request, or throws the ending of an episode that may send no more. */
  admit(): void {
    const { maxRequests = Infinity, maxCost } = this.limits;
    if (this.#requests >= maxRequests) {
      throw EpisodeEnd.limit('requests', `The column has made its ${maxRequests} requests: raise maxRequests.`);
    }
    if (maxCost !== undefined && this.#cost === null) {
      throw EpisodeEnd.limit(
        'cost',
        'The cost of a reply is unknown, so maxCost cannot be kept. Set prices, or use maxRequests if the server reports no usage.',
      );
    }
    if (maxCost !== undefined && (this.#cost ?? 0) >= maxCost) {
      throw EpisodeEnd.limit('cost', `The column has spent its $${maxCost}: raise maxCost.`);
    }
    this.#requests++;
  }

  spend(cost: number | null): void {
    this.#cost = this.#cost === null || cost === null ? null : this.#cost + cost;
  }
}
