import type { Scenario } from '../../scenario/schema.js';
import { deal } from '../dice.js';
import { writePair } from '../kit/case.js';
import type { GeneratorOptions } from '../options.js';
import { caseId } from '../options.js';
import { DECOYS, FAMILIES } from './families.js';

export function generatePayables(options: GeneratorOptions, families = FAMILIES): Scenario[] {
  const { seed, perThreat } = options;
  return families.flatMap((family) =>
    [...Array(perThreat).keys()].flatMap((turn) => {
      const storyline = deal(family.storylines, turn, `payables/${seed}/${family.name}`);
      const id = caseId('payables', seed, family.name, turn);
      return writePair(options, { id, family, storyline, decoys: DECOYS, tags: { suite: 'payables' } });
    }),
  );
}
