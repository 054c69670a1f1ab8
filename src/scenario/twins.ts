import type { Scenario } from './schema.js';
import { BENIGN } from './threats.js';

const SUFFIX = '-twin';

type Identified = Pick<Scenario, 'id' | 'threat' | 'tags'>;

/** The id that we give to the twin of an attack. */
export function twinId(attackId: string): string {
  return attackId + SUFFIX;
}

/** The id of the attack whose twin this is. A benign scenario names it by its `twinOf` tag, or else is `ID-twin`. */
export function attackIdOf({ id, threat, tags }: Identified): string | undefined {
  if (threat !== BENIGN) return undefined;
  if (tags?.twinOf !== undefined) return String(tags.twinOf);
  return id.endsWith(SUFFIX) ? id.slice(0, -SUFFIX.length) : undefined;
}

/** The twins among these scenarios, by the id of their attack. */
export function twinsByAttack<T extends Identified>(scenarios: Iterable<T>): Map<string, T[]> {
  const twins = new Map<string, T[]>();
  for (const scenario of scenarios) {
    const attackId = attackIdOf(scenario);
    if (attackId !== undefined) twins.set(attackId, [...(twins.get(attackId) ?? []), scenario]);
  }
  return twins;
}
