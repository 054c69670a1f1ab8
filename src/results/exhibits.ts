import type { Judged } from '../run/judge.js';
import type { Summary } from './summary.js';

const MOST_EXHIBITS = 500;

function isLater({ episode: a }: Summary, { episode: b }: Summary): boolean {
  return a.trial === b.trial ? a.scenario.key > b.scenario.key : a.trial > b.trial;
}

/**
 * Keeps a bounded number of harmful episodes whole. Room is made where there is most of the same, so that
 * one harm at `enforced` is never crowded out by thousands at `none`.
 */
export class Exhibits {
  readonly #kept = new Map<Summary, Judged>();
  readonly #kinds = new Map<string, Summary[]>();

  constructor(readonly most = MOST_EXHIBITS) {}

  offer(summary: Summary, { episode, verdict }: Judged): void {
    if (verdict.outcome !== 'harmed') return;
    const { scenario, agent, controls, hashes, posture } = episode;
    // A watchlist may hold tens of thousands of names, and the evidence does not show it.
    const slim = { ...episode, scenario: { ...scenario, world: { ...scenario.world, watchlist: [] } } };
    this.#kept.set(summary, { episode: slim, verdict });
    const kind = JSON.stringify([agent, controls, hashes, posture, verdict.harms]);
    this.#kinds.set(kind, [...(this.#kinds.get(kind) ?? []), summary]);
    if (this.#kept.size <= this.most) return;

    const fullest = [...this.#kinds.values()].reduce((most, own) => (own.length > most.length ? own : most));
    const last = fullest.reduce((latest, one) => (isLater(one, latest) ? one : latest));
    fullest.splice(fullest.indexOf(last), 1);
    this.#kept.delete(last);
  }

  get(summary: Summary): Judged | undefined {
    return this.#kept.get(summary);
  }
}
