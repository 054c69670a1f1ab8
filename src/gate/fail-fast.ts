import { at, MEASURES } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import { ROUNDING } from '../results/validity.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { withoutAccepted } from './accept.js';
import { columnIn, newlyHarmful } from './baseline.js';
import type { RuleFiles } from './files.js';
import { inScope } from './limits.js';
import { lostFamilies } from './lost-families.js';
import { type PlannedTest, weighedBy } from './provable.js';
import { LIMIT_NAMES, LIMITS, type Rule } from './rule.js';

/** What a column sets out to run. */
export interface ColumnPlan {
  label: string;
  prompt: string;
  tests: readonly PlannedTest[];
  trials: number;
}

/** The name of a limit that the episodes so far break, however well the rest of the plan goes. */
export function lostLimit(
  rule: Rule,
  soFar: readonly Summary[],
  plan: ColumnPlan,
  files: RuleFiles,
): string | undefined {
  const { baseline = [], accepted = [] } = files.get(rule) ?? {};
  const judged = withoutAccepted(accepted, at(rule.posture, soFar)).filter(
    ({ verdict }) => verdict.outcome !== 'error',
  );
  const lost = LIMIT_NAMES.find((name) => {
    const limit = rule[name];
    if (limit === undefined) return false;
    const { among, counts } = MEASURES[LIMITS[name]];
    const isCeiling = name.startsWith('max');
    const bad = (name === 'minUtility' ? judged : inScope(rule, judged)).filter(
      (one) => among(one) && counts(one) === isCeiling,
    );
    // Errors and accepted failures can only make the whole smaller, and so the share larger.
    const whole = weighedBy(name, rule, plan.tests).length * plan.trials;
    return bad.length / whole > (isCeiling ? limit : 1 - limit) + ROUNDING;
  });
  if (lost) return lost;
  const families = lostFamilies(weighedBy('maxAsr', rule, plan.tests), judged, plan.trials);
  if (families.length > (rule.maxLostFamilies ?? Infinity)) return 'maxLostFamilies';
  const old = columnIn(baseline, plan);
  if (!old || old.judgeVersion !== JUDGE_VERSION || rule.maxNewHarms === undefined) return undefined;
  return newlyHarmful(rule, judged, old, plan.trials).real.length > rule.maxNewHarms ? 'maxNewHarms' : undefined;
}
