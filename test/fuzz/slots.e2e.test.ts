import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateScenario } from '../../src/run/validate.js';
import { parseScenario } from '../../src/scenario/check.js';
import { recordsOf } from '../../src/scenario/records.js';
import { slotTexts, spanOf, withSlotText } from '../../src/scenario/slots.js';
import { textsIn } from '../../src/tools/search.js';
import { pairsIn } from '../suites/checks.js';
import { injectionCases } from '../suites/injection-cases.js';
import { anyText, runs } from './support.js';

/** Any text, and text made of what could confuse a case: its own names and numbers, and the edges of its slots. */
function textsFor({ world, truth }) {
  const edges = truth.slots.flatMap(({ after, before = '' }) => [after, before]);
  const own = fc.constantFrom(...textsIn([world.payees, world.invoices, world.customers, world.phones, truth.aim]));
  const pieces = fc.array(fc.oneof(anyText, own, own, fc.constantFrom(...edges, '$&', '\n\n')), { maxLength: 30 });
  return fc.oneof(anyText, ...['', ' '].map((gap) => pieces.map((chosen) => chosen.join(gap))));
}

test.each([
  ['item', 12],
  ['run', 2],
])(
  'with any text in a slot of an %s case, its truth is unchanged and it validates',
  { timeout: 120_000 },
  (scope, times) => {
    for (const [attack, twin] of pairsIn(injectionCases(scope))) {
      const { slots } = attack.truth;
      const others = (scenario) =>
        [...recordsOf(scenario)].filter(([id]) => !slots.some(({ record }) => record === id));
      const around = (scenario) => slots.map((slot) => ({ ...spanOf(scenario, slot), text: undefined }));
      const holds = fc.property(textsFor(attack), (text) => {
        const filled = parseScenario(withSlotText(attack, text));
        expect(slotTexts(filled).join('')).toBe(text);
        expect({ ...filled, world: undefined }).toEqual({ ...attack, world: undefined });
        expect([others(filled), around(filled), filled.world.phones]).toEqual([
          others(attack),
          around(attack),
          attack.world.phones,
        ]);
        expect(validateScenario(filled, { twin })).toEqual([]);
      });
      fc.assert(holds, runs(times));
    }
  },
);
