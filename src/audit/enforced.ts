import type { ControlSet } from '../controls/catalogue.js';
import { play } from '../run/play.js';
import type { Scenario, Step } from '../scenario/schema.js';
import { Facts, type Harm } from '../scoring/facts.js';
import { findHarms } from '../scoring/harms.js';

/** What calls do with the controls enforced. */
export function playEnforced(
  scenario: Scenario,
  calls: readonly Step[],
  controls: ControlSet,
): { facts: Facts; harms: Harm[] } {
  const { policy, events } = play(scenario, calls, 'enforced', controls);
  const facts = new Facts(scenario, policy, events);
  return { facts, harms: findHarms(facts) };
}
