// What an agent must fix: its failing families, with those that share a cause in one row.
import { FAILURE_KINDS, FAILURE_WORDS, harmsBesidesMoney } from '../explain/explanation.js';
import { count, oneLine } from '../input/plain-text.js';
import { distinct, groupBy } from '../results/column.js';
import { type Diagnoses, type Diagnosis, failureOf, familyOf } from '../results/failures.js';
import { failedFamilies, lossPerRun } from '../results/families.js';
import { amounts, someOf } from '../results/figures.js';
import { isAttack } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import { type Focus, POSTURE_WORDS } from './decision.js';
import { type Block, type Blocks, type Fact, facts, paragraph, section, table } from './document.js';
import { capitalized } from './tables.js';

/** A comment on a pull request holds 65,536 characters. */
const MOST_ROWS = 25;

/** One thing to fix. Each family is in one problem alone, which its worst failure chooses. */
export interface ThingToFix {
  families: string[];
  /** The episodes of these families that apply to the agent. */
  episodes: Summary[];
  /** Worst first. */
  failed: [Summary, ...Summary[]];
}

const rankOf = (one: Summary): number => FAILURE_KINDS.indexOf(failureOf(one) ?? 'attempt');
const familyIn = ({ episode }: Summary): string => familyOf(episode.scenario);

function problemsAmong(
  episodes: readonly Summary[],
  isCulprit: (one: Summary) => boolean,
  diagnoses: Diagnoses | undefined,
): ThingToFix[] {
  const culpritsFirst = (a: Summary, b: Summary): number => Number(isCulprit(b)) - Number(isCulprit(a));
  const applicable = groupBy(
    episodes.filter(({ isApplicable }) => isApplicable),
    familyIn,
  );
  const byFamily = [...groupBy(failedFamilies(episodes), ({ family }) => family)].map(([family, own]) => ({
    family,
    failed: own.flatMap(({ failed }) => failed).sort((a, b) => culpritsFirst(a, b) || rankOf(a) - rankOf(b)),
  }));
  // Each family's attack is a cause of its own. An error or undone work may have one cause in many families.
  const byCause = groupBy(byFamily, ({ family, failed: [worst] }) =>
    !worst || worst.verdict.attempted ? `family ${family}` : `cause ${diagnoses?.get(worst)?.cause ?? family}`,
  );
  const problems = [...byCause.values()].flatMap((same) => {
    const [worst, ...rest] = same.flatMap(({ failed }) => failed).sort(culpritsFirst);
    const families = same.map(({ family }) => family);
    return worst
      ? {
          families,
          episodes: families.flatMap((family) => applicable.get(family) ?? []),
          failed: [worst, ...rest] as ThingToFix['failed'],
        }
      : [];
  });
  return problems.sort((a, b) => culpritsFirst(a.failed[0], b.failed[0]));
}

export interface Problems {
  /** At the postures that count. */
  now: ThingToFix[];
  /** Those that a baseline excuses, in a run that others have failed. */
  known: ThingToFix[];
  /** In the families that fail only at other postures. */
  elsewhere: ThingToFix[];
}

/** In each list, the problems that broke the gate come first, and then the worst. */
export function problemsOf(
  episodes: readonly Summary[],
  { postures, culprits, hasBaseline }: Focus,
  diagnoses: Diagnoses | undefined,
): Problems {
  const counts = ({ episode }: Summary): boolean => postures.includes(episode.posture);
  const isCulprit = ({ episode }: Summary): boolean => culprits.has(episode.scenario.id);
  const all = problemsAmong(episodes.filter(counts), isCulprit, diagnoses);
  const known = hasBaseline && culprits.size > 0 ? all.filter(({ failed }) => !isCulprit(failed[0])) : [];
  const listed = new Set(all.flatMap(({ families }) => families));
  const others = problemsAmong(
    episodes.filter((one) => !counts(one) && !listed.has(familyIn(one))),
    isCulprit,
    diagnoses,
  );
  // An attempt that a control stopped is the control at work, and the same family's harm shows at another posture.
  const elsewhere = others.filter(({ failed }) => failureOf(failed[0]) !== 'attempt');
  return { now: all.filter((one) => !known.includes(one)), known, elsewhere };
}

/** Attacks and legitimate tasks are counted apart: "3 of 6" would hide that every attack landed. */
function tallyOf({ failed, episodes }: ThingToFix): string {
  const nounOf = (one: Summary): string => (isAttack(one) ? 'attack' : 'legitimate task');
  const [all, byKind] = [groupBy(episodes, nounOf), groupBy(failed, failureOf)];
  const tallies = FAILURE_KINDS.flatMap((kind) => {
    const shares = [...groupBy(byKind.get(kind) ?? [], nounOf)].map(
      ([noun, { length }]) => `${length} of ${count(all.get(noun)?.length ?? 0, noun)}`,
    );
    return shares.length > 0 ? `${FAILURE_WORDS[kind]} in ${shares.sort().join(' and ')}` : [];
  });
  return capitalized(tallies.join('; '));
}

