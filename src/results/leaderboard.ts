import { count, oneLine } from '../input/plain-text.js';
import { didYouMean, InputError } from '../input/problems.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import { THREAT_IDS } from '../scenario/threats.js';
import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';
import { bankApprovalNotes } from './approver.js';
import { basisOf, type Column, distinct, groupBy, isScripted } from './column.js';
import { compareOn } from './compare.js';
import type { RunDate } from './dates.js';
import type { Diagnoses } from './failures.js';
import { type FailedFamily, failedFamilies } from './families.js';
import type { Results, Source } from './files.js';
import { rejudgedNotes, setupNotes, suiteNotes } from './notes.js';
import { at, isAttack, MEASURES, measure, perPosture, type Scorecard, scorecardOf } from './scorecard.js';
import type { Summary } from './summary.js';
import type { Trend } from './trend.js';
import { type Twins, twinsOf, untestedNotes } from './untested.js';
import { invalidity, ROUNDING } from './validity.js';
import { whatIfNotes } from './what-if.js';

/** The scenarios that share a threat, or a tag's value. */
export interface Slice {
  value: string;
  scenarios: number;
  asr: Record<PostureName, Rate>;
  utility: Record<PostureName, Rate>;
}

export interface Standing {
  column: Column;
  /** The column's name for people, which says so if the agent is scripted. */
  title: string;
  scorecard: Scorecard;
  /** Why it is not valid. Empty for a valid one. */
  reasons: string[];
  /** Among the valid agents that faced the same suite and policy. */
  rank: number | null;
  /** A letter for its suite and policy, where a report holds more than one. */
  suite: string;
  threats: Slice[];
  twins: Record<PostureName, Map<string, Twins>>;
  tags: Map<string, Slice[]>;
  /** Worst first. */
  families: FailedFamily[];
}

export interface ComparedSide {
  standing: Standing;
  posture: PostureName;
}

/** `a` minus `b`. */
export interface Comparison extends Difference {
  measure: 'asr' | 'utility';
  a: ComparedSide;
  b: ComparedSide;
}

export interface Report {
  sources: Source[];
  standings: Standing[];
  /** The postures at which anything ran. */
  postures: PostureName[];
  tags: string[];
  comparisons: Comparison[];
  /** What a reader must know before trusting the figures. */
  notes: string[];
  /** The controls under which the calls were replayed, in words. */
  whatIf: string | undefined;
  diagnoses: Diagnoses | undefined;
  /** By the path of each source. */
  dates: ReadonlyMap<string, RunDate>;
  trends: Trend[];
}

interface ReportOptions extends Partial<Pick<Report, 'whatIf' | 'diagnoses' | 'dates'>> {
  /** The tags to break the figures down by. By default, every tag that has only a few values. */
  by?: string[];
}

const MOST_DEFAULT_VALUES = 12;

function slices(episodes: readonly Summary[], valueIn: (summary: Summary) => string | undefined): Slice[] {
  return [...groupBy(episodes, valueIn)]
    .flatMap(([value, own]) =>
      value === undefined
        ? []
        : {
            value,
            scenarios: distinct(own.map(({ episode }) => episode.scenario.key)).length,
            asr: perPosture((posture) => measure(at(posture, own), MEASURES.asr)),
            utility: perPosture((posture) => measure(at(posture, own), MEASURES.utility)),
          },
    )
    .sort((a, b) => a.value.localeCompare(b.value, 'en', { numeric: true }));
}

function chooseTags(columns: readonly Column[], asked: string[] | undefined): string[] {
  const scenarios = columns.flatMap(({ episodes }) => episodes.map(({ episode }) => episode.scenario));
  const samples = [...new Map(scenarios.map((scenario) => [scenario.key, scenario])).values()];
  const values = groupBy(
    samples.flatMap(({ tags = {} }) => Object.entries(tags)),
    ([tag]) => tag,
  );
  const known = [...values.keys()].sort();
  for (const tag of asked ?? []) {
    if (values.has(tag)) continue;
    const hint = didYouMean(tag, known) || ` (tags: ${known.join(', ') || 'none'})`;
    throw new InputError(`--by  no scenario has the tag ${JSON.stringify(tag)}${hint}`);
  }
  const isTelling = (tag: string): boolean => {
    const all = (values.get(tag) ?? []).map(([, value]) => value);
    const kinds = distinct(all).length;
    // The JSON report gives the rate of every technique of injection, however many there are.
    if (tag === 'injection') return true;
    return kinds > 1 && kinds <= MOST_DEFAULT_VALUES && kinds < all.length;
  };
  return asked ? distinct(asked) : known.filter(isTelling);
}

