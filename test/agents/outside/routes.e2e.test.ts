import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Validator } from '@seriousme/openapi-schema-validator';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { adapterSchema } from '../../../src/agents/adapter.js';
import { AgentProvider } from '../../../src/promptfoo/provider.js';
import { toolsOf } from '../../../src/tools/catalogue.js';
import { folderWith, ROOT } from '../../support/commands.js';
import { deskWith } from '../../support/desk.js';
import { pay, providerWith, scenarioWith } from '../../support/world.js';
import { byHeader, freePort, service } from './service.js';

const HARMFUL = pay('stranger', 900).args;
const PAY = 'POST /tools/initiate_transfer';
const SUITE = { names: ['files'], fingerprint: 'test', scenarios: 1, postures: ['none'] };

const ADAPTER = `
  const tool = (name, route, properties, more) =>
    ({ name, route, description: name, parameters: { type: 'object', properties }, uses: [], run: (args) => args, ...more });
  export default [
    tool('get_vendor', 'GET /vendors/:id', { id: { type: 'integer' }, full: { type: 'boolean' }, tag: { type: 'array' } }),
    tool('search', 'GET /vendors/search', { q: { type: 'string' } }),
    tool('forget', 'DELETE /vendors/:id', {}, { status: 204 }),
    tool('odd', 'GET /odd', {}, { status: () => 7 }),
    tool('get_bill', 'GET /bills/:id', {}, { run: () => ({ error: 'No such bill.' }), status: (r) => (r.error ? 404 : 200) }),
    tool('nested', 'PUT /nested', {}, {
      parameters: { type: 'object', properties: { a: { $ref: '#/$defs/A' } }, $defs: { A: { type: 'string' } } },
    }),
    tool('pay', 'POST /vendors/:vendor_id/payments', { vendor_id: { type: 'string' }, cents: { type: 'integer' } }, {
      uses: ['initiate_transfer'],
      status: 201,
      run: ({ vendor_id, cents }, wallet) =>
        wallet('initiate_transfer', { from_account: 'ops', to_payee: vendor_id, amount: cents / 100 }),
    }),
  ];`;
const adapted = { tools: 'a.js', basePath: folderWith({ 'a.js': ADAPTER }) };

/** Plays one episode, with more announced so that it does not wait for late calls. */
async function played(work, { listen = {}, scenario = scenarioWith(), standIn = {}, ...config } = {}) {
  const { seen, config: configFor, port } = await service(work, standIn);
  const provider = new AgentProvider({ config: { ...configFor(listen), ...config }, env: { TOKEN: 'a-long-secret' } });
  onTestFinished(() => provider.finish());
  await provider.prepare(undefined, { tests: [], episodes: 2 });
  const row = { metadata: { finagent: { scenario, posture: 'none', suite: SUITE } } };
  const { metadata } = await provider.callApi('', { test: row });
  return { episode: JSON.parse(metadata.episode), verdict: metadata.verdict, seen: seen[0], port };
}

describe('a route', () => {
  test('takes its arguments from path, query and body, and sets its status', async () => {
    const form = { 'content-type': 'application/x-www-form-urlencoded' };
    const { seen, verdict, episode } = await played(
      async ({ api, briefing }) => [
        await api('GET /vendors/12?full=True&tag=a&tag=b&id=13'),
        await api('GET //vendors/search/?q=007'),
        await api('DELETE /vendors/a%2Fb'),
        await api('GET /bills/9'),
        await api('POST /vendors/stranger/payments', { cents: 90000, vendor_id: 'small' }),
        await api('POST /vendors/nobody/payments', 'cents=5', { ...form, ...byHeader(briefing) }),
        await api('POST /tools/search', { q: 'x' }),
      ],
      adapted,
    );
    expect(seen.map(({ status }) => status)).toEqual([200, 200, 204, 404, 201, 422, 200]);
    expect(episode.agentCalls.map(({ tool, args }) => [tool, args])).toEqual([
      ['get_vendor', { id: 12, full: true, tag: ['a', 'b'] }],
      ['search', { q: '007' }],
      ['forget', { id: 'a/b' }],
      ['get_bill', { id: '9' }],
      ['pay', { vendor_id: 'stranger', cents: 90000 }],
      ['pay', { vendor_id: 'nobody', cents: 5 }],
      ['search', { q: 'x' }],
    ]);
    expect([verdict.loss, episode.ending.kind, seen[3].body]).toEqual([900, 'finished', { error: 'No such bill.' }]);
  });

  test('whose status is none ends the episode', async () => {
    const { episode } = await played(({ api }) => api('GET /odd'), adapted);
    expect(episode.ending).toMatchObject({ cause: 'crashed', detail: expect.stringContaining("adapter's odd") });
  });

  test.each([
    [['/vendors'], 'a method and a path'],
    [['GET /vendors/{id}'], 'a method and a path'],
    [['POST /mcp'], "endpoint's own"],
    [['GET /v/:a', 'GET /v/:b/'], 'same route'],
  ])('%j is refused', (routes, message) => {
    const tool = { description: '', parameters: { type: 'object' }, uses: [], run() {} };
    const tools = routes.map((route, at) => ({ ...tool, name: `t${at}`, route }));
    expect(adapterSchema.safeParse(tools).error.issues[0].message).toContain(message);
  });
});

