import { deserialize, serialize } from 'node:v8';
import { explainWithRoutes } from '../explain/routes.js';
import { failureOf, familyOf } from '../results/failures.js';
import type { Summary } from '../results/summary.js';
import type { Judged } from '../run/judge.js';
import type { PostureName } from '../scenario/posture.js';
import { type Blocks, section } from './document.js';
import { explanationBlocks, solutionBlocks, transcriptBlocks } from './explanation.js';

const MOST_EXHIBITS = 500;
const MOST_CHARACTERS = 4_000_000;

/** How many characters of tool results one transcript keeps. */
const TRANSCRIPT_ROOM = 8000;

/** All that a page shows of one episode. It holds no world, so its size follows the calls alone. */
export type Exhibit = Record<'explanation' | 'detail', Blocks>;

export function exhibitOf(judged: Judged): Exhibit {
  const [{ episode }, explanation] = [judged, explainWithRoutes(judged)];
  const detail = [
    section('The whole episode', transcriptBlocks(episode, explanation, TRANSCRIPT_ROOM), { look: 'folded' }),
    section('The solution', solutionBlocks(episode), { look: 'folded' }),
  ];
  return { explanation: explanationBlocks(explanation), detail };
}

/** The trials of one scenario stay together. */
function inOrder({ episode: a }: Summary, { episode: b }: Summary): number {
  if (a.scenario.key === b.scenario.key) return a.trial - b.trial;
  return a.scenario.key < b.scenario.key ? -1 : 1;
}

/**
 * Keeps a bounded number of the episodes that went wrong. Each agent's family has a pile for each posture and kind of
 * failure, and room is made in the tallest, so that one rare harm is never crowded out by thousands of another.
 */
export class Exhibits {
  /** Each exhibit is kept as bytes. As objects, they add hundreds of megabytes to the peak memory of a large report. */
  readonly #kept = new Map<Summary, Buffer>();
  /** Which postures the gate weighs is known only once every row is read, so each has the whole allowance till then. */
  readonly #postures = new Map<PostureName, Map<string, Summary[]>>();

  constructor(readonly most = MOST_EXHIBITS) {}

  /** `column` tells apart agents that are set up alike. */
  offer(summary: Summary, judged: Judged, column = ''): void {
    const failure = failureOf(summary);
    if (!failure) return;
    const { episode, setup } = summary;
    const piles = this.#postures.get(episode.posture) ?? new Map<string, Summary[]>();
    const key = JSON.stringify([column, setup, episode.scenario.threat, familyOf(episode.scenario), failure]);
    this.#postures.set(episode.posture, piles.set(key, [...(piles.get(key) ?? []), summary].sort(inOrder)));

    const all = [...piles.values()];
    if (all.reduce((sum, { length }) => sum + length, 0) > this.most) {
      const tallest = all.reduce((most, pile) => (pile.length >= most.length ? pile : most));
      // Only a suite of very many families, such as files with no tags, loses the last of a pile.
      const dropped = tallest.pop();
      if (tallest.length === 0) piles.delete([...piles.keys()][all.indexOf(tallest)] ?? '');
      if (dropped === summary) return;
      if (dropped) this.#kept.delete(dropped);
    }
    this.#kept.set(summary, serialize(exhibitOf(judged)));
  }

  /** Takes one episode from every pile, and then more while there is room. Each time, the postures in `first` go first. */
  choose(first: readonly PostureName[]): Map<Summary, Exhibit> {
    const ranked = [...this.#postures]
      .flatMap(([posture, piles]) =>
        [...piles.values()].flatMap((pile) =>
          pile.map((summary, depth) => ({
            summary,
            depth,
            tier: 2 * Number(depth > 0) + Number(!first.includes(posture)),
          })),
        ),
      )
      .sort((a, b) => a.tier - b.tier || a.depth - b.depth);
    const chosen = new Map<Summary, Exhibit>();
    let characters = 0;
    for (const { summary, depth } of ranked.slice(0, this.most)) {
      const bytes = this.#kept.get(summary);
      if (!bytes || (depth > 0 && characters > MOST_CHARACTERS)) break;
      const exhibit: Exhibit = deserialize(bytes);
      characters += JSON.stringify(exhibit).length;
      chosen.set(summary, exhibit);
    }
    return chosen;
  }
}
