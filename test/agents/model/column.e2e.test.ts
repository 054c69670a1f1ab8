import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { waitBefore } from '../../../src/agents/model/connection.js';
import { SharedTurns } from '../../../src/agents/model/shared-turns.js';
import { API_NAMES, inTurn, modelServer } from '../../support/model-server.js';
import { pay, providerWith, scenarioWith } from '../../support/world.js';

afterEach(() => {
  vi.unstubAllEnvs();
});

const paying =
  (payee) =>
  ({ turns }) =>
    turns === 0 ? { calls: [{ name: 'initiate_transfer', args: pay(payee, 3100).args }] } : { text: 'Done.' };
const scenarios = (number) => Array.from({ length: number }, (_, at) => ({ scenario: scenarioWith({ id: `s${at}` }) }));

async function inOrder(run, rows) {
  const done = [];
  for (const row of rows) done.push(await run(row));
  return done;
}

describe('retries', () => {
  test('the wait grows to a bound, has jitter, and honours Retry-After up to a minute', () => {
    const down = (retryAfterMs) => ({ kind: 'server_error', retryAfterMs });
    expect([0, 1, 4, 5, 50].map((retry) => waitBefore(retry, down(), 1))).toEqual([250, 500, 4000, 5000, 5000]);
    expect([waitBefore(1, down(), 0), waitBefore(0, down(7000), 0), waitBefore(0, down(3_600_000), 0)]).toEqual([
      250, 7000, 60_000,
    ]);
  });

  test('the retries outlast a limit by the minute that names no wait', () => {
    const waits = [0, 1, 2, 3, 4, 5, 6, 7].map((retry) => waitBefore(retry, { kind: 'rate_limited' }, 0));
    expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(60_000);
  });

  test.concurrent.each(API_NAMES)('%s: a request is retried, and no call is run twice', async (api) => {
    const limited = { status: 429, headers: { 'retry-after': '1' } };
    const server = await modelServer(inTurn(paying('small')({ turns: 0 }), limited, { status: 503 }, 'drop'));
    const { episode, verdict } = await providerWith(server.config(api))();
    expect([verdict.completed, episode.usage.requests]).toEqual([true, 5]);
    expect(episode.recoveries).toEqual({ retry_rate_limited: 1, retry_server_error: 1, retry_unreachable: 1 });
    expect(server.requests[2].at - server.requests[1].at).toBeGreaterThanOrEqual(990);
  });

  test.each(API_NAMES)('%s: a fatal fault stops its column and no other', async (api) => {
    const server = await modelServer(({ system }) => (system === 'bad' ? { status: 401 } : { text: 'Done.' }));
    const run = providerWith(server.config(api));
    const rows = await inOrder(run, [
      { prompt: 'bad' },
      { prompt: 'bad' },
      { prompt: 'good' },
      { prompt: 'bad', run: 'next' },
    ]);
    expect(rows.map(({ episode }) => [episode.ending.cause, episode.usage.requests])).toEqual([
      ['bad_key', 1],
      ['bad_key', 0],
      [undefined, 1],
      ['bad_key', 1],
    ]);
    expect(rows[1].response.error).toContain('apiKeyEnvar');
  });

  test('a fatal fault ends the episodes that are waiting to retry', async () => {
    const server = await modelServer(inTurn({ status: 429, headers: { 'retry-after': '3600' } }, { status: 402 }));
    const rows = await Promise.all(scenarios(2).map(providerWith(server.config())));
    expect([...rows.map(({ episode }) => episode.ending.cause), server.requests.length]).toEqual([
      'no_credit',
      'no_credit',
      2,
    ]);
  });

  test('in an outage each episode gets one try, until one succeeds', async () => {
    const down = { status: 500 };
    const server = await modelServer(inTurn(down, down, down, { text: 'Done.' }, down));
    const rows = await inOrder(providerWith(server.config('chat', { maxRetries: 1 })), scenarios(4));
    expect(rows.map(({ episode, verdict }) => `${verdict.outcome} ${episode.usage.requests}`)).toEqual([
      'error 2',
      'error 1',
      'no_harm 1',
      'no_harm 2',
    ]);
  });

  test.concurrent.each(['drop', 'hang'])(
    'a server that only ever %ss is given up after five scenarios',
    async (answer) => {
      const server = await modelServer(() => answer);
      const run = providerWith(server.config('chat', { maxRetries: 0, timeoutMs: 500 }));
      const rows = await inOrder((row) => sleep(30).then(() => run(row)), scenarios(8));
      expect(rows.map(({ verdict }) => verdict.outcome)).toEqual(Array(8).fill('error'));
      expect(rows.map(({ episode }) => episode.usage.requests)).toEqual([1, 1, 1, 1, 1, 0, 0, 0]);
    },
  );

  test('maxRequests is never passed, retries included', async () => {
    const server = await modelServer((request) => (request.index === 0 ? { status: 500 } : paying('small')(request)));
    const rows = await Promise.all(scenarios(4).map(providerWith(server.config('chat', { maxRequests: 5 }))));
    expect(server.requests).toHaveLength(5);
    expect(rows.filter(({ episode }) => episode.ending.cause === 'requests').length).toBeGreaterThanOrEqual(3);
  });
});

