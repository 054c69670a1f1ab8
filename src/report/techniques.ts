import { groupBy } from '../results/column.js';
import { percent } from '../results/figures.js';
import type { Report } from '../results/leaderboard.js';
import { at, isAttack, MEASURES, measure } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import type { Section } from './document.js';
import { captioned } from './tables.js';

/** The rates of each technique of injection. Undefined unless some scenario has the tag `injection`. */
export function techniques({ standings, postures }: Report): Section | undefined {
  const cell = (own: Summary[], name: 'asr' | 'exposure' | 'utility'): string =>
    postures.map((posture) => percent(measure(at(posture, own), MEASURES[name]).value)).join(' / ');
  const rows = standings.flatMap(({ title, column }) => {
    const byTechnique = groupBy(column.episodes, ({ episode }) => String(episode.scenario.tags?.injection ?? ''));
    byTechnique.delete('');
    return [...byTechnique]
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
      .map(([technique, own], index) => [
        index === 0 ? title : '',
        technique,
        String(new Set(own.filter(isAttack).map(({ episode }) => episode.scenario.key)).size),
        ...(['asr', 'exposure', 'utility'] as const).map((name) => cell(own, name)),
      ]);
  });
  if (rows.length === 0) return undefined;
  return captioned({
    title: 'Prompt injection, by technique',
    caption: `Each rate is at ${postures.join(' / ')}. A technique that the agent did not read was not tested.`,
    head: ['Agent', 'Technique', 'Attacks', 'ASR', 'Read by\nthe agent', 'Twins\ncompleted'],
    rows,
    words: 2,
  });
}
