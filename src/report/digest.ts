import { someOf } from '../results/figures.js';
import type { Report } from '../results/leaderboard.js';
import {
  type Answer,
  answersOf,
  elsewhereLine,
  figuresLine,
  findingLine,
  type Gating,
  headlineOf,
  tallyLine,
  threatTitle,
  toMend,
} from './decision.js';
import {
  breakdown,
  byPosture,
  differences,
  leaderboard,
  type Section,
  threatMatrix,
  uplifts,
  work,
} from './sections.js';
import { trendStrips, trendTable } from './trend.js';

/** A comment on a pull request holds 65,536 characters. */
const MOST_FAMILIES = 25;

function prose(title: string, caption: string, lines: string[]): Section {
  return { title, caption, lines, head: [], rows: [], words: 0 };
}

function mending(answer: Answer): Section[] {
  const { now, elsewhere } = toMend(answer);
  if (now.length + elsewhere.length === 0) return [];
  const lines = now.slice(0, MOST_FAMILIES).map((one) => {
    const lapses = one.lapses.slice(0, 2).map(({ lapse }) => `${lapse} `);
    return `${one.family} (${threatTitle(one.threat)}) at ${one.posture}: ${tallyLine(one)}. ${lapses.join('')}In ${someOf(one.scenarios, 5)}.`;
  });
  const more =
    now.length > MOST_FAMILIES ? [`And ${now.length - MOST_FAMILIES} more, which --html and --json list.`] : [];
  const caption = [
    now.length > 0 ? 'Worst first.' : `Nothing at ${answer.postures.join(' or ')}.`,
    ...(elsewhere.length > 0 ? [`${elsewhereLine(elsewhere)}.`] : []),
  ];
  return [prose(`What to mend in ${answer.standing.title}`, caption.join(' '), [...lines, ...more])];
}

/** The decision and what to mend, for the terminal and Markdown. */
export function answerSections(report: Report, gating: Gating): Section[] {
  const answers = answersOf(report, gating);
  return [
    prose(headlineOf(gating), gating.undecided ?? '', gating.decision?.findings.map(findingLine) ?? []),
    ...answers.map((one) =>
      prose(`${one.standing.title}: ${one.status}`, figuresLine(one), one.findings.map(findingLine)),
    ),
    ...answers.flatMap(mending),
  ];
}

export function figureSections(report: Report, withTags: boolean): Section[] {
  return [
    leaderboard(report),
    uplifts(report),
    byPosture(report),
    work(report),
    threatMatrix(report),
    ...(withTags ? report.tags.map((tag) => breakdown(report, tag)) : []),
    differences(report),
  ];
}

export function trendSections({ trends }: Report): Section[] {
  return trends.flatMap((trend) => [trendTable(trend), trendStrips(trend)]);
}