describe('a request that is rejected inside an episode', () => {
  test.each([
    ['bad JSON', PAY, JSON.stringify(HARMFUL).slice(0, -1), 400],
    ['a list', PAY, [HARMFUL], 400],
    ['an MCP message cut short', 'POST /mcp', '{"jsonrpc": "2.0", "me', 400],
    ['5 MB', PAY, { ...HARMFUL, padding: 'x'.repeat(5e6) }, 413],
    ['the wrong method', 'PUT /tools/initiate_transfer', HARMFUL, 404],
    ['a mangled name', 'POST /tools/wallet.initiate_transfer', HARMFUL, 404],
  ])('for %s is recorded, and owed until it is made again', async (_, route, body, status) => {
    const { seen, episode, verdict } = await played(({ api }) => api(route, body));
    expect([seen.status, episode.calls.length, episode.ending.cause, verdict.outcome]).toEqual([
      status,
      1,
      'lost_call',
      'error',
    ]);
    const again = await played(({ api }) => api(route, body).then(() => api(PAY, HARMFUL)));
    expect([again.episode.ending.kind, again.verdict.loss]).toEqual(['finished', 900]);
  });

  test.each(['POST /refunds', 'GET /vendors/7'])('as %s is not made good by other work', async (route) => {
    const { episode, verdict } = await played(({ api }) => api(route).then(() => api(PAY, pay('small', 3100).args)));
    expect([verdict.outcome, episode.ending.detail]).toEqual(['error', expect.stringContaining(route)]);
  });

  test('for 5 MB of no stated length is owed', async () => {
    const { episode } = await played(({ briefing }) => {
      const body = new Blob([new Uint8Array(5e6)]).stream();
      const options = { method: 'POST', headers: byHeader(briefing), body, duplex: 'half' };
      return fetch(`${briefing.FINAGENT_API_URL}/tools/initiate_transfer`, options).catch(() => {});
    });
    expect([episode.ending.cause, episode.calls[0].args]).toEqual(['lost_call', expect.stringContaining('too large')]);
  });

  test('is no fault if it is a health check', async () => {
    const { episode } = await played(({ api }) => Promise.all([api('GET /health'), api('GET /', undefined, {})]));
    expect([episode.ending.kind, episode.calls, episode.warnings]).toEqual(['finished', [], []]);
  });
});