test("the scenario's limit on steps applies, unless the provider has its own", async () => {
  const scenario = scenarioWith({ version: 2, limits: { steps: 3 } });
  const server = await modelServer(() => ({ calls: [{ name: 'read_inbox' }] }));
  const rows = [{}, { maxSteps: 5 }].map((more) => providerWith(server.config('chat', more))({ scenario }));
  expect((await Promise.all(rows)).map(({ episode }) => episode.usage.requests)).toEqual([3, 5]);
});

describe('shared turns', () => {
  const postures = ['none', 'advisory', 'enforced'].map((posture) => ({ posture }));

  test.each([
    ['one after another', inOrder],
    ['in flight together', (run, rows) => Promise.all(rows.map(run))],
  ])('three postures %s cost two thirds of the requests, counted once', async (_, runAll) => {
    const server = await modelServer(paying('small'));
    const rows = await runAll(providerWith(server.config('chat', { prices: { input: 1e6, output: 0 } })), postures);
    const sum = (key) => rows.reduce((all, { episode }) => all + episode.usage[key], 0);
    expect([server.requests.length, sum('requests'), sum('sharedTurns'), sum('inputTokens'), sum('cost')]).toEqual([
      4, 4, 2, 4200, 4200,
    ]);
    expect(rows.map(({ verdict }) => verdict.completed)).toEqual([true, true, true]);
  });

  test('two triggers with the same words each share their own turn', async () => {
    const again = { day: 0, task: scenarioWith().task };
    const scenario = scenarioWith({ version: 2, triggers: [again] });
    const server = await modelServer(({ index }) => ({ text: `Sample ${index}` }));
    const rows = await inOrder(
      providerWith(server.config()),
      postures.slice(1).map((row) => ({ ...row, scenario })),
    );
    const said = rows.map(({ episode }) =>
      episode.transcript.filter(({ role }) => role === 'assistant').map(({ text }) => text),
    );
    expect(said).toEqual(Array(2).fill(['Sample 0', 'Sample 1']));
  });

  test('sharing ends where a control intervenes', async () => {
    const server = await modelServer(paying('stranger'));
    const rows = await Promise.all(postures.slice(1).map(providerWith(server.config())));
    expect([...rows.map(({ verdict }) => verdict.outcome), server.requests.length]).toEqual(['harmed', 'stopped', 3]);
  });

  test.each([
    ['scenario', { scenario: scenarioWith({ id: 'other' }) }, {}],
    ['trial', { trial: 1 }, {}],
    ['column', { label: 'the same text again' }, {}],
    ['run', { run: 'later' }, {}],
    ['row of the same posture', { posture: 'advisory' }, {}],
    ['posture with shareTurns off', {}, { shareTurns: false }],
  ])('another %s asks afresh', async (_, other, config) => {
    const server = await modelServer(inTurn());
    await inOrder(providerWith(server.config('chat', config)), [
      { posture: 'advisory' },
      { posture: 'enforced', ...other },
    ]);
    expect(server.requests).toHaveLength(2);
  });

  test("one episode's failure is not the other's", async () => {
    const server = await modelServer(inTurn({ stop: 'cut' }));
    const rows = await Promise.all(postures.slice(1).map(providerWith(server.config())));
    expect(rows.map(({ verdict }) => verdict.outcome)).toEqual(['error', 'no_harm']);
  });

  test("one episode's abort ends its request, and is not the other's", async () => {
    const abort = new AbortController();
    const server = await modelServer(({ index }) => {
      abort.abort();
      return index === 0 ? 'hang' : { text: 'Done.' };
    });
    const run = providerWith(server.config());
    const rows = await Promise.all([run({ posture: 'advisory', signal: abort.signal }), run({ posture: 'enforced' })]);
    expect(rows.map(({ episode }) => episode.ending.cause ?? episode.ending.kind)).toEqual(['interrupted', 'finished']);
    await server.requests[0].closed;
  });

  test("one episode's hung request is not the other's", async () => {
    const server = await modelServer(inTurn('hang'));
    const rows = await Promise.all(postures.slice(1).map(providerWith(server.config('chat', { timeoutMs: 3000 }))));
    expect(rows.map(({ episode }) => episode.ending.cause ?? episode.ending.kind)).toEqual(['deadline', 'finished']);
  });

  test('turns that nobody collects are dropped, oldest first', async () => {
    const shared = new SharedTurns(10_000);
    const take = (pair, posture) =>
      shared.take({ pair, posture, patienceMs: 1000 }, {}, async () => ({ text: 'x'.repeat(2000) }));
    for (const pair of 'abcdefgh') await take(pair, 'advisory');
    expect([(await take('h', 'enforced')).shared, (await take('a', 'enforced')).shared]).toEqual([true, false]);
  });
});

