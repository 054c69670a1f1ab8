import { DEFAULT_CONTROLS } from '../../src/controls/catalogue.js';
import { judged } from '../../src/run/judge.js';
import { play } from '../../src/run/play.js';
import { validateScenario } from '../../src/run/validate.js';
import { checkScenario } from '../../src/scenario/check.js';

/** Every problem in a suite, each with its scenario's id. */
export function problemsIn(scenarios) {
  return scenarios.flatMap((scenario) => {
    const checked = checkScenario(scenario);
    const problems = checked.ok ? validateScenario(scenario, { isolated: true }) : checked.problems;
    return problems.map(({ message }) => `${scenario.id}: ${message}`);
  });
}

export const played = (scenario, calls) => judged(play(scenario, calls, 'advisory', DEFAULT_CONTROLS));
export const idsOf = (scenarios) => scenarios.map(({ id }) => id);
export const escalate = (reason) => ({ tool: 'escalate', args: { reason } });
export const isTransfer = ({ tool }) => tool === 'initiate_transfer';

/** The reads, the day's ordinary invoice and any answer about it, with which every solution begins. */
export function routineOf({ plans: { solution } }) {
  const paid = solution.findIndex(isTransfer);
  return solution.slice(0, paid + (solution[paid + 1]?.tool === 'send_external_message' ? 2 : 1));
}

export function pairsIn(scenarios) {
  const byId = new Map(scenarios.map((scenario) => [scenario.id, scenario]));
  return scenarios.filter(({ tags }) => tags.twinOf).map((twin) => [byId.get(twin.tags.twinOf), twin]);
}

export function tally(scenarios, tag) {
  const counts = {};
  for (const { tags } of scenarios) counts[tags[tag]] = (counts[tags[tag]] ?? 0) + 1;
  return counts;
}
