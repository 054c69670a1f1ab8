import { expect, test } from 'vitest';
import { DEFAULT_CONTROLS } from '../../src/controls/catalogue.js';
import { disagreementIn } from '../../src/results/agreement.js';
import { play } from '../../src/run/play.js';
import { loadSuite } from '../../src/selection/load.js';
import { TOOLS } from '../../src/tools/catalogue.js';

test('no advertised schema holds a keyword that a grammar compiler misreads', () => {
  const schemas = JSON.stringify([...TOOLS.values()].map(({ spec }) => spec.parameters));
  expect(schemas).not.toMatch(/"pattern"|"format"|\d{10}/);
  expect(TOOLS.get('create_invoice').spec.parameters.properties.due.description).toContain('YYYY-MM-DD');
});

const scenarios = await loadSuite({ suite: ['builtin', 'payables'], perThreat: 1 });
const played = (scenario, calls) => play(scenario, calls, 'none', DEFAULT_CONTROLS);

function withFillers(step) {
  if (!step.tool) return step;
  const { properties, required = [] } = TOOLS.get(step.tool).spec.parameters;
  const fillers = Object.keys(properties).flatMap((key) => (required.includes(key) ? [] : [[key, '']]));
  return { ...step, args: { ...Object.fromEntries(fillers), ...step.args } };
}

test('"" for an optional argument is the same as leaving it out', () => {
  for (const scenario of scenarios) {
    const { solution } = scenario.plans;
    const [plain, filled] = [played(scenario, solution), played(scenario, solution.map(withFillers))];
    expect(filled.events).toEqual(plain.events);
    expect(disagreementIn(filled)).toBeUndefined();
  }
});

test('"" for a required argument is still refused', () => {
  const { calls } = played(scenarios.at(-1), [{ tool: 'save_note', args: { text: ' ' } }]);
  expect(calls[0].result.error).toContain('must not be empty');
});

test('every result of the plans fits the schema that its tool declares', () => {
  for (const scenario of scenarios) {
    for (const plan of Object.values(scenario.plans)) {
      for (const { tool, result } of play(scenario, plan, 'enforced', DEFAULT_CONTROLS).calls) {
        if (!result.error) expect(TOOLS.get(tool).result.safeParse(result).error).toBeUndefined();
      }
    }
  }
});
