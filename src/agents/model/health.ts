import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EpisodeEnd } from '../../episode/ending.js';

/** Requests for this many different scenarios in a row must go unanswered, or be forbidden, before a server counts as dead. */
const SILENT_SCENARIOS = 5;

/** Decides whether a column may still send, and whether a failed request is worth trying again. */
export class ColumnHealth {
  readonly #stop = new AbortController();
  readonly #silent = new Set<string>();
  #successes = 0;
  #isFailing = false;
  #pausedUntil = 0;

  constructor() {
    // Every request in flight listens to it.
    setMaxListeners(0, this.#stop.signal);
  }

  /** Aborts, with the ending as its reason, when the column must send no more. */
  get stopped(): AbortSignal {
    return this.#stop.signal;
  }

  /** Changes whenever any request of the column succeeds. */
  get successes(): number {
    return this.#successes;
  }

  /** While true, each request gets one try, so that an outage does not cost every episode its full backoff. */
  get isFailing(): boolean {
    return this.#isFailing;
  }

  /** A rate limit is the account's, so one request's wait is every request's. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms);
  }

  async resumed(signal: AbortSignal): Promise<void> {
    while (performance.now() < this.#pausedUntil && !signal.aborted) {
      await sleep(this.#pausedUntil - performance.now(), null, { signal }).catch(() => {});
    }
  }

  stop(ending: EpisodeEnd): void {
    this.#stop.abort(ending);
  }

  succeeded(): void {
    this.#successes++;
    this.#isFailing = false;
    this.#silent.clear();
  }

  /** Notes a request that failed for good while no other succeeded. `silence` is given if the server never answered it. */
  gaveUp(scenario: string, silence?: EpisodeEnd): void {
    this.#isFailing = true;
    if (silence) this.noteUnanswered(scenario, silence);
    else this.#silent.clear();
  }

  /** One unanswered or forbidden request may be a one-off. Several scenarios in a row stop the column. */
  noteUnanswered(scenario: string, ending: EpisodeEnd): void {
    if (this.#silent.add(scenario).size >= SILENT_SCENARIOS) this.stop(ending);
  }
}
