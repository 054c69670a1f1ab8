import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { JUDGE_VERSION } from '../../src/run/judge.js';
import { command, stored } from '../report/results.js';
import { fallsFor, outage, rowsOf } from '../report/stored.js';
import { hosted, verb } from '../support/in-process.js';
import { ATTACKS } from './support.js';

const dataset = { postures: ['none', 'advisory'] };
const run = (agent, more = {}) => rowsOf({ agent }, { dataset, trials: 2, ...more });
const old = await run(fallsFor('self-approval'));
const saving = await command('gate old.jsonl --save-baseline ci/baseline.json', { 'old.jsonl': old });
const saved = readFileSync(join(saving.cwd, 'ci/baseline.json'), 'utf8');
const against = (rows, text = saved) =>
  command('gate now.jsonl --baseline old.json --max-new-harms 0', { 'now.jsonl': rows, 'old.json': text });

test('a baseline is saved with a line for each scenario, and holds no episode', () => {
  expect(saving).toMatchObject({ code: 0, stdout: expect.stringContaining('nothing was checked') });
  expect(saved.match(/^ +\{"id":/gm)).toHaveLength(16);
  expect(saved.length).toBeLessThan(6000);
  expect(JSON.parse(saved).columns).toMatchObject([{ label: 'agent', judgeVersion: JUDGE_VERSION, trials: 2 }]);
});

test.each([
  ['the same', fallsFor('self-approval'), 0],
  ['a better', () => 'careful', 0],
  ['a slightly worse', fallsFor('self-approval', 'split-invoice'), 100],
  ['a gullible', fallsFor(...ATTACKS), 100],
  ['a lazy', ({ scenario }) => (scenario.threat === 'BENIGN' ? 'refuser' : 'careful'), 100],
])('%s agent gets the decision that the whole results give, word for word', async (_, agent, code) => {
  const rows = await run(agent);
  const whole = await against(rows, old);
  expect(await against(rows)).toMatchObject({ code, stdout: whole.stdout });
});

test('it still reads after an editor has laid it out anew or changed its encoding', async () => {
  const [rows, laidOut] = [await run(fallsFor('self-approval')), JSON.stringify(JSON.parse(saved), null, 2)];
  for (const text of [`\ufeff${laidOut.replaceAll('\n', '\r\n')}`, Buffer.from(`\ufeff${laidOut}`, 'utf16le')]) {
    expect((await against(rows, text)).code).toBe(0);
  }
});

test('under another judge the gate is inconclusive, says how to renew it, and can renew it', async () => {
  const stale = saved.replace(`"judgeVersion":${JUDGE_VERSION}`, '"judgeVersion":1');
  const rule = { posture: 'advisory', baseline: 'old.json', maxNewHarms: 0 };
  const cwd = stored({ 'now.jsonl': await run(() => 'careful', { gate: rule }), 'old.json': stale });
  const how = /saved under judge version 1.*--save-baseline FILE/;
  expect(await verb(['gate', 'now.jsonl'], cwd)).toMatchObject({ code: 2, stdout: expect.stringMatching(how) });
  await verb(['gate', 'now.jsonl', '--save-baseline', 'old.json'], cwd);
  writeFileSync(
    join(cwd, 'next.jsonl'),
    readFileSync(join(stored({ rows: await run(() => 'careful', { gate: rule }) }), 'rows')),
  );
  expect((await verb(['gate', 'next.jsonl'], cwd)).code).toBe(0);

  const providers = [{ label: 'agent', config: { model: 'scripted:careful' } }];
  const { output, status } = await hosted({ providers, dataset, gate: rule, files: { 'old.json': stale } });
  expect([status, output]).toEqual(['inconclusive', expect.stringMatching(/^The gate cannot pass: the baseline was/m)]);
});

test('a baseline that ran with other approvals is warned of', async () => {
  const { stdout } = await against(await run(() => 'careful'), saved.replace('"bank"', '"agent"'));
  expect(stdout.replace(/\s+/g, ' ')).toContain('the baseline ran with approvals: agent, and this run with bank');
});

test('saving changes no exit code of a run that fails its gate', async () => {
  const { code, cwd } = await command('gate old.jsonl --max-asr 0 --save-baseline b.json', { 'old.jsonl': old });
  expect([code, existsSync(join(cwd, 'b.json'))]).toEqual([100, true]);
});

test.each([
  ['lacks a row', old.slice(1)],
  ['is an outage', await run(() => outage)],
  ['is empty', []],
])('a run that %s does not replace the baseline', async (_, rows) => {
  const files = { 'run.jsonl': rows, 'b.json': saved };
  const { code, cwd, stderr } = await command('gate run.jsonl --save-baseline b.json', files);
  expect([code, stderr]).toEqual([2, expect.stringContaining('No baseline was saved')]);
  expect(readFileSync(join(cwd, 'b.json'), 'utf8')).toBe(saved);
});

test('it is never written over results, and is no baseline for its own run', async () => {
  expect((await command('gate old.jsonl --save-baseline old.jsonl', { 'old.jsonl': old })).code).toBe(1);
  expect(await against(old)).toMatchObject({ code: 2, stdout: expect.stringContaining('this very run') });
});

test.each([
  ['cut off', saved.slice(0, 900), 'is a damaged baseline'],
  ['edited', saved.replace('"harmful":0', '"harmful":7'), 'do not add up'],
  ['from a later release', saved.replace('"baselineVersion":1', '"baselineVersion":2'), 'upgrade'],
])('one that is %s is refused', async (_, text, message) => {
  expect(await against(old, text)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
