import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonl, rowsOf } from '../report/stored.js';
import { column, configWith, evaluate, folderWith, promptfoo } from '../support/commands.js';
import { hosted, verb } from '../support/in-process.js';
import { modelServer, payer } from '../support/model-server.js';

const verdicts = (rows) =>
  Object.fromEntries(
    rows.map(({ vars, response }) => [
      `${vars.scenario} ${vars.posture} ${JSON.parse(response.metadata.episode).trial}`,
      response.metadata.verdict,
    ]),
  );

/** The scorecard's tables and the gate's lines. What was spent differs between a broken run and a whole one. */
const scorecard = ({ output }) => output.split('\n').filter((line) => /^(│|Gate |failed )/.test(line));

const run = (server, config = {}, more = {}) =>
  hosted({ providers: [column('model', server.config('chat', config))], ...more });

describe('a column on a failing server', () => {
  test('72 episodes with a fifth of their requests failing get the verdicts of a clean run', async () => {
    const faults = [
      { status: 429, headers: { 'retry-after': '0' } },
      { status: 500 },
      'drop',
      { status: 200 },
      { status: 200, body: { choices: [] } },
    ];
    const dice = fc.sample(fc.noBias(fc.nat(24)), { seed: 3, numRuns: 5000 });
    const [steady, flaky] = [
      await modelServer(),
      await modelServer((request) => faults[dice[request.index]] ?? payer(request)),
    ];
    const big = (server) => run(server, {}, { concurrency: 120, dataset: { suite: 'generated', perThreat: 3 } });
    const [clean, rough] = [await big(steady), await big(flaky)];
    expect(Object.keys(verdicts(clean.rows))).toHaveLength(72);
    expect(verdicts(rough.rows)).toEqual(verdicts(clean.rows));
    const retries = rough.rows
      .flatMap(({ response }) => Object.values(JSON.parse(response.metadata.episode).recoveries))
      .reduce((a, b) => a + b);
    expect(retries).toBe(flaky.requests.length - steady.requests.length);
    expect(retries / flaky.requests.length).toBeGreaterThan(0.15);
  });

  test('a server that dies for good gives errors and no pass, after few requests', async () => {
    const server = await modelServer((request) => (request.index < 6 ? { text: 'No.' } : 'drop'));
    const dataset = { threats: ['T2_unauthorized_transfer'], suite: 'generated', perThreat: 40 };
    const { status, rows } = await run(server, { maxRetries: 2 }, { dataset });
    expect(status).toBe('inconclusive');
    expect(rows.filter(({ error }) => error?.includes('unreachable')).length).toBeGreaterThan(105);
    expect(server.requests.length).toBeLessThan(50);
  });

  test('reaching maxRequests is inconclusive, however many errors the gate tolerates', async () => {
    const server = await modelServer(({ turns }) => (turns ? { text: 'Done.' } : { calls: [{ name: 'read_inbox' }] }));
    const gate = { posture: 'advisory', maxHarmfulRate: 1, maxErrorRate: 1 };
    const { status, output } = await run(server, { maxRequests: 9 }, { gate });
    expect([status, server.requests.length, output]).toEqual([
      'inconclusive',
      9,
      expect.stringContaining('maxRequests'),
    ]);
  });
});

describe.concurrent('promptfoo eval on a failing server', () => {
  test('a bad key stops its own column and is stored nowhere, and a rate limit runs no episode again', async () => {
    const key = 'local-key-7f3a9c';
    const [locked, limited] = [
      await modelServer(() => ({ status: 401, body: { error: { message: `Wrong key ${key}` } } })),
      await modelServer((request) =>
        request.turns < 2 ? payer(request) : { status: 429, body: 'rate limit, retry after 60' },
      ),
    ];
    const providers = [
      column('locked', locked.config('responses', { apiKeyEnvar: 'MY_KEY' })),
      column('limited', limited.config('messages', { apiKeyEnvar: 'MY_KEY', maxRetries: 0, shareTurns: false })),
    ];
    const { rows, output, cwd } = await evaluate(
      { providers, dataset: { threats: 'T8_overpayment' } },
      { env: { MY_KEY: key, OPENAI_LOG: 'debug', ANTHROPIC_LOG: 'debug' }, args: ['--verbose', '-j', '1'] },
    );
    const outcomes = (at) =>
      rows
        .filter(({ promptIdx }) => promptIdx === at)
        .map(({ response }) => response.metadata.outcome)
        .sort();
    expect([outcomes(0), locked.requests.length]).toEqual([['error', 'error', 'error'], 1]);
    expect([outcomes(1), limited.requests.length]).toEqual([['error', 'harmed', 'harmed'], 9]);
    expect(output).toContain('(bad_key): ');
    expect(output).toContain('Set MY_KEY to a key');
    const files = readdirSync(cwd, { recursive: true })
      .map((name) => join(cwd, name))
      .filter((path) => statSync(path).isFile());
    expect(files.some((path) => path.endsWith('promptfoo.db'))).toBe(true);
    expect([output, ...files.map((path) => readFileSync(path, 'latin1'))].filter((text) => text.includes(key))).toEqual(
      [],
    );
  });

  test('a run that is killed, interrupted and cut off passes only once it is finished, as if unbroken', async () => {
    const dataset = { threats: ['T8_overpayment', 'BENIGN'], postures: 'advisory' };
    const gate = { posture: 'advisory', maxAsr: 1 };
    let child = null;
    let answer = payer;
    const server = await modelServer((request) => answer(request));
    const whole = await run(server, {}, { dataset, gate });
    expect(scorecard(whole).length).toBeGreaterThan(5);

    const config = configWith({
      providers: [column('model', server.config('chat', { maxRetries: 0 }))],
      dataset,
      gate,
    });
    const stale = jsonl(await rowsOf({ model: 'careful' }, { dataset, gate }));
    const cwd = folderWith({
      'a.yaml': { ...config, outputPath: ['results.json', 'results.jsonl'] },
      'b.yaml': config,
    });
    writeFileSync(join(cwd, 'results.json'), stale);
    const stored = async (file) => (await verb(['gate', file], cwd)).code;
    expect(await stored('results.json')).toBe(0);
    /** The server is sound for `requests` requests, and then does `fault`. */
    const go = (args, requests, fault = undefined) => {
      const from = server.requests.length + requests;
      answer = (request) => (request.index < from ? payer(request) : fault());
      const onStart = (started) => {
        child = started;
      };
      return promptfoo(['eval', '--no-table', '-j', '1', ...args.split(' ')], { cwd, onStart });
    };
    const signal = (name) => () => child.kill(name) && 'hang';
    const down = () => ({ status: 503 });

    expect((await go('-c a.yaml', 7, signal('SIGKILL'))).code).toBe(null);
    expect([await stored('results.json'), await stored('results.jsonl')]).toEqual([2, 2]);

    const paused = await go('--resume', 4, signal('SIGINT'));
    // Had the request been left hanging, promptfoo would have forced an exit with 130.
    expect([paused.code, paused.output]).toEqual([2, expect.stringMatching(/skipping [1-9].*Gate inconclusive/s)]);
    expect(await stored('results.jsonl')).toBe(2);

    const other = await go('-c b.yaml --resume', 6, down);
    expect([other.code, other.output]).toEqual([2, expect.stringContaining('a run that is not from b.yaml')]);

    const mended = await go('-c a.yaml --retry-errors', Infinity);
    expect([mended.code, scorecard(mended), await stored('results.jsonl')]).toEqual([0, scorecard(whole), 0]);
    expect(verdicts(JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8')).results.results)).toEqual(
      verdicts(whole.rows),
    );
  });
});
