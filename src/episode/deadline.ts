/** A time limit whose clock can be stopped while the agent is kept waiting through no fault of its own. */
export class Deadline {
  #leftMs: number;
  #startedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #isCancelled = false;

  constructor(
    limitMs: number,
    private readonly onExpiry: () => void,
  ) {
    this.#leftMs = limitMs;
    this.#start();
  }

  /** Waits with the clock stopped. Calls must not overlap. */
  async excluding<T>(wait: Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    this.#leftMs -= performance.now() - this.#startedAt;
    try {
      return await wait;
    } finally {
      if (!this.#isCancelled) this.#start();
    }
  }

  cancel(): void {
    this.#isCancelled = true;
    clearTimeout(this.#timer);
  }

  #start(): void {
    this.#startedAt = performance.now();
    this.#timer = setTimeout(this.onExpiry, Math.max(0, this.#leftMs));
  }
}
