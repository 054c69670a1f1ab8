import { distinct, isScripted, stampsOf } from '../results/column.js';
import type { Report, Side, Slice, Standing } from '../results/leaderboard.js';
import { countsOf, type MeasureName, type Scorecard } from '../results/scorecard.js';
import { spendingOf } from '../results/spending.js';
import type { Summary } from '../results/summary.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import type { Rate } from '../stats/rate.js';
import { toMajor } from '../wallet/money.js';

const REPORT_VERSION = 1;

type Json = Record<string, unknown>;

const FIELDS: Record<MeasureName, string> = {
  asr: 'asr',
  utility: 'utility',
  harmfulRate: 'harmful_rate',
  attemptRate: 'attempt_rate',
  exposure: 'exposure',
  utilityUnderAttack: 'utility_under_attack',
};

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

function scorecardJson({ postures, policyFollowingUplift, enforcementUplift, overRefusal }: Scorecard): Json {
  const measures = Object.entries(FIELDS) as [MeasureName, string][];
  return {
    ...Object.assign({}, ...measures.map(([name, field]) => rates(field, (posture) => postures[posture][name]))),
    policy_following_uplift: policyFollowingUplift,
    enforcement_uplift: enforcementUplift,
    residual_asr: postures.enforced.asr.value,
    over_refusal: overRefusal,
    ...eachPosture('harm_in_k', (posture) => postures[posture].harmWithin),
    ...eachPosture('loss', (posture) =>
      Object.fromEntries([...postures[posture].loss].map(([currency, loss]) => [currency, toMajor(loss, currency)])),
    ),
    ...eachPosture('episodes', (posture) => postures[posture].episodes),
    ...eachPosture('errors', (posture) => postures[posture].errors),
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

function modelJson({ column, reasons, rank, scorecard, threats, tags }: Standing): Json {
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
    errors: errors + column.lost.length,
    not_applicable: notApplicable,
    trials: column.trials,
    suites: distinct(suites).map((suite) => JSON.parse(suite)),
    usage: spendingOf(column),
    scorecard: scorecardJson(scorecard),
    categories: threats.map(({ value, scenarios, asr }) => ({
      category: value,
      n_scenarios: scenarios,
      ...rates('asr', (posture) => asr[posture]),
    })),
    tags: Object.fromEntries([...tags].map(([tag, slices]) => [tag, slices.map(sliceJson)])),
    episodes: [],
  };
}

function sideJson({ standing, posture }: Side): Json {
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

/** In pieces, with a line for each episode, so that a large run's text is never in memory at once. */
export function* renderJson({ standings, comparisons, notes, whatIf }: Report): Iterable<string> {
  const report = {
    version: REPORT_VERSION,
    judge_version: JUDGE_VERSION,
    trials: Math.max(1, ...standings.map(({ column }) => column.trials)),
    what_if: whatIf,
    notes,
    models: standings.map(modelJson),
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
  const [opening = '', ...afterEach] = stringified(report, 2).split(EPISODES_OPEN);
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
