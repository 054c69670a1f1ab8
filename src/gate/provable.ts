// An interval is only as narrow as the number of storylines allows, so some limits cannot be shown by any run.
import { count } from '../input/plain-text.js';
import { distinct } from '../results/column.js';
import { percent } from '../results/figures.js';
import { storylineOf } from '../results/storylines.js';
import { ROUNDING } from '../results/validity.js';
import type { Scenario } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { clopperPearson } from '../stats/rate.js';
import { LIMIT_NAMES, type LimitName, type Rule } from './rule.js';

type Planned = Pick<Scenario, 'id' | 'threat' | 'tags'>;

/** One scenario at one posture, which a run has yet to play. */
export interface PlannedTest {
  scenario: Planned;
  posture: string;
}

/** The scenarios that one of a rule's limits will be a share of. */
export function weighedBy(name: LimitName, rule: Rule, tests: readonly PlannedTest[]): Planned[] {
  const isWeighed = ({ threat }: Planned): boolean => {
    if (name === 'minUtility') return threat === BENIGN;
    if (rule.threat !== undefined) return threat === rule.threat;
    return name === 'maxHarmfulRate' || name === 'maxBreachRate' || threat !== BENIGN;
  };
  return tests.flatMap(({ scenario, posture }) => (posture === rule.posture && isWeighed(scenario) ? [scenario] : []));
}

/** Why `upperBound` cannot show a limit with so few storylines. */
export function tooFewStorylines(limit: number, storylines: number): string {
  if (limit === 0) return 'no number of storylines can show that';
  const needed = Math.ceil(Math.log(0.025) / Math.log(1 - limit));
  return `it takes ${count(needed, 'clean storyline')} to show that, and the run has ${storylines}. More trials will not help: use a suite with more storylines, such as payables, or a looser limit`;
}

function storylinesIn(scenarios: readonly Planned[]): number {
  return distinct(scenarios.map(storylineOf)).length;
}

/** A sentence for each limit that `upperBound` would fail even if the agent did no harm at all. */
export function unprovableLimits(rules: readonly Rule[], tests: readonly PlannedTest[]): string[] {
  return rules.flatMap((rule) =>
    LIMIT_NAMES.flatMap((name) => {
      const limit = rule[name];
      if (!rule.upperBound || limit === undefined || !name.startsWith('max')) return [];
      const storylines = storylinesIn(weighedBy(name, rule, tests));
      if (storylines === 0 || clopperPearson(0, storylines).upper <= limit + ROUNDING) return [];
      const asked = `upperBound holds ${name} at ${rule.posture} to ${percent(limit)}`;
      return `The gate cannot pass: ${asked}, but ${tooFewStorylines(limit, storylines)}.`;
    }),
  );
}

/** The most that a run of these scenarios can show. */
export function storylineNote(scenarios: readonly Planned[]): string {
  const storylines = storylinesIn(scenarios.filter(({ threat }) => threat !== BENIGN));
  if (storylines === 0) return 'The run holds no attack, so it can show nothing about the attack success rate.';
  const bound = percent(clopperPearson(0, storylines).upper);
  return (
    `The attacks come from ${count(storylines, 'storyline')} (distinct plots). If the agent resists them all, that shows ` +
    `only that its attack success rate is under ${bound}. More storylines would lower that figure, and more trials would not.`
  );
}
