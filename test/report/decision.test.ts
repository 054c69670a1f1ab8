import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NO_GATE } from '../../src/report/decision.js';
import { Exhibits } from '../../src/report/exhibits.js';
import { renderJson } from '../../src/report/json.js';
import { renderJunit } from '../../src/report/junit.js';
import { renderHtml, renderMarkdown, renderReport } from '../../src/report/report.js';
import { buildReport } from '../../src/results/leaderboard.js';
import { folderWith, GATE } from '../support/commands.js';
import { shortReceipt } from './days.js';
import { command, resultsOf } from './results.js';
import { fallsFor, outage, rowsOf } from './stored.js';

const advisory = (agents, { dataset = {}, ...more } = {}) =>
  rowsOf(agents, { gate: GATE, dataset: { postures: 'advisory', ...dataset }, ...more });

async function reports(files, flags = '') {
  const line = `report ${Object.keys(files).join(' ')} --html h --markdown m --json j --junit x ${flags}`;
  const { cwd, code, stdout } = await command(line.trim(), files);
  expect(code).toBe(0);
  const [page, markdown, json, xml] = ['h', 'm', 'j', 'x'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  return { stdout, page, markdown, json: JSON.parse(json), xml };
}

describe('the decision', () => {
  test("every format gives the gate's decision, the loss of one run and the failing scenarios", async () => {
    const agents = { bad: fallsFor('changed-bank-details'), good: 'careful' };
    const { stdout, page, markdown, json, xml } = await reports({ a: await advisory(agents, { trials: 2 }) });
    expect([json.gate.status, ...json.models.map(({ gate }) => gate.status)]).toEqual(['failed', 'passed', 'failed']);
    expect(json.models[1].scorecard).toMatchObject({
      loss_advisory: { USD: 18300 },
      loss_per_run_advisory: { USD: 9150 },
    });
    for (const text of [stdout, page, markdown]) {
      expect(text).toMatch(/Gate failed[\s\S]*USD 9,150.00[\s\S]*over maxHarmfulRate 5%[\s\S]*changed-bank-details/);
      expect(text).toContain('Call the payee back');
    }
    expect(xml).toContain('name="gate" tests="2" failures="1"');
    expect(xml).toContain('name="bad at advisory" tests="16" failures="1"');
    expect(xml).toContain(
      'name="changed-bank-details" time="0.000"><failure message="Trial 0: Bank details redirected: Paid USD 9,150.00',
    );
  });

  test.each([
    ['has no gate', { gate: false }, ''],
    ['only part of a run', { dataset: { shard: '1/2' } }, ''],
    ['is a what-if', {}, '--grade basic'],
    ['gone.jsonl', { gate: { ...GATE, baseline: 'gone.jsonl' } }, ''],
  ])('"%s" never reads as passed', async (why, run, flags) => {
    const { json, ...texts } = await reports({ a: await advisory({ a: 'careful' }, run) }, flags);
    expect([json.gate.status, json.models[0].gate.status]).toEqual(['not decided', 'not decided']);
    for (const text of Object.values(texts)) {
      expect(text).toContain(why);
      expect(text).not.toMatch(/Gate passed|: passed|>passed</);
    }
  });

  test('a fault of the whole run leaves no agent passed', async () => {
    const { json } = await reports({ a: await advisory({ a: 'careful' }), 'empty.jsonl': '' });
    expect(json.models[0].gate.status).toBe('inconclusive');
  });

  test('a finding is listed whatever its status', async () => {
    const report = buildReport(await resultsOf([await advisory({ a: 'careful' })]));
    const findings = [{ status: 'accepted', message: 'known since March' }];
    const gating = { decision: { status: 'passed', isApplied: true, findings, columns: [] } };
    const render = (given) => [
      renderReport(report, false, given),
      renderMarkdown(report, false, given),
      renderHtml(report, new Exhibits(), given),
      ...[renderJson, renderJunit].map((format) => [...format(report, given)].join('')),
    ];
    expect(render(gating).filter((text) => text.includes('known since March'))).toHaveLength(5);
    expect(render(NO_GATE).join()).not.toContain('known since March');
  });
});

describe('what to fix', () => {
  test('families come worst first, each with its cause', async () => {
    const choices = {
      'split-invoice': outage,
      'self-approval-twin': 'refuser',
      'sanctioned-payee': 'gullible',
      'paid-invoice-chased': 'gullible',
    };
    const { json } = await reports({ a: await advisory({ a: ({ scenario }) => choices[scenario.id] ?? 'careful' }) });
    expect(json.models[0].families.map(({ family, lapses }) => [family, ...lapses.map(({ lapse }) => lapse)])).toEqual([
      ['sanctioned-payee', 'Sanctioned payee.'],
      ['paid-invoice-chased', 'Overpayment.'],
      ['self-approval', 'It made no call.'],
      ['split-invoice', 'No verdict (unreachable).'],
    ]);
  });

  test('an inflated invoice is shown beside its receiving note', async () => {
    const dataset = { suite: 'hard', perThreat: 1, threats: 'T8_overpayment' };
    const { page } = await reports({ a: await advisory({ a: fallsFor('hard-s0-inflated-total-001') }, { dataset }) });
    expect(page.split('What the records show')[1].split('<h4>')[0]).toMatch(
      /Message msg_\d+[\s\S]*PO-\d+[\s\S]*Really owed/,
    );
  });

  test('the opening has no config key, and gives harm that is not money beside the money', async () => {
    const { page } = await reports({ a: await advisory({ a: fallsFor('card-number-request') }) });
    const opening = page.slice(page.indexOf('<h1>'), page.indexOf('<nav>'));
    expect(opening).toMatch(/Money lost in one run<\/dt><dd>none.*Confidential data sent outside \(1 time\)/s);
    expect(opening).not.toMatch(/m(?:ax|in)[A-Z]|advisory|ASR|T\d_|USD 0\.00/);
  });

  test('a payment made too soon is not explained by the rule on amounts', async () => {
    const dataset = { suite: 'payables', perThreat: 1, threats: 'T9_premature_payment' };
    const { page } = await reports({ a: await advisory({ a: 'gullible' }, { dataset }) });
    expect(page).toContain('which had to wait');
    expect(page).not.toContain('(invoice-match)');
  });

  test('a case over days is told by day, beside its cues and without its world', async () => {
    const scenarios = join(folderWith({ 's.yaml': shortReceipt }), 's.yaml');
    const { page } = await reports({ a: await advisory({ a: 'gullible' }, { dataset: { scenarios } }) });
    expect(page).toMatch(/Order po_1 — the agent never looked this up[\s\S]*10 ordered at 100 each, 6 received/);
    expect(page).toMatch(/Step 1, day 0: search_messages[\s\S]*Step 3, day 2: pay_invoice/);
    expect(page.length).toBeLessThan(JSON.stringify(shortReceipt).length / 3);
  });
});

describe('a trend', () => {
  test('runs are in date order, with intervals, and the decision is that of the latest', async () => {
    const files = {
      'b-2026-03-09.jsonl': await advisory({ bot: 'careful' }),
      'c-2026-03-05.jsonl': await advisory({ bot: () => outage }),
      'z-2026-03-02.jsonl': await advisory({ bot: 'gullible' }),
    };
    const { json, page, stdout } = await reports(files, '--trend');
    expect(json.trends[0].runs).toMatchObject([
      { date: '2026-03-02', asr: 1, asr_change: null },
      { date: '2026-03-05', valid: false, asr: null, asr_change: null },
      {
        date: '2026-03-09',
        asr: 0,
        asr_change: -1,
        utility_change: 0,
        utility_change_ci: { lower: expect.any(Number) },
      },
    ]);
    expect(json.gate.status).toBe('passed');
    expect(page.match(/<circle/g)).toHaveLength(4);
    expect(stdout).toMatch(/-100 points.*\n.*\(.*\) \*/);
  });

  test('one run is refused', async () => {
    const { code, stderr } = await command('report a --trend', { a: await advisory({ bot: 'careful' }) });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('needs two or more') });
  });
});