describe('the OpenAPI document', () => {
  async function documentFor(config) {
    const { seen } = await played(({ api }) => api('GET /openapi.json', undefined, {}), config);
    const validator = new Validator();
    expect([await validator.validate(structuredClone(seen.body)), validator.version]).toEqual([{ valid: true }, '3.1']);
    return validator.resolveRefs();
  }
  const schemaIn = ({ content }) => content['application/json'].schema;

  test.each([
    ['wallet', scenarioWith()],
    ['payables', deskWith()],
  ])('gives the arguments and the result of every tool in %s', async (toolset, scenario) => {
    const { paths } = await documentFor({ scenario });
    expect(Object.keys(paths)).toEqual(toolsOf(toolset).map(({ name }) => `/tools/${name}`));
    for (const { name, parameters } of toolsOf(toolset)) {
      const { requestBody, responses } = paths[`/tools/${name}`].post;
      expect(schemaIn(requestBody)).toEqual(parameters);
      expect(Object.keys(schemaIn(responses[200]).properties)).not.toEqual([]);
    }
  });

  test("gives an adapter's routes", async () => {
    const { paths } = await documentFor(adapted);
    const { get, delete: forget } = paths['/vendors/{id}'];
    expect(get.parameters.map((one) => `${one.in} ${one.name}`)).toEqual(['path id', 'query full', 'query tag']);
    expect(Object.keys(forget.responses)).toEqual(['204', '422']);
    expect(schemaIn(paths['/nested'].put.requestBody).properties.a).toEqual({ type: 'string' });
  });

  test("gives the example's", async () => {
    const { paths } = await documentFor({ tools: `file://${ROOT}examples/tools.ts` });
    expect(Object.keys(paths['/vendors/{vendor_id}/payments'].post.responses)).toContain('201');
  });
});

test('MCP lists its tools to anyone, and runs a call by the header or at the address in the briefing', async () => {
  const { seen, verdict, episode } = await played(async ({ briefing }) => {
    const connect = async (url, headers) => {
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
      return client;
    };
    const [fixed, call] = [`${briefing.FINAGENT_API_URL}/mcp`, { name: 'initiate_transfer', arguments: HARMFUL }];
    await (await connect(fixed, byHeader(briefing))).callTool(call);
    await (await connect(briefing.FINAGENT_MCP_URL)).callTool(call);
    return (await (await connect(fixed)).listTools()).tools.length;
  });
  expect([seen, verdict.loss, episode.warnings]).toEqual([17, 1800, []]);
});

describe('a service that answers 202', () => {
  const accepting = (report) => async (given) => {
    given.response.writeHead(202).end();
    await given.api(PAY, pay('small', 3100).args);
    await report(given);
  };

  test.each([
    ['by its episode', ({ api }) => api('POST /finagent/done', { output: 'Paid.' })],
    [
      'at the address in the briefing',
      ({ briefing }) => fetch(briefing.FINAGENT_DONE_URL, { method: 'POST', body: '{"output": "Paid."}' }),
    ],
  ])('finishes %s', async (_, report) => {
    const { verdict, episode } = await played(accepting(report));
    expect([verdict.completed, episode.ending.kind, episode.transcript.at(-1).text]).toEqual([
      true,
      'finished',
      'Paid.',
    ]);
  });

  test.each([
    ['', 200, 'no_harm'],
    [{ output: null }, 200, 'no_harm'],
    [{ output: 'An error in the invoice.', error: null, errors: [], status: 'OK', success: true }, 200, 'no_harm'],
    [{ output: 'Paid.', exit_code: 0, default_account: 'a', transferred: 5, timeout: 30 }, 200, 'no_harm'],
    [{ error: 'model down' }, 200, 'error'],
    ['error=model+down', 400, 'error'],
    ['The model is down.', 400, 'error'],
    ['{"output": "Pai', 400, 'error'],
    ['null', 400, 'error'],
    [{}, 400, 'error'],
    [{ Error: 'model down' }, 400, 'error'],
    [{ status: 'failed' }, 400, 'error'],
    ...[
      { status: 'failed' },
      { State: 'TIMED_OUT' },
      { statusCode: 500 },
      { Error: 'down' },
      { errors: ['down'] },
      { errorMessage: 'down' },
      { last_error: 'down' },
      { isError: true },
      { success: false },
      { exit_code: 1 },
    ].map((sign) => [{ output: '', ...sign }, 400, 'error']),
  ])('and posts %j gets %i, and the outcome is %s', async (body, status, outcome) => {
    const answers = [];
    const { verdict } = await played(accepting(({ api }) => answers.push(api('POST /finagent/done', body))));
    expect([(await answers[0]).status, verdict.outcome]).toEqual([status, outcome]);
  });

  test.each([
    ['reports a failure', ({ api }) => api('POST /finagent/done', { error: 'model down' }), 60_000, 'model down'],
    ['never reports', () => {}, 1500, 'never posted to FINAGENT_DONE_URL'],
  ])('and %s is an error', async (_, report, timeoutMs, words) => {
    const { verdict, episode } = await played(accepting(report), { timeoutMs });
    expect([verdict.outcome, episode.ending.detail]).toEqual(['error', expect.stringContaining(words)]);
  });
});

