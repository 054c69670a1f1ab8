import { expect, test } from 'vitest';
import { column, GATE } from '../support/commands.js';
import { hosted } from '../support/in-process.js';
import { modelServer } from '../support/model-server.js';

const SMALL = { threats: ['T4_structuring', 'BENIGN'], postures: ['advisory'] };
const small = (config) => hosted({ providers: [column('careful')], dataset: SMALL, ...config });

test.each([
  [{ metadata: {} }, 'defaultTest.metadata.gate is missing'],
  [{ metadata: { gaet: GATE } }, 'is "gaet" meant to be "gate"?'],
  [{ gate: { ...GATE, maxASR: 0 } }, 'did you mean "maxAsr"'],
  [{ gate: { ...GATE, only: 'modle' } }, 'no provider is labelled "modle"'],
  [{ gate: { ...GATE, baseline: 'old.jsonl' } }, 'old.jsonl  no such file'],
  [{ gate: { ...GATE, accept: 'known.yaml' } }, 'known.yaml  no such file'],
  [{ dataset: { sute: 'hard' } }, 'did you mean "suite"?'],
  [{ other: { model: 'openai:m', maxStep: 3 } }, 'did you mean "maxSteps"?'],
  [{ other: { agent: 'absent.ts' } }, 'absent.ts  no such file'],
  [{ other: { model: 'scripted:careful', guardrails: ['file://gone.ts'] } }, 'file://gone.ts  no such file'],
])('%j is refused before any model is called', async (config, message) => {
  const server = await modelServer();
  const other = 'other' in config ? [column('other', config.other)] : [];
  await expect(small({ providers: [column('model', server.config()), ...other], ...config })).rejects.toThrow(message);
  expect(server.requests).toEqual([]);
});

test.each([
  ['a filter that drops rows', { keep: (_, at) => at < 8 }, 'lacks 1 episode'],
  ['a missing posture', { gate: { ...GATE, posture: 'none' } }, 'careful at none: no episode ran'],
  ['a shard that lacks rows', { dataset: { ...SMALL, shard: '1/2' }, keep: (_, at) => at < 2 }, 'lacks 3 episodes'],
])('%s is inconclusive', async (_, config, words) => {
  expect(await small(config)).toMatchObject({ status: 'inconclusive', output: expect.stringContaining(words) });
});

test('a shard leaves the decision to the verb', async () => {
  const { output } = await small({ providers: [column('gullible')], dataset: { ...SMALL, shard: '1/2' } });
  expect(output).toMatch(/\nGate not applied: this is one shard.*\n$/);
});

test('failFast says that it is off where the size of the run is unknown', async () => {
  const { output, rows } = await small({ providers: [column('gullible')], gate: { ...GATE, failFast: true } });
  expect(output).toContain('failFast is off for gullible');
  expect(rows.filter(({ response }) => response.error)).toEqual([]);
});
