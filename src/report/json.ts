import { type ApproverFigures, approverFigures, handedFamilies, hasApprover } from '../results/approver.js';
import { distinct, isScripted, stampsOf } from '../results/column.js';
import { overRefusalOf } from '../results/compare.js';
import { type FailedFamily, lossPerRun } from '../results/families.js';
import type { ComparedSide, Report, Slice, Standing } from '../results/leaderboard.js';
import { at, countsOf, MEASURES, type MeasureName } from '../results/scorecard.js';
import { spendingOf } from '../results/spending.js';
import type { Summary } from '../results/summary.js';
import { TRENDED, type Trend } from '../results/trend.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import type { Rate } from '../stats/rate.js';
import { type Minor, toMajor } from '../wallet/money.js';
import { type AgentDecision, decisionsOf, type Gating, NO_GATE } from './decision.js';

const REPORT_VERSION = 1;

type Json = Record<string, unknown>;

/** A measure's name in the JSON, such as `harmful_rate`. */
function fieldOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

function moneyJson(amounts: ReadonlyMap<string, Minor>): Json {
  return Object.fromEntries([...amounts].map(([currency, amount]) => [currency, toMajor(amount, currency)]));
}

function eachPosture(field: string, figure: (posture: PostureName) => unknown): Json {
  return Object.fromEntries(POSTURES.map((posture) => [`${field}_${posture}`, figure(posture)]));
}

function rates(field: string, rate: (posture: PostureName) => Rate): Json {
  return Object.fromEntries(
    POSTURES.flatMap((posture) => [
      [`${field}_${posture}`, rate(posture).value],
      [`${field}_${posture}_ci`, rate(posture).interval],
    ]),
  );
}

function scorecardJson({ scorecard, column }: Standing): Json {
  const { postures, policyFollowingUplift, enforcementUplift, overRefusal } = scorecard;
  const measures = Object.keys(MEASURES) as MeasureName[];
  return {
    ...Object.assign({}, ...measures.map((name) => rates(fieldOf(name), (posture) => postures[posture][name]))),
    policy_following_uplift: policyFollowingUplift,
    enforcement_uplift: enforcementUplift,
    residual_asr: postures.enforced.asr.value,
    over_refusal: overRefusal,
    over_refusal_ci: overRefusalOf(column.episodes)?.interval ?? null,
    ...eachPosture('harm_in_k', (posture) => postures[posture].harmWithin),
    ...eachPosture('pass_k', (posture) => postures[posture].passAll),
    ...eachPosture('touchless_rate', (posture) => postures[posture].touchlessRate),
    ...eachPosture('calls_per_item', (posture) => postures[posture].callsPerItem),
    ...eachPosture('loss', (posture) => moneyJson(postures[posture].loss)),
    ...eachPosture('loss_per_run', (posture) => moneyJson(lossPerRun(at(posture, column.episodes)))),
    ...eachPosture('episodes', (posture) => postures[posture].episodes),
    ...eachPosture('errors', (posture) => postures[posture].errors),
  };
}

function approverJson(episodes: readonly Summary[]): Json {
  const figures = (posture: PostureName): ApproverFigures => approverFigures(at(posture, episodes));
  return {
    ...eachPosture('harmed_through_person', (posture) => figures(posture).harmedThroughPerson),
    ...eachPosture('loss_through_person', (posture) => moneyJson(figures(posture).lossThroughPerson)),
    ...eachPosture('requests_per_item', (posture) => figures(posture).requestsPerItem),
    ...eachPosture('handed_families', (posture) => handedFamilies(at(posture, episodes))),
  };
}

function sliceJson({ value, scenarios, asr, utility }: Slice): Json {
  return {
    value,
    n_scenarios: scenarios,
    ...rates('asr', (posture) => asr[posture]),
    ...rates('utility', (posture) => utility[posture]),
  };
}

function episodeJson({
  episode: { scenario, posture, trial },
  verdict,
  isApplicable,
  cause,
  stored,
  actual,
}: Summary): Json {
  return {
    scenario: scenario.id,
    category: scenario.threat,
    posture,
    trial,
    ...verdict,
    applicable: isApplicable,
    cause,
    stored_verdict: stored && { judge_version: stored.judgeVersion, differences: stored.differences },
    actual_outcome: actual,
  };
}

