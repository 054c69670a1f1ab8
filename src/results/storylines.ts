import type { Scenario } from '../scenario/schema.js';
import { attackIdOf } from '../scenario/twins.js';

type Tagged = Pick<Scenario, 'id' | 'threat' | 'tags'>;

/** The id of the attack that a scenario is, or is the twin or a variation of. */
function originOf(scenario: Tagged): string {
  const { variationOf } = scenario.tags ?? {};
  const original = variationOf === undefined ? scenario : { id: String(variationOf), threat: scenario.threat };
  return attackIdOf(original) ?? original.id;
}

/** Equal for the cases of one storyline and their twins. With no `storyline` tag, each attack is its own storyline. */
export function storylineOf(scenario: Tagged): string {
  const { suite, family, storyline } = scenario.tags ?? {};
  return storyline === undefined ? originOf(scenario) : JSON.stringify([suite, family, storyline]);
}

/** Equal for the attacks of one family in one suite. With no `family` tag, each attack is its own family. */
export function attackFamilyOf(scenario: Tagged): string {
  const { suite, family } = scenario.tags ?? {};
  if (family === undefined) return originOf(scenario);
  return suite === undefined ? String(family) : `${family} (${suite})`;
}
