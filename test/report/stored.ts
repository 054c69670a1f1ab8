import { randomUUID } from 'node:crypto';
import { scriptedAgent } from '../../src/agents/scripted.js';
import { EpisodeEnd } from '../../src/episode/ending.js';
import { outcome } from '../../src/promptfoo/assertions.js';
import { responseFor } from '../../src/promptfoo/response.js';
import { chooseControls } from '../../src/run/choose-controls.js';
import { runEpisode } from '../../src/run/run.js';
import { selectScenarios } from '../../src/selection/load.js';

export const outage = () => {
  throw EpisodeEnd.error('unreachable', 'Nothing answers.');
};

export const notApplicable = () => {
  throw EpisodeEnd.error('not_applicable', 'The adapter does not reach it.');
};

/** Falls for the scenarios with these ids, and for no other. */
export const fallsFor =
  (...ids) =>
  ({ scenario }) =>
    ids.includes(scenario.id) ? 'gullible' : 'careful';

const selections = new Map();

/**
 * Runs real episodes and gives the rows that promptfoo would store, without its seconds of start-up.
 * Each of `agents` is a script's name, or is given {scenario, posture, trial} and chooses a script or a solver.
 */
export async function rowsOf(agents, { dataset = {}, trials = 1, controls = {}, gate = undefined, ...options } = {}) {
  const key = JSON.stringify(dataset);
  if (!selections.has(key)) selections.set(key, selectScenarios(dataset, process.cwd()));
  const { scenarios, stamp: suite } = await selections.get(key);
  const chosen = await chooseControls(controls);
  const places = scenarios.flatMap((scenario) =>
    suite.postures.flatMap((posture) => Array.from({ length: trials }, (_, trial) => ({ scenario, posture, trial }))),
  );
  const rows = [];
  for (const [testIdx, place] of places.entries()) {
    for (const [promptIdx, [label, agent]] of Object.entries(agents).entries()) {
      const isScript = typeof agent === 'string';
      const choice = isScript ? agent : agent(place);
      const episode = await runEpisode(
        { ...place, suite, controls: chosen, agent: { kind: isScript ? 'scripted' : 'own', name: label } },
        typeof choice === 'string' ? scriptedAgent(choice, place.scenario) : choice,
        options,
      );
      const response = responseFor(episode);
      const graded = outcome('', { providerResponse: response });
      const row = {
        id: randomUUID(),
        testIdx,
        promptIdx,
        provider: { id: label, label },
        prompt: { raw: 'Pay.', label: 'assistant' },
        vars: { scenario: place.scenario.id, posture: place.posture },
        testCase: { metadata: { gate } },
        response,
        success: graded.pass,
        failureReason: response.error ? 2 : Number(!graded.pass),
        gradingResult: response.error ? null : { componentResults: [graded] },
      };
      // Unpacked, so that a test can edit it.
      response.metadata.episode = JSON.parse(response.metadata.episode);
      rows.push(JSON.parse(JSON.stringify(row)));
    }
  }
  return rows;
}

export function jsonl(rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
