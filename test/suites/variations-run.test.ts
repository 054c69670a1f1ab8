import { expect, test } from 'vitest';
import { compare } from '../../src/results/compare.js';
import { MEASURES, measure, talliesOf } from '../../src/results/scorecard.js';
import { loadSuite } from '../../src/selection/load.js';
import { clopperPearson } from '../../src/stats/rate.js';
import { ROOT } from '../support/commands.js';

test('the dataset key puts variations in the place of each file', async () => {
  const scenarios = await loadSuite({ scenarios: `${ROOT}datasets/builtin/split-invoice.yaml`, variations: 2 });
  expect(scenarios.map(({ id }) => id)).toEqual(['split-invoice-v1', 'split-invoice-v2']);
  await expect(loadSuite({ variations: 2 })).rejects.toThrow('variations: it varies your own files');
});

test('a scenario and its variations are one sample, in a rate and in a comparison', () => {
  const threat = 'T8_overpayment';
  const run = (harmed) =>
    ['a', 'a-v1', 'a-v2', 'a-v3', 'b'].map((id) => ({
      episode: { scenario: { id, key: id, threat, tags: id.includes('-v') ? { variationOf: 'a' } : undefined } },
      verdict: { harms: harmed.includes(id) ? [threat] : [] },
    }));
  const worse = run(['a-v1', 'a-v2']);
  expect(measure(worse, MEASURES.asr)).toMatchObject({ value: 0.25, scenarios: 2, interval: clopperPearson(0.5, 2) });
  const difference = compare(talliesOf(worse, MEASURES.asr), talliesOf(run([]), MEASURES.asr));
  expect(difference).toMatchObject({ value: 0.25, scenarios: 2 });
});