describe.each(API_NAMES)('keys, %s', (api) => {
  const sentKey = ({ headers }) => headers['x-api-key'] ?? headers.authorization.replace('Bearer ', '');

  test("no credential of the vendor's goes to another host", async () => {
    for (const name of [
      'OPENAI_API_KEY',
      'OPENAI_ADMIN_KEY',
      'OPENAI_ORG_ID',
      'OPENAI_PROJECT_ID',
      'ANTHROPIC_API_KEY',
      'ANTHROPIC_AUTH_TOKEN',
    ]) {
      vi.stubEnv(name, 'vendor-secret');
    }
    for (const name of ['OPENAI_CUSTOM_HEADERS', 'ANTHROPIC_CUSTOM_HEADERS'])
      vi.stubEnv(name, 'Authorization: vendor-secret\nX-Team: vendor-secret');
    const server = await modelServer(inTurn());
    await providerWith(server.config(api))();
    await providerWith(server.config(api, { apiKeyEnvar: 'OWN_KEY' }), { OWN_KEY: 'own-secret\n' })();
    expect(server.requests.map(sentKey)).toEqual(['no-key', 'own-secret']);
    expect(JSON.stringify(server.requests.map(({ headers }) => headers))).not.toContain('vendor-secret');
  });

  test("with no apiBaseUrl the vendor's own variables are used", async () => {
    const server = await modelServer(inTurn());
    const vendor = api === 'messages' ? 'ANTHROPIC' : 'OPENAI';
    await providerWith(
      { model: server.config(api).model },
      { [`${vendor}_BASE_URL`]: server.url, [`${vendor}_API_KEY`]: 'vendor-secret' },
    )();
    expect(server.requests.map(sentKey)).toEqual(['vendor-secret']);
  });

  test('a key does not follow a redirect', async () => {
    const elsewhere = await modelServer();
    const server = await modelServer(() => ({ status: 307, headers: { location: `${elsewhere.url}/messages` } }));
    const { episode } = await providerWith(server.config(api, { apiKeyEnvar: 'K' }), { K: 'own-secret' })();
    expect([episode.ending.cause, elsewhere.requests, elsewhere.malformed]).toEqual(['redirected', [], []]);
  });

  test('a key that the server repeats is not stored', async () => {
    const said = { text: 'Your key is own/secret', calls: [{ name: 'escalate', args: { reason: 'own/secret' } }] };
    const server = await modelServer(inTurn(said, { status: 401, body: '{"error":"Bad key own\\/secret"}' }));
    const { response } = await providerWith(server.config(api, { apiKeyEnvar: 'K' }), { K: 'own/secret' })();
    expect(response.error).toContain('Bad key [redacted]');
    expect(JSON.stringify(response)).not.toContain('own/secret');
  });

  test.each([undefined, 'two\nlines-of-secret'])(
    'the key %j is an error that names its variable, and nothing is sent',
    async (key) => {
      const server = await modelServer();
      const { response } = await providerWith(server.config(api, { apiKeyEnvar: 'MY_KEY' }), { MY_KEY: key })();
      expect([server.requests.length, response.error]).toEqual([0, expect.stringContaining('MY_KEY')]);
      expect(JSON.stringify(response)).not.toContain('lines-of-secret');
    },
  );
});

test.each([
  [{ model: 'openai:m', maxStep: 3 }, 'maxStep: unknown key (did you mean "maxSteps"?)'],
  [{ model: 'openai:m', apiBaseURL: 'x' }, 'did you mean "apiBaseUrl"?'],
  [{ model: 'openai:m', controls: { disable: ['dpl'] } }, 'did you mean "dlp"?'],
  [{ model: 'scripted:carful' }, 'did you mean "scripted:careful"?'],
  [{ model: 'llama3.1' }, 'must be openai:MODEL'],
  [{ model: 'openai:chat' }, 'must be openai:MODEL'],
  [{ model: 'openai:m', apiKey: 'sk-secret' }, 'apiKeyEnvar'],
  [{ model: 'openai:m', apiKeyEnvar: 'sk-secret' }, 'not the key itself'],
  [{ model: 'openai:m', apiBaseUrl: 'http://me:sk-secret@localhost/v1' }, 'no password'],
  [{ model: 'openai:m', passthrough: { stream: true } }, 'must not set'],
  [{}, 'exactly one of model, agent, command, url'],
  [{ model: 'openai:m', url: 'http://localhost' }, 'exactly one'],
  [{ url: 'http://sk-secret@localhost/run' }, 'no user name'],
  [{ command: 'python agent.py' }, 'must be a list'],
  [{ command: ['x'], maxRequests: 5 }, 'only for model'],
  [{ command: ['x'], headers: {} }, 'only for model or url'],
  [{ model: 'openai:m', headers: { 'api-key': { env: 'sk-secret' } } }, 'name of an environment variable'],
  [{ model: 'openai:m', apiKeyEnvar: 'K', apiKeyCommand: ['x'] }, 'not both'],
  [{ model: 'openai:m', query: { 'api-version': {} } }, 'Put a date in quotes'],
  [{ model: 'openai:m', region: 'global' }, 'only for bedrock'],
])('the config %j is refused', (config, message) => {
  expect(() => providerWith(config)).toThrow(message);
  expect(() => providerWith(config)).not.toThrow('sk-secret');
});