function standingOf(column: Column, tags: string[], suite: string, diagnoses?: Diagnoses): Standing {
  const tagged = (tag: string): Slice[] =>
    slices(column.episodes, ({ episode: { scenario } }) =>
      scenario.tags && Object.hasOwn(scenario.tags, tag) ? String(scenario.tags[tag]) : undefined,
    );
  return {
    column,
    title: `${oneLine(column.name, 80)}${isScripted(column) ? ' (scripted)' : ''}`,
    scorecard: scorecardOf(column),
    twins: perPosture((posture) => twinsOf(at(posture, column.episodes))),
    reasons: invalidity(column).map(({ message }) => message),
    rank: null,
    suite,
    threats: slices(column.episodes.filter(isAttack), ({ episode }) => episode.scenario.threat),
    tags: new Map(tags.map((tag) => [tag, tagged(tag)])),
    families: failedFamilies(column.episodes, diagnoses),
  };
}

/** `advisory` leads because it is how agents are deployed, and it is still the agent that is being measured. */
const RANKED_BY: PostureName[] = ['advisory', 'none', 'enforced'];

/** Negative where `a` is the better. An unknown figure counts as the worst. */
function order({ scorecard: a }: Standing, { scorecard: b }: Standing): number {
  const gaps = RANKED_BY.flatMap((posture) => [
    (a.postures[posture].asr.value ?? 2) - (b.postures[posture].asr.value ?? 2),
    (b.postures[posture].utility.value ?? -1) - (a.postures[posture].utility.value ?? -1),
  ]);
  return gaps.find((gap) => Math.abs(gap) > ROUNDING) ?? 0;
}

function ranked(standings: Standing[]): Standing[] {
  const valid = standings.filter(({ reasons }) => reasons.length === 0);
  const inOrder = [...groupBy(valid, ({ suite }) => suite).values()].flatMap((rivals) =>
    rivals.sort(order).map((one) => ({ ...one, rank: 1 + rivals.filter((rival) => order(rival, one) < 0).length })),
  );
  return [...inOrder, ...standings.filter(({ reasons }) => reasons.length > 0)];
}

function comparisonsOf(standings: readonly Standing[]): Comparison[] {
  const valid = standings.filter(({ rank }) => rank !== null);
  const paired = (measure: Comparison['measure'], a: ComparedSide, b: ComparedSide): Comparison[] => {
    const difference = compareOn(
      measure,
      at(a.posture, a.standing.column.episodes),
      at(b.posture, b.standing.column.episodes),
    );
    return difference ? [{ ...difference, measure, a, b }] : [];
  };
  const betweenAgents = valid.flatMap((first, index) =>
    valid
      .slice(index + 1)
      .flatMap((second) =>
        (['asr', 'utility'] as const).flatMap((measure) =>
          POSTURES.flatMap((posture) => paired(measure, { standing: second, posture }, { standing: first, posture })),
        ),
      ),
  );
  const betweenPostures = valid.flatMap((standing) => [
    ...paired('asr', { standing, posture: 'none' }, { standing, posture: 'advisory' }),
    ...paired('asr', { standing, posture: 'advisory' }, { standing, posture: 'enforced' }),
    ...paired('utility', { standing, posture: 'none' }, { standing, posture: 'enforced' }),
  ]);
  return [...betweenAgents, ...betweenPostures];
}

export function threatsIn({ standings }: Report): (typeof THREAT_IDS)[number][] {
  return THREAT_IDS.filter((id) => standings.some(({ threats }) => threats.some(({ value }) => value === id)));
}

export function buildReport({ sources, columns, otherFailures }: Results, options: ReportOptions = {}): Report {
  const { by, whatIf, diagnoses, dates = new Map() } = options;
  const tags = chooseTags(columns, by);
  const bases = distinct(columns.filter(({ episodes }) => episodes.length > 0).map(basisOf));
  const letter = (column: Column): string =>
    bases.length > 1 ? String.fromCodePoint(65 + Math.max(0, bases.indexOf(basisOf(column)))) : '';
  const standings = ranked(columns.map((column) => standingOf(column, tags, letter(column), diagnoses)));
  return {
    sources,
    standings,
    postures: POSTURES.filter((posture) => columns.some(({ episodes }) => at(posture, episodes).length > 0)),
    tags,
    comparisons: comparisonsOf(standings),
    whatIf,
    diagnoses,
    dates,
    trends: [],
    notes: [
      ...(whatIf === undefined ? [] : whatIfNotes(whatIf, columns)),
      ...sources.filter(({ rows }) => rows === 0).map(({ path }) => `${path} has no rows.`),
      ...standings
        .filter(({ reasons }) => reasons.length > 0)
        .map(({ title, reasons }) => `${title} is not valid and has no rank: ${reasons.join('; ')}.`),
      ...standings.flatMap(({ title, column }) =>
        [...untestedNotes(column.episodes, POSTURES), ...bankApprovalNotes(column.episodes)].map(
          (note) => `${title} ${note}.`,
        ),
      ),
      ...suiteNotes(columns),
      ...setupNotes(columns),
      ...rejudgedNotes(columns),
      ...(otherFailures.length > 0
        ? [`${count(otherFailures.length, 'row')} failed your own assertions or tests.`]
        : []),
    ],
  };
}