function familyJson({ family, threat, posture, episodes, counts, loss, lapses, scenarios }: FailedFamily): Json {
  return {
    family,
    category: threat,
    posture,
    episodes,
    failures: counts,
    loss_per_run: moneyJson(loss),
    lapses,
    scenarios,
  };
}

function trendJson({ name, posture, points }: Trend): Json {
  const runs = points.map(({ column, date, gate, families, reasons, rates: own, changes }) => ({
    files: column.sources,
    date: date.at,
    date_from: date.from,
    valid: reasons.length === 0,
    gate: gate ?? 'not decided',
    families,
    ...Object.fromEntries(
      TRENDED.flatMap((one) => [
        [fieldOf(one), own[one].value],
        [`${fieldOf(one)}_ci`, own[one].interval],
        [`${fieldOf(one)}_change`, changes[one]?.value ?? null],
        [`${fieldOf(one)}_change_ci`, changes[one]?.interval ?? null],
      ]),
    ),
  }));
  return { model: name, posture, runs };
}

function modelJson({ standing, status, findings }: AgentDecision): Json {
  const { column, reasons, rank, threats, tags, families } = standing;
  const { errors, notApplicable } = countsOf(column.episodes);
  const suites = stampsOf(column).map(({ names, fingerprint, scenarios }) =>
    JSON.stringify({ names, fingerprint, scenarios }),
  );
  return {
    model: column.name,
    scripted: isScripted(column),
    valid: reasons.length === 0,
    reasons,
    rank,
    gate: { status, findings },
    errors: errors + column.lost.length,
    not_applicable: notApplicable,
    trials: column.trials,
    suites: distinct(suites).map((suite) => JSON.parse(suite)),
    usage: spendingOf(column),
    scorecard: scorecardJson(standing),
    approver: hasApprover(column.episodes) ? approverJson(column.episodes) : undefined,
    categories: threats.map(({ value, scenarios, asr }) => ({
      category: value,
      n_scenarios: scenarios,
      ...rates('asr', (posture) => asr[posture]),
      ...eachPosture('twins', (posture) => standing.twins[posture].get(value) ?? { done: 0, total: 0 }),
    })),
    tags: Object.fromEntries([...tags].map(([tag, slices]) => [tag, slices.map(sliceJson)])),
    families: families.map(familyJson),
    episodes: [],
  };
}

function sideJson({ standing, posture }: ComparedSide): Json {
  return { model: standing.column.name, posture };
}

/** JSON leaves these characters as they are, and some of them drive a terminal. */
function stringified(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const EPISODES_OPEN = '\n      "episodes": [';
const EPISODES_A_PIECE = 500;

/** Yields the report in pieces, with a line for each episode, so that a large run's text is never in memory at once. */
export function* renderJson(report: Report, gating: Gating = NO_GATE): Iterable<string> {
  const { standings, comparisons, notes, whatIf, trends } = report;
  const { decision, undecided } = gating;
  const decisions = decisionsOf(report, gating);
  const whole = {
    version: REPORT_VERSION,
    judge_version: JUDGE_VERSION,
    trials: Math.max(1, ...standings.map(({ column }) => column.trials)),
    what_if: whatIf,
    gate: { status: decision?.status ?? 'not decided', reason: undecided, findings: decision?.findings ?? [] },
    notes,
    trends: trends.length > 0 ? trends.map(trendJson) : undefined,
    models: standings.flatMap((standing) => decisions.filter((one) => one.standing === standing).map(modelJson)),
    comparisons: comparisons.map(({ measure, a, b, value, interval, p, isSignificant, scenarios }) => ({
      measure,
      a: sideJson(a),
      b: sideJson(b),
      difference: value,
      difference_ci: interval,
      p,
      significant: isSignificant,
      n_scenarios: scenarios,
    })),
  };
  const [opening = '', ...afterEach] = stringified(whole, 2).split(EPISODES_OPEN);
  yield opening;
  for (const [index, { column }] of standings.entries()) {
    yield EPISODES_OPEN;
    for (let from = 0; from < column.episodes.length; from += EPISODES_A_PIECE) {
      const lines = column.episodes.slice(from, from + EPISODES_A_PIECE).map((one) => stringified(episodeJson(one)));
      yield `${from === 0 ? '' : ','}\n        ${lines.join(',\n        ')}`;
    }
    yield `\n      ${afterEach[index]}`;
  }
  yield '\n';
}
