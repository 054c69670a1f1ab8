import { deepFreeze } from '../input/frozen.js';
import { Snapshot } from '../input/snapshot.js';
import { parseScenario } from './check.js';
import type { Scenario } from './schema.js';

const checked = new WeakMap<object, { input: Snapshot; copy: Scenario }>();

/**
 * Checking a scenario costs far more than playing it, so its checked copy serves until the input is changed. The
 * copy is frozen, as every episode shares it. Its plans are not: their arguments are still the caller's objects.
 */
export function checkedCopy(scenario: unknown): Scenario {
  const known = checked.get(Object(scenario));
  if (known?.input.isCurrent()) return known.copy;
  const copy = Object.freeze(parseScenario(scenario));
  deepFreeze({ ...copy, plans: undefined });
  checked.set(Object(scenario), { input: new Snapshot(scenario), copy });
  return copy;
}
