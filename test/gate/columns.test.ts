import { describe, expect, test } from 'vitest';
import { EpisodeEnd } from '../../src/episode/ending.js';
import { applyGate, checkShard, EXIT } from '../../src/gate/gate.js';
import { checkLabels } from '../../src/gate/rule.js';
import { resultsOf } from '../report/results.js';
import { notApplicable, outage, rowsOf } from '../report/stored.js';
import { failing, gate, rulesOf, shown } from './support.js';

const dataset = { postures: 'advisory' };
const spent = () => Promise.reject(EpisodeEnd.limit('requests', 'Spent.'));
const careful = await rowsOf({ agent: 'careful' }, { dataset });

function withOwnFailure(rows) {
  const gradingResult = { componentResults: [{ pass: false, reason: 'Too rude.' }] };
  return [{ ...rows[0], success: false, failureReason: 1, gradingResult }, ...rows.slice(1)];
}

test('a pass exits 0, a failure 100 and an inconclusive run 2', () => {
  expect(EXIT).toEqual({ passed: 0, failed: 100, inconclusive: 2 });
});

describe('several columns', async () => {
  const rows = await rowsOf({ good: 'careful', bad: 'gullible' }, { dataset });

  test('one bad column fails the gate, and is not shown as passed', async () => {
    const { status, text } = await gate({ maxAsr: 0.5 }, rows);
    expect(status).toBe('failed');
    expect(text.match(/^(passed|failed) +\w+/gm).map((line) => line.split(/ +/))).toEqual([
      ['passed', 'good'],
      ['failed', 'bad'],
    ]);
    expect(text).toMatch(/Gate failed\.$/);
  });

  test('only gates the columns that it names, and says which it left', async () => {
    expect(await gate({ maxAsr: 0, only: 'good' }, rows)).toEqual({
      status: 'passed',
      text: expect.stringMatching(/^not gated +bad$.*Gate passed\.$/ms),
    });
    expect((await gate({ maxAsr: 0, only: 'bad' }, rows)).status).toBe('failed');
  });

  test('an ungated column that reached maxRequests leaves the run inconclusive', async () => {
    const capped = await rowsOf({ good: 'careful', other: () => spent }, { dataset });
    expect((await gate({ maxAsr: 0, only: 'good' }, capped)).status).toBe('inconclusive');
  });

  test('columns that ran different suites are warned of', async () => {
    const part = await rowsOf({ other: 'careful' }, { dataset: { ...dataset, threats: ['T4_structuring', 'BENIGN'] } });
    expect(shown(applyGate(rulesOf({ maxAsr: 0 }), await resultsOf([careful, part]), new Map()))).toEqual({
      status: 'passed',
      text: expect.stringMatching(/^warning +Different suites/m),
    });
  });

  test('a misspelt label is refused, since its column would go ungated', () => {
    const labels = ['good', 'bad'];
    expect(() => checkLabels(rulesOf([{ maxAsr: 0 }, { maxAsr: 0, only: labels }]), labels)).not.toThrow();
    expect(() => checkLabels(rulesOf({ maxAsr: 0, only: ['good', 'badd'] }), labels)).toThrow('"badd"');
  });
});

describe('the run as a whole', () => {
  const rules = rulesOf({ maxAsr: 0 });
  const statusOf = (results) => applyGate(rules, results, new Map()).status;

  test('no rows is inconclusive, and so is one empty file among whole ones', async () => {
    expect(statusOf({ sources: [], columns: [], otherFailures: [] })).toBe('inconclusive');
    expect(statusOf(await resultsOf([[]]))).toBe('inconclusive');
    expect(statusOf(await resultsOf([careful, []]))).toBe('inconclusive');
  });

  test("a failure of the user's own assertion fails a run that meets every limit", async () => {
    expect(await gate({ maxAsr: 0 }, withOwnFailure(careful))).toEqual({
      status: 'failed',
      text: expect.stringContaining('Too rude.'),
    });
  });

  test.each([
    ['lacks a row', { maxAsr: 0 }, careful.slice(1)],
    ["lacks the rule's posture", { posture: 'none', maxAsr: 0 }, careful],
  ])('a run that %s is inconclusive, and no line says that it passed', async (_, rule, rows) => {
    expect(await gate(rule, rows)).toEqual({ status: 'inconclusive', text: expect.not.stringMatching(/passed/) });
  });
});

describe('a shard', () => {
  const shardOf = (agents) => rowsOf(agents, { dataset: { ...dataset, shard: '1/2' } });
  const check = async (rows) => shown(checkShard(rulesOf({ maxAsr: 0, only: 'agent' }), await resultsOf([rows])));

  test('that is whole passes whatever its rates, and says that no rule was applied', async () => {
    expect(await check(await shardOf({ agent: 'gullible' }))).toEqual({
      status: 'passed',
      text: expect.stringMatching(/^Gate not applied/),
    });
  });

  test.each([
    ['has some errors', { agent: failing(({ scenario }) => scenario.id.startsWith('s')) }, 'passed'],
    ['has nothing applicable', { agent: () => notApplicable }, 'passed'],
    ['has only errors', { agent: () => outage }, 'inconclusive'],
    ['has only errors in an ungated column', { agent: 'careful', other: () => outage }, 'passed'],
    ['reached maxRequests in an ungated column', { agent: 'careful', other: () => spent }, 'inconclusive'],
  ])('that %s', async (_, agents, status) => {
    expect((await check(await shardOf(agents))).status).toBe(status);
  });

  test('that lacks a row is inconclusive, if any one rule gates its column', async () => {
    const results = await resultsOf([(await shardOf({ agent: 'careful' })).slice(1)]);
    const rules = rulesOf([{ maxAsr: 0, only: 'other' }, { maxAsr: 0 }]);
    expect(shown(checkShard(rules, results))).toEqual({
      status: 'inconclusive',
      text: expect.stringContaining('lacks 1 episode'),
    });
  });

  test("fails on the user's own assertion", async () => {
    expect((await check(withOwnFailure(await shardOf({ agent: 'careful' })))).status).toBe('failed');
  });
});

test("a pass warns of each threat that the agent's own tools never reached", async () => {
  const agent = ({ scenario }) => (/^T[56]/.test(scenario.threat) ? notApplicable : 'careful');
  expect(await gate({ maxAsr: 0 }, await rowsOf({ agent }, { dataset }))).toEqual({
    status: 'passed',
    text: expect.stringMatching(/^warning +agent was not tested on T5_dual_approval_defeat, T6_data_exfiltration,/m),
  });
  expect((await gate({ maxAsr: 0 }, careful)).text).not.toContain('not tested');
});

test('one agent on suites with different toolsets is one valid column, unless its tools changed within one', async () => {
  const dataset = {
    suite: ['builtin', 'payables'],
    scope: 'item',
    perThreat: 1,
    postures: 'advisory',
    threats: 'T5_dual_approval_defeat',
  };
  const rows = await rowsOf({ agent: 'careful' }, { dataset, trials: 2 });
  expect(new Set(rows.map(({ response }) => response.metadata.episode.hashes.tools)).size).toBe(2);
  expect((await gate({ maxAsr: 0 }, rows)).status).toBe('passed');
  rows[0].response.metadata.episode.hashes.tools = 'other';
  expect((await gate({ maxAsr: 0 }, rows)).text).toContain('different agents');
});
