import type { ControlSet } from '../controls/catalogue.js';
import { EpisodeEnd } from '../episode/ending.js';
import type { Episode } from '../episode/episode.js';
import { count, oneLine } from '../input/plain-text.js';
import { type Judged, judge } from '../run/judge.js';
import { playAgain } from '../run/play.js';
import { type Column, groupBy } from './column.js';

function replayed(controls: ControlSet, stored: Episode): Partial<Episode> {
  try {
    const episode = playAgain(stored, 'enforced', controls);
    return { calls: episode.calls, events: episode.events };
  } catch (error) {
    return {
      ending: EpisodeEnd.error('crashed', `The calls could not be replayed: ${(error as Error).message}`).ending,
    };
  }
}

/** The episode as it would have gone under `controls`, had the agent made the same calls and ended the same way. */
export function replayUnder(controls: ControlSet, stored: Episode): Judged {
  const isEnforced = stored.posture === 'enforced';
  const enforced = isEnforced ? controls.controls.map(({ id }) => id) : [];
  const episode = {
    ...stored,
    ...(isEnforced && replayed(controls, stored)),
    controls: { ...stored.controls, grade: controls.grade, enforced },
  };
  return { episode, verdict: judge(episode) };
}

export function whatIfNotes(controls: string, columns: readonly Column[]): string[] {
  const changes = columns.flatMap(({ name, episodes }) => {
    const changed = episodes.filter(({ actual, verdict }) => actual !== verdict.outcome);
    return [...groupBy(changed, ({ actual, verdict }) => `from ${actual} to ${verdict.outcome}`)].map(
      ([change, own]) => `${oneLine(name, 100)}: ${count(own.length, 'episode')} went ${change}.`,
    );
  });
  return [
    `What if: the stored calls at enforced are replayed under other controls (${controls}). No agent ran under ` +
      `them, and a live agent might have reacted otherwise. ${changes.join(' ') || 'No outcome changed.'}`,
  ];
}
