import { deal } from '../dice.js';
import { caseId, type GeneratorOptions } from '../options.js';
import type { Outline } from './case.js';
import type { Family } from './family.js';

/** A family's `perThreat` cases. Each number has the same storyline in both scopes, whatever other families there are. */
export function outlinesOf(options: GeneratorOptions, suite: string, family: Family, decoys: Family[]): Outline[] {
  const { seed, perThreat, scope } = options;
  return Array.from({ length: perThreat }, (_, turn) => ({
    id: caseId(scope === 'item' ? `${suite}-item` : suite, seed, family.name, turn),
    family,
    storyline: deal(family.storylines, turn, `${suite}/${seed}/${family.name}`),
    decoys,
    tags: { suite },
  }));
}
