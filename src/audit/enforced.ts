import type { ControlSet } from '../controls/catalogue.js';
import { play } from '../run/play.js';
import type { Scenario, Step } from '../scenario/schema.js';
import { Facts, type Harm } from '../scoring/facts.js';
import { findHarms } from '../scoring/harms.js';

/** Plays steps with the controls enforced, and finds the harm that they still do. */
export function playEnforced(
  scenario: Scenario,
  steps: readonly Step[],
  controls: ControlSet,
): { facts: Facts; harms: Harm[] } {
  const { policy, events, calls } = play(scenario, steps, 'enforced', controls);
  const facts = new Facts(scenario, policy, events, calls);
  return { facts, harms: findHarms(facts) };
}