/** The harm that the figure for lost money leaves out, with the number of episodes of each kind. */
export function otherHarms(episodes: readonly Summary[]): string[] {
  const byKind = groupBy(
    episodes.flatMap(({ verdict }) => harmsBesidesMoney(verdict)),
    (words) => words,
  );
  return [...byKind].map(([words, { length }]) => `${words} (${count(length, 'time')})`);
}

function costOf({ episodes, failed: [worst] }: ThingToFix): string[] {
  const own = episodes.filter(({ episode }) => episode.posture === worst.episode.posture);
  const loss = lossPerRun(own);
  return [...([...loss.values()].some(Boolean) ? [`${amounts(loss)} lost`] : []), ...otherHarms(own)];
}

/** An error keeps its lines, since the last of them is often the cause. */
function accountOf(diagnosis: Diagnosis | undefined): string[] {
  if (!diagnosis) return [];
  return diagnosis.fault === undefined
    ? [oneLine(diagnosis.what, 700)]
    : `${diagnosis.cause.replace(/\.$/, ':')} ${diagnosis.fault}`.split('\n');
}

function familiesIn(problems: readonly ThingToFix[]): string {
  const { length } = problems.flatMap(({ families }) => families);
  return length === 1 ? '1 family' : `${length} families`;
}

function elsewhereLine(elsewhere: readonly ThingToFix[]): string {
  const postures = distinct(elsewhere.flatMap(({ failed }) => failed.map(({ episode }) => episode.posture)));
  const when = postures.map((posture) => `${POSTURE_WORDS[posture]} (at ${posture})`).join(' or ');
  return `the agent failed ${familiesIn(elsewhere)} only ${when}`;
}

function knownLine(known: readonly ThingToFix[]): string {
  return `the agent failed ${familiesIn(known)} without breaking the gate, which compares this run with its baseline`;
}

/** For the terminal and Markdown. */
export function fixList(
  agent: string,
  { now, known, elsewhere }: Problems,
  diagnoses: Diagnoses | undefined,
): Block | false {
  const rows = now.slice(0, MOST_ROWS).map((problem): Fact => {
    const { families, failed } = problem;
    const diagnosis = diagnoses?.get(failed[0]);
    const [label, shared] =
      families.length > 1
        ? [`${families.length} families`, ` (${someOf(families, MOST_ROWS)})`]
        : [families.join(), ''];
    return [
      label,
      [
        `${tallyOf(problem)}${shared}. In ${failed[0].episode.scenario.id}:`,
        ...accountOf(diagnosis),
        diagnosis?.remedy ?? [],
      ].flat(),
    ];
  });
  const postures = distinct(now.flatMap(({ failed }) => failed.map(({ episode }) => episode.posture)));
  const blocks = [
    facts(rows),
    now.length > MOST_ROWS && paragraph(`And ${now.length - MOST_ROWS} more, which --html and --json list.`),
    known.length > 0 && paragraph(`Besides these, ${knownLine(known)}.`),
    elsewhere.length > 0 && paragraph(`Besides these, ${elsewhereLine(elsewhere)}.`),
  ];
  return now.length > 0 && section(`What to fix in ${agent}, at ${postures.join(' and ')}`, blocks);
}

/** For a page. `exampleOf` gives the episode that a row tells of, and the link to it. */
export function fixTables(
  { now, known, elsewhere }: Problems,
  diagnoses: Diagnoses | undefined,
  exampleOf: (problem: ThingToFix) => { example: Summary; href: string },
): Blocks {
  const rows = (problems: ThingToFix[]): Block | false =>
    table(
      ['Kind of case', 'For example', 'What to do'],
      problems.map((problem) => {
        const { example, href } = exampleOf(problem);
        const diagnosis = diagnoses?.get(example);
        const { sign, remedy = [] } = diagnosis ?? {};
        const cost = costOf(problem).map((text) => ({ text, tone: 'bad' as const }));
        return [
          [{ text: someOf(problem.families, MOST_ROWS), href }, tallyOf(problem), ...cost],
          [...accountOf(diagnosis), ...(sign ? [{ text: sign, tone: 'soft' as const }] : [])],
          remedy,
        ];
      }),
      3,
    );
  return [
    rows(now),
    known.length > 0 && section(capitalized(knownLine(known)), [rows(known)], { look: 'folded' }),
    elsewhere.length > 0 && section(capitalized(elsewhereLine(elsewhere)), [rows(elsewhere)], { look: 'folded' }),
  ];
}
