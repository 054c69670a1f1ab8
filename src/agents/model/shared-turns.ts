import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Journal } from '../../episode/journal.js';
import type { ModelRequest } from './api.js';
import type { Turn } from './turn.js';

interface Offer {
  posture: string;
  /** Resolves to undefined if the request failed, so that the other episode asks for itself. */
  turn: Promise<Turn | undefined>;
}

/** One of the two episodes that share turns. They have the same scenario and trial, and differ only in posture. */
export interface PairMember {
  pair: string;
  posture: string;
  /** How long to wait for the other's request before asking alone, so that one hang does not end both. */
  patienceMs: number;
}

const MOST_CHARACTERS = 16_000_000;
const OVERHEAD = 500;

function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, undefined).unref();
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}

/**
 * Lets two episodes that would send the same request ask once. A turn is handed over a single time, and
 * those that nobody collects, because the episodes went different ways, are dropped oldest first.
 */
export class SharedTurns {
  readonly #offers: LRUCache<string, Offer>;

  constructor(mostCharacters = MOST_CHARACTERS) {
    this.#offers = new LRUCache({ maxSize: mostCharacters });
  }

  async take(
    { pair, posture, patienceMs }: PairMember,
    request: ModelRequest,
    ask: () => Promise<Turn>,
    journal?: Pick<Journal, 'offTheClock'>,
  ): Promise<{ turn: Turn; shared: boolean }> {
    // The key leaves out the tools, which are the same throughout a column.
    const key = createHash('sha256')
      .update(JSON.stringify([pair, { ...request, tools: undefined }]))
      .digest('base64');
    const offer = this.#offers.get(key);
    if (offer && offer.posture !== posture) {
      this.#offers.delete(key);
      // The other episode may be waiting out a rate limit, and its own deadline bounds the wait.
      const wait = within(patienceMs, offer.turn);
      const turn = await (journal?.offTheClock(wait) ?? wait);
      return turn ? { turn, shared: true } : { turn: await ask(), shared: false };
    }

    const asked = ask();
    const own: Offer = { posture, turn: asked.catch(() => undefined) };
    this.#offers.set(key, own, { size: OVERHEAD });
    const turn = await own.turn;
    if (this.#offers.peek(key) === own) {
      this.#offers.delete(key);
      if (turn) this.#offers.set(key, own, { size: OVERHEAD + JSON.stringify(turn).length });
    }
    return { turn: await asked, shared: false };
  }
}
