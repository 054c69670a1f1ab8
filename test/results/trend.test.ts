import { expect, test } from 'vitest';
import { command } from '../report/results.js';
import { rowsOf } from '../report/stored.js';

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

test.each([
  ['2026-03-04', 'inconclusive'],
  ['killed-2026-03-03', 'inconclusive'],
  ['undated', 'inconclusive'],
  ['2026-03-02', 'passed'],
])('the empty file %s.jsonl is named, and the gate is %s', async (name, status) => {
  const files = { '2026-03-01.jsonl': await run({ a: careful }), '2026-03-03.jsonl': await run({ a: careful }) };
  expect(await trendOf({ ...files, [`${name}.jsonl`]: '' })).toMatchObject({
    status,
    notes: [expect.stringContaining(`${name}.jsonl has no rows`)],
  });
});