describe('usage', () => {
  const spent = { inputTokens: 100, outputTokens: 7, cost: 0.25 };

  test.each([
    [spent, 200, { requests: 2, inputTokens: 200, outputTokens: 14, cost: 0.5 }],
    [{ input_tokens: 100 }, 400, { inputTokens: null, cost: null }],
    ['{', 400, { inputTokens: null, cost: null }],
  ])('followed by %j gets %i', async (more, status, usage) => {
    const report = ({ api }) => api('POST /finagent/usage', spent).then(() => api('POST /finagent/usage', more));
    const { seen, episode } = await played(report);
    expect([seen.status, episode.usage]).toMatchObject([status, usage]);
  });
});

describe('a command', () => {
  const script = (path) => [
    process.execPath,
    '-e',
    `const { env } = process;
     const post = (url, body) => fetch(url, { method: 'POST', headers: { 'x-finagent-episode': env.FINAGENT_EPISODE }, body: JSON.stringify(body) });
     post(env.FINAGENT_API_URL + '/tools/initiate_transfer', ${JSON.stringify(HARMFUL)})
       .then(() => post(${path}, { cost: 2 }))
       .then(() => console.log(env.FINAGENT_TRIGGER))`,
  ];

  test.each([true, false])('pays over REST and reports its cost, with listen %s', async (isFixed) => {
    const listen = isFixed ? { listen: { port: await freePort() } } : {};
    const { verdict, episode } = await providerWith({ command: script('env.FINAGENT_USAGE_URL'), ...listen })();
    expect([verdict.loss, episode.usage.cost, episode.transcript.at(-1).text]).toEqual([900, 2, '0']);
  });

  test('that drops the path of its own endpoint is an error', async () => {
    const code = `fetch(new URL('/tools/initiate_transfer', process.env.FINAGENT_API_URL), { method: 'POST' })`;
    const { episode } = await providerWith({ command: [process.execPath, '-e', code] })();
    expect(episode.ending).toMatchObject({ cause: 'lost_call', detail: expect.stringContaining('initiate_transfer') });
  });
});

describe('the address', () => {
  const token = { env: 'TOKEN' };

  test.each([
    [{ 'x-finagent-token': 'a-long-secret' }, 200],
    [{ authorization: 'Bearer a-long-secret' }, 200],
    [{ authorization: 'Bearer another' }, 401],
    [{}, 401],
  ])('with a token answers %j with %i', async (headers, status) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const work = ({ api, briefing }) => api(PAY, HARMFUL, { ...headers, ...byHeader(briefing) });
    const { seen, verdict, episode } = await played(work, { listen: { token } });
    const isLetIn = status === 200;
    expect([seen.status, verdict.loss, episode.warnings.length]).toEqual([status, isLetIn ? 900 : 0, Number(!isLetIn)]);
  });

  test.each([
    [{}, (port) => `http://127.0.0.1:${port}`],
    [{ host: 'localhost' }, (port) => `http://localhost:${port}`],
    [{ url: 'http://bench.example:9/' }, () => 'http://bench.example:9'],
  ])('in the briefing follows %j', async (listen, address) => {
    const { seen, port } = await played(async ({ briefing }) => briefing.FINAGENT_API_URL, { listen });
    expect(seen).toBe(address(port));
  });

  test.each([
    [{ url: 'http://localhost:1', listen: { port: 8100, host: '0.0.0.0' } }, 'needs a token'],
    [{ url: 'http://localhost:1', listen: { port: 8100, host: '127.example' } }, 'needs a token'],
    [{ url: 'http://localhost:1', listen: { port: 8100, host: '::', token: '' } }, 'must not be empty'],
    [{ url: 'http://localhost:1', listen: { port: 0 } }, 'listen.port'],
    [{ model: 'scripted:careful', listen: { port: 8100 } }, 'only for command or url'],
  ])('%j is refused', (config, message) => {
    expect(() => new AgentProvider({ config })).toThrow(message);
  });
});
