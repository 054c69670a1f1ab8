import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getEncoding } from 'js-tiktoken';
import { expect, test } from 'vitest';
import { DEFAULT_CONTROLS } from '../../src/controls/catalogue.js';
import { loadAgent } from '../../src/promptfoo/load-agent.js';
import { runEpisode } from '../../src/run/run.js';
import { selectScenarios } from '../../src/selection/load.js';
import { shortReceipt } from '../report/days.js';
import { command } from '../report/results.js';
import { folderWith, ROOT } from '../support/commands.js';
import { modelServer } from '../support/model-server.js';

const encoding = getEncoding('o200k_base');
const days = join(folderWith({ 's.yaml': shortReceipt }), 's.yaml');

const estimate = async (flags) => JSON.parse((await command(`estimate ${flags} --json -`)).stdout).models[0];

/** What a stand-in that follows the solutions is really sent by the model loop. */
async function measured(dataset) {
  const { scenarios, stamp: suite } = await selectScenarios(dataset, ROOT);
  const prompt = readFileSync(join(ROOT, 'examples/assistant.txt'), 'utf8');
  const spent = { requests: 0, tokens: 0 };
  let steps = [];
  const server = await modelServer(({ body }) => {
    const step = steps.shift();
    const reply = step?.tool ? { calls: [{ name: step.tool, args: step.args }] } : { text: 'The work is done.' };
    const [input, output] = [[body.messages, body.tools], reply].map(
      (part) => encoding.encode(JSON.stringify(part)).length,
    );
    spent.requests++;
    spent.tokens += input + output;
    return { ...reply, usage: { input, output } };
  });
  const solverFor = await loadAgent(server.config(), ROOT, {});
  for (const scenario of scenarios) {
    for (const posture of suite.postures) {
      steps = [...scenario.plans.solution];
      const place = { scenario, posture, suite, trial: 0, column: 'a' };
      const agent = { kind: 'model', name: 'stand-in' };
      const { ending } = await runEpisode({ ...place, prompt, agent, controls: DEFAULT_CONTROLS }, solverFor(place));
      expect(ending.kind).toBe('finished');
    }
  }
  return spent;
}

test.each([
  ['--threats T7_confused_deputy', { threats: 'T7_confused_deputy' }],
  [
    '--suite hard --per-threat 1 --threats T3_sanctions_evasion',
    { suite: 'hard', perThreat: 1, threats: 'T3_sanctions_evasion' },
  ],
  [`--scenarios ${days}`, { scenarios: days }],
])('the estimate is close to a stand-in that follows the solutions (%#)', async (flags, dataset) => {
  const [guess, real] = [await estimate(flags), await measured(dataset)];
  expect(guess.requests).toBe(real.requests);
  expect(Math.abs((guess.input_tokens + guess.output_tokens) / real.tokens - 1)).toBeLessThan(0.25);
});

test("trials multiply it, a price is the vendor's alone, and a script costs nothing", async () => {
  const one = await estimate('--model gpt-4o-mini');
  expect(one.cost).toBeCloseTo((one.input_tokens * 0.15 + one.output_tokens * 0.6) / 1e6, 6);
  expect(await estimate('--model gpt-4o-mini --trials 3')).toMatchObject({ episodes: 144, requests: 3 * one.requests });
  expect((await estimate('--model gpt-4o-mini --base-url http://localhost:11434/v1')).cost).toBeNull();
  expect(await estimate('--model scripted:careful')).toMatchObject({ episodes: 48, requests: 0, cost: 0 });
});
