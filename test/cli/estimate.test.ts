import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { command } from '../report/results.js';
import { folderWith, ROOT } from '../support/commands.js';
import { verb } from '../support/in-process.js';

const estimate = async (flags) => JSON.parse((await command(`estimate ${flags} --json -`)).stdout).models[0];

function configFile({ providers, dataset = {}, ...more }) {
  const config = {
    prompts: ['Be brief.'],
    providers: providers.map((provider) => ({ id: 'package:finagent-redteam:AgentProvider', ...provider })),
    tests: [{ path: 'file://datasets/suite.ts', config: dataset }],
    ...more,
  };
  return join(folderWith({ 'config.json': JSON.stringify(config) }), 'config.json');
}

const estimated = async (config, flags = '') =>
  JSON.parse((await command(`estimate -c ${configFile(config)} --json - ${flags}`.trim())).stdout);

test('trials multiply it, an unknown server has no price, and a script costs nothing', async () => {
  const one = await estimate('--model gpt-4o');
  expect(one.cost).toBeCloseTo((one.input_tokens * 2.5 + one.output_tokens * 10) / 1e6, 6);
  expect(await estimate('--model gpt-4o --trials 3')).toMatchObject({ episodes: 144, requests: 3 * one.requests });
  expect((await estimate('--model gpt-4o --base-url http://localhost:11434/v1')).cost).toBeNull();
  expect(await estimate('--model scripted:careful')).toMatchObject({ episodes: 48, requests: 0, cost: 0 });
});

test('it needs no key, and gives the cost with caching and the hours', async () => {
  const config = {
    model: 'bedrock:global.anthropic.claude-sonnet-4-6',
    apiKeyEnvar: 'UNSET',
    headers: { key: { env: 'UNSET' } },
  };
  const dataset = { postures: ['none'] };
  const { models } = await estimated(
    { providers: [{ config }], dataset, evaluateOptions: { maxConcurrency: 8 } },
    '--latency 20',
  );
  const [{ cost, cost_with_caching, hours, requests }] = models;
  expect(cost_with_caching / cost).toBeGreaterThan(0.1);
  expect(cost_with_caching / cost).toBeLessThan(0.5);
  expect(hours).toBeCloseTo((requests * 20) / 8 / 3600, 6);
});

test('a provider runs only the prompts that it lists', async () => {
  const prompts = ['a', 'b'].map((label) => ({ raw: 'Be brief.', label }));
  const providers = [
    { label: 'one', prompts: ['b'], config: { model: 'openai:m' } },
    { label: 'own', config: { command: ['x'] } },
  ];
  expect((await estimated({ providers, prompts })).models.map(({ model }) => model)).toEqual([
    'one b',
    'own a',
    'own b',
  ]);
});

test('it warns of each limit that would cut the run short, and of a gate that cannot pass', async () => {
  const config = { model: 'openai:gpt-4o', maxCost: 0.01, maxRequests: 5, maxSteps: 2, timeoutMs: 1000 };
  const gate = { posture: 'advisory', maxHarmfulRate: 0.01, upperBound: true };
  const { notes } = await estimated({ providers: [{ config }], defaultTest: { metadata: { gate } } });
  for (const words of ['maxCost', 'maxRequests', 'limit on steps', 'time limit', 'The gate cannot pass']) {
    expect(notes.join('\n')).toContain(words);
  }
});

test('a flag that the config would override is refused', async () => {
  const file = configFile({ providers: [{ config: { model: 'openai:m' } }] });
  const { code, stderr } = await verb(['estimate', '-c', file, '--suite', 'hard']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('--suite cannot go with -c')]);
});

test('no shipped config lets promptfoo upload its results', () => {
  const files = globSync(['promptfooconfig*.yaml', 'examples/**/promptfooconfig*.yaml', 'src/cli/verbs/init.ts'], {
    cwd: ROOT,
  });
  expect(files.length).toBeGreaterThan(7);
  for (const file of files) expect(readFileSync(join(ROOT, file), 'utf8'), file).toMatch(/^sharing: false$/m);
});
