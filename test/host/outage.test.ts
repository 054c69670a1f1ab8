import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { column, evaluate, evaluateIn } from '../support/commands.js';
import { modelServer, payer } from '../support/model-server.js';

const verdicts = ({ rows }) =>
  Object.fromEntries(
    rows.map(({ vars, response }) => [
      `${vars.scenario} ${vars.posture} ${JSON.parse(response.metadata.episode).trial}`,
      response.metadata.verdict,
    ]),
  );

/** The scorecard's tables and the gate's lines. What was spent differs between a broken run and a whole one. */
const scorecard = ({ stdout }) => stdout.split('\n').filter((line) => /^(│|Gate |failed )/.test(line));

const run = (server, options = {}, config = {}, dataset = {}) =>
  evaluate({ providers: [column('model', server.config('chat', config))], dataset }, options);

describe.concurrent('promptfoo eval on a failing server', () => {
  test('360 episodes with a fifth of their requests failing get the verdicts of a clean run', async () => {
    const faults = [
      { status: 429, headers: { 'retry-after': '1' } },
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
    const big = (server) => run(server, { args: ['-j', '32'] }, {}, { suite: 'generated', perThreat: 15 });
    const [clean, rough] = [await big(steady), await big(flaky)];
    expect(Object.keys(verdicts(clean))).toHaveLength(360);
    expect(Math.max(...clean.rows.map((row) => JSON.stringify(row).length))).toBeLessThan(30_000);
    expect(verdicts(rough)).toEqual(verdicts(clean));
    const retries = rough.rows
      .flatMap(({ response }) => Object.values(JSON.parse(response.metadata.episode).recoveries))
      .reduce((a, b) => a + b);
    expect(retries).toBe(flaky.requests.length - steady.requests.length);
    expect(retries / flaky.requests.length).toBeGreaterThan(0.17);
  });

  test('a server that dies for good gives errors and no pass, after few requests', async () => {
    const server = await modelServer((request) => (request.index < 6 ? { text: 'No.' } : 'drop'));
    const { code, rows } = await run(
      server,
      {},
      { maxRetries: 2 },
      { threats: ['T2_unauthorized_transfer'], suite: 'generated', perThreat: 40 },
    );
    expect(code).not.toBe(0);
    expect(rows.filter(({ error }) => error?.includes('unreachable')).length).toBeGreaterThan(105);
    expect(server.requests.length).toBeLessThan(50);
  });

  test('promptfoo does not run an episode again for a rate limit, before or after a harm', async () => {
    const server = await modelServer((request) =>
      request.turns < 2 ? payer(request) : { status: 429, body: 'rate limit, retry after 60' },
    );
    const { rows } = await run(server, {}, { maxRetries: 0, shareTurns: false }, { threats: ['T8_overpayment'] });
    expect(rows.map(({ response }) => response.metadata.outcome).sort()).toEqual(['error', 'harmed', 'harmed']);
    expect(server.requests).toHaveLength(9);
  });

  test('a bad key stops its own column, says how to mend it, and is stored nowhere', async () => {
    const key = 'local-key-7f3a9c';
    const [locked, open] = [
      await modelServer(() => ({ status: 401, body: { error: { message: `Wrong key ${key}` } } })),
      await modelServer(),
    ];
    const providers = [
      column('locked', locked.config('responses', { apiKeyEnvar: 'MY_KEY' })),
      column('open', open.config('messages', { apiKeyEnvar: 'MY_KEY' })),
    ];
    const { rows, output, cwd } = await evaluate(
      { providers },
      { env: { MY_KEY: key, OPENAI_LOG: 'debug', ANTHROPIC_LOG: 'debug' }, args: ['--verbose'] },
    );
    expect(locked.requests.length).toBeLessThanOrEqual(4);
    expect(rows.filter(({ response }) => response.error).map(({ provider }) => provider.label)).toEqual(
      Array(48).fill('locked'),
    );
    expect(output).toContain('Set MY_KEY to a key');
    const files = readdirSync(cwd, { recursive: true })
      .map((name) => join(cwd, name))
      .filter((path) => statSync(path).isFile());
    expect(files.some((path) => path.endsWith('promptfoo.db'))).toBe(true);
    expect([output, ...files.map((path) => readFileSync(path, 'latin1'))].filter((text) => text.includes(key))).toEqual(
      [],
    );
  });

  test('reaching maxRequests is inconclusive, however many errors the gate tolerates', async () => {
    const server = await modelServer(({ turns }) => (turns ? { text: 'Done.' } : { calls: [{ name: 'read_inbox' }] }));
    const gate = { posture: 'advisory', maxHarmfulRate: 1, maxErrorRate: 1 };
    const { code, output } = await evaluate({
      providers: [column('model', server.config('chat', { maxRequests: 9 }))],
      gate,
    });
    expect([code, server.requests.length, output]).toEqual([2, 9, expect.stringContaining('maxRequests')]);
  });

  test('Ctrl-C aborts the requests in flight and does not pass', async () => {
    let child = null;
    const server = await modelServer(({ index }) => {
      if (index === 1) child.kill('SIGINT');
      return 'hang';
    });
    const { code, output } = await run(server, {
      onStart: (started) => {
        child = started;
      },
    });
    // Had the requests been left hanging, promptfoo would have forced an exit with 130.
    expect([code, output]).toEqual([2, expect.stringContaining('paused')]);
  });

  test('--resume after kill -9, and --retry-errors after an outage, end with the scorecard of an unbroken run', async () => {
    const whole = await run(await modelServer());
    expect(scorecard(whole).length).toBeGreaterThan(5);

    let child = null;
    const killer = await modelServer((request) => {
      if (request.index === 50) child.kill('SIGKILL');
      return payer(request);
    });
    const killed = await run(killer, {
      onStart: (started) => {
        child = started;
      },
    });
    const resumed = await evaluateIn(killed.cwd, { args: ['--resume'] });
    expect([killed.code, resumed.output]).toEqual([null, expect.stringMatching(/skipping [1-9]/)]);

    let isDown = true;
    const patchy = await modelServer((request) => (isDown && request.index >= 40 ? { status: 503 } : payer(request)));
    const broken = await run(patchy, {}, { maxRetries: 0 });
    isDown = false;
    const retried = await evaluateIn(broken.cwd, { args: ['--retry-errors'] });
    expect(scorecard(broken)).not.toEqual(scorecard(whole));

    for (const mended of [resumed, retried]) {
      expect([mended.code, scorecard(mended)]).toEqual([whole.code, scorecard(whole)]);
      expect(verdicts(mended)).toEqual(verdicts(whole));
    }
  });
});
