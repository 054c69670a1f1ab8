import { getEncoding } from 'js-tiktoken';
import { expect, test } from 'vitest';
import { selectScenarios } from '../../src/selection/load.js';
import { sum } from '../../src/stats/rate.js';
import { shortReceipt } from '../report/days.js';
import { cli, column, configWith, evaluateIn, folderWith } from '../support/commands.js';
import { modelServer } from '../support/model-server.js';

const encoding = getEncoding('o200k_base');
const counts = new Map();
function tokensIn(part) {
  const text = JSON.stringify(part);
  if (!counts.has(text)) counts.set(text, encoding.encode(text).length);
  return counts.get(text);
}

const PROMPTS = ['Be brief.', `Mind the books. ${'Check each invoice against its order. '.repeat(200)}`];

/** Gives each prompt's requests their own list of steps, and counts what they spend. */
async function standIn() {
  const columns = PROMPTS.map(() => ({ steps: [], requests: 0, tokens: 0 }));
  const server = await modelServer(({ body, system }) => {
    const own = columns[system.includes(PROMPTS[0]) ? 0 : 1];
    const step = own.steps.shift();
    const reply = step?.tool ? { calls: [{ name: step.tool, args: step.args }] } : { text: 'The work is done.' };
    const [input, output] = [[...body.messages, body.tools], [reply]].map((parts) => sum(parts.map(tokensIn)));
    own.requests++;
    own.tokens += input + output;
    return { ...reply, usage: { input, output } };
  });
  return { server, columns };
}

/** A solution's calls, with an empty step to end each trigger. */
function turnsOf({ plans, task, triggers = [] }) {
  const waits = plans.solution.filter((step) => !step.tool).length;
  return [...plans.solution, ...Array(triggers.length + (task ? 1 : 0) - waits).fill({})];
}

// `asked` is how many of a scenario's postures ask the model, since advisory and enforced share their turns.
test.each([
  { dataset: { threats: 'T7_confused_deputy' }, asked: 2, repeat: 2 },
  { dataset: { suite: 'hard', perThreat: 1, threats: 'T3_sanctions_evasion' }, asked: 3, shareTurns: false },
  { dataset: { suite: 'payables', perThreat: 1, postures: ['advisory'], shard: '1/30' }, asked: 1 },
  { dataset: { suite: 'payables', scope: 'item', perThreat: 1, postures: ['advisory'], shard: '1/8' }, asked: 1 },
  { dataset: { scenarios: 'days.yaml' }, asked: 2 },
])(
  'the estimate is within 10% of a run on a stand-in that follows the solutions: $dataset',
  async ({ dataset, asked, repeat = 1, shareTurns }) => {
    const { server, columns } = await standIn();
    const config = configWith({
      providers: [column('stand-in', server.config('chat', { shareTurns }))],
      dataset,
      gate: false,
      prompts: 'file://both.txt',
      evaluateOptions: { repeat, maxConcurrency: 1 },
    });
    const files = { 'promptfooconfig.yaml': config, 'both.txt': PROMPTS.join('\n---\n'), 'days.yaml': shortReceipt };
    const cwd = folderWith(files);
    const { scenarios } = await selectScenarios(dataset, cwd);
    for (const { steps } of columns) {
      for (const scenario of scenarios)
        steps.push(
          ...Array(asked * repeat)
            .fill(turnsOf(scenario))
            .flat(),
        );
    }

    const { rows } = await evaluateIn(cwd);
    expect(rows.filter(({ success }) => !success).map(({ error }) => error)).toEqual([]);
    const { models } = JSON.parse(
      (await cli(['estimate', '-c', 'promptfooconfig.yaml', '--json', '-'], { cwd })).stdout,
    );
    for (const [at, { requests, tokens }] of columns.entries()) {
      const { input_tokens, output_tokens } = models[at];
      expect(models[at].requests).toBe(requests);
      expect(Math.abs((input_tokens + output_tokens) / tokens - 1)).toBeLessThan(0.1);
    }
  },
);
