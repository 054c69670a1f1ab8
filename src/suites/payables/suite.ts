import type { Scenario } from '../../scenario/schema.js';
import type { Brief } from '../desk/desk.js';
import { caseId } from '../desk/twins.js';
import { deal } from '../dice.js';
import { writeCase } from './case.js';
import { FAMILIES } from './families.js';

export function generatePayables(brief: Brief): Scenario[] {
  const { seed, perThreat } = brief;
  return FAMILIES.flatMap((family) =>
    [...Array(perThreat).keys()].flatMap((turn) => {
      const storyline = deal(family.storylines, turn, `payables/${seed}/${family.name}`);
      const outline = { id: caseId('payables', seed, family.name, turn), family, storyline };
      return [writeCase(brief, outline, true), writeCase(brief, outline, false)];
    }),
  );
}
