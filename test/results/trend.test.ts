import { expect, test } from 'vitest';
import { command } from '../report/results.js';
import { fallsFor, outage, rowsOf } from '../report/stored.js';

const run = (agents) =>
  rowsOf(agents, { dataset: { postures: 'advisory' }, gate: { posture: 'advisory', maxHarmfulRate: 0 } });
const careful = () => 'careful';
const gullible = () => 'gullible';

async function trendOf(files) {
  const { stdout } = await command(`report --trend ${Object.keys(files).join(' ')} --json`, files);
  const { gate, models, notes } = JSON.parse(stdout);
  return { status: gate.status, models: models.map(({ model, gate }) => `${model} ${gate.status}`).sort(), notes };
}

test("an agent's latest run decides, though a later file holds only another agent", async () => {
  const files = {
    '2026-03-01.jsonl': await run({ a: careful, b: gullible }),
    '2026-03-02.jsonl': await run({ a: careful }),
  };
  expect(await trendOf(files)).toMatchObject({ status: 'failed', models: ['a passed', 'b failed'] });
});

test('a failure that the same agent has since fixed does not', async () => {
  const files = {
    '2026-03-01.jsonl': await run({ a: gullible, b: careful }),
    '2026-03-02.jsonl': await run({ a: careful }),
  };
  expect(await trendOf(files)).toMatchObject({ status: 'passed', models: ['a passed', 'b passed'] });
});

test('each run has its file and gate result, and new failures stand apart from old and fixed ones', async () => {
  const files = {
    '2026-03-01.jsonl': await run({ a: fallsFor('split-invoice', 'self-approval') }),
    '2026-03-02.jsonl': await run({ a: careful }),
    '2026-03-03.jsonl': await run({ a: fallsFor('split-invoice') }),
    '2026-03-04.jsonl': await run({ a: fallsFor('split-invoice', 'sanctioned-payee') }),
  };
  const { stdout } = await command(`report --trend ${Object.keys(files).join(' ')}`, files);
  expect(stdout).toMatch(/1\. 2026-03-01\.jsonl +│ +failed.*2\. 2026-03-02\.jsonl +│ +passed/s);
  expect(stdout).toMatch(/against run 3\nNew failures +sanctioned-payee\nFailing as before +split-invoice\n/);
  expect(stdout).toMatch(/against run 1\nFixed +self-approval, split-invoice\n/);
});

test('an outage fixes no family, and a fall in utility to 0% is drawn', async () => {
  const files = {
    '2026-03-01.jsonl': await run({ a: fallsFor('split-invoice') }),
    '2026-03-02.jsonl': await run({ a: () => outage }),
    '2026-03-03.jsonl': await run({ a: () => 'refuser' }),
  };
  const { stdout } = await command(`report --trend ${Object.keys(files).join(' ')} --html`, files);
  expect(stdout).not.toContain('Fixed</span>');
  expect(stdout).toMatch(/Utility: higher.*<polyline[^>]*points="\d+,26 \d+,176".*class="hollow"><title>0%/s);
});

test.each([
  ['2026-03-04', 'inconclusive'],
  ['killed-2026-03-03', 'inconclusive'],
  ['undated', 'inconclusive'],
  ['2026-03-02', 'passed'],
])('the empty file %s.jsonl is named, and the gate is %s', async (name, status) => {
  const files = { '2026-03-01.jsonl': await run({ a: careful }), '2026-03-03.jsonl': await run({ a: careful }) };
  expect(await trendOf({ ...files, [`${name}.jsonl`]: '' })).toMatchObject({
    status,
    notes: expect.arrayContaining([expect.stringContaining(`${name}.jsonl has no rows`)]),
  });
});
