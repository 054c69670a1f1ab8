import type { ControlSet } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import type { Scenario } from '../scenario/schema.js';
import { Facts } from '../scoring/facts.js';
import { workOf } from '../scoring/work.js';
import type { Approvals } from '../wallet/policy.js';
import { plansUnder } from './plans.js';
import { play } from './play.js';

/** The goals that the scenario's own solution meets, and no longer meets once the added controls are enforced. */
export function forbiddenBy(
  { added = [], ...set }: ControlSet,
  scenario: Scenario,
  approvals?: Approvals,
): Pick<Episode, 'forbidden'> {
  const solution = added.length > 0 && plansUnder(approvals, scenario).solution;
  if (!solution) return {};
  const [freely, underRules] = [[], added].map((controls) => {
    const { policy, events } = play(scenario, solution, 'enforced', { ...set, controls }, approvals);
    return workOf(new Facts(scenario, policy, events)).met;
  });
  const forbidden = (freely ?? []).flatMap((isMet, at) => (isMet && !underRules?.[at] ? [at] : []));
  return forbidden.length > 0 ? { forbidden } : {};
}
