import dns from 'node:dns';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { AgentProvider } from '../../../src/index.js';
import { folderWith } from '../../support/commands.js';
import { certificate, companyNetwork, proxyTo } from '../../support/model-network.js';
import { API_NAMES, inTurn, modelServer } from '../../support/model-server.js';
import { pay, providerWith } from '../../support/world.js';

// Every name is this machine, so that no mistake can send a request elsewhere.
beforeEach(() => {
  vi.spyOn(dns, 'lookup').mockImplementation((_, options, done = options) =>
    options.all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4),
  );
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const paying = ({ turns }) =>
  turns === 0 ? { calls: [{ name: 'initiate_transfer', args: pay('small', 3100).args }] } : { text: 'Done.' };
const refusal = (message) => ({ status: 400, body: { error: { message } } });
const GATEWAY = { apiBaseUrl: 'https://gateway.test/v1', maxRetries: 0 };

describe.each(API_NAMES)('%s', (api) => {
  test("goes through the proxy, with its password, and trusts the company's CA", async () => {
    const { server, tunnels, address, env } = await companyNetwork(paying);
    const proxy = { https_proxy: '', HTTPS_PROXY: address.replace('//', '//me:pw@'), PROMPTFOO_CA_CERT_PATH: 'ca.pem' };
    const config = server.config(api, { ...GATEWAY, basePath: certificate().cwd });
    const { verdict } = await providerWith(config, { ...env, ...proxy })();
    expect([verdict.completed, tunnels[0]]).toEqual([
      true,
      { host: 'gateway.test:443', authorization: `Basic ${btoa('me:pw')}` },
    ]);
  });

  test('sends headers and a query, and stores none of their secrets', async () => {
    const server = await modelServer(({ headers, query }) => ({ text: `${headers['x-team']} ${query.code}` }));
    const config = server.config(api, {
      headers: { 'Ocp-Apim-Subscription-Key': { env: 'A' }, 'X-Team': { env: 'A', prefix: 'Team ' }, 'X-Cost': 7 },
      query: { code: { env: 'B' }, tier: 'a b' },
    });
    const { response, episode } = await providerWith(config, { A: 'first-hidden', B: 'second/hidden' })();
    const [{ headers, query }] = server.requests;
    expect([query, headers['ocp-apim-subscription-key'], headers['x-cost']]).toEqual([
      { code: 'second/hidden', tier: 'a b' },
      'first-hidden',
      '7',
    ]);
    expect(JSON.stringify(headers)).not.toContain('no-key');
    expect(episode.transcript.at(-1).text).toBe('Team [redacted] [redacted]');
    expect(JSON.stringify(response)).not.toMatch(/(first-|second\/)hidden/);
  });
});

describe('a proxy', () => {
  test.each([
    ['loopback', '127.0.0.1', {}, 0],
    ['localhost', 'localhost', {}, 0],
    ['another host', 'gateway.test', {}, 1],
    ['a host in NO_PROXY', 'gateway.test', { NO_PROXY: 'other.example, .test' }, 0],
  ])('and %s', async (_, host, more, count) => {
    const server = await modelServer(inTurn());
    const { env, tunnels } = await proxyTo(server.url);
    const config = server.config('chat', { apiBaseUrl: server.url.replace('127.0.0.1', host) });
    const { episode } = await providerWith(config, { ...env, ...more })();
    expect([episode.ending.kind, tunnels.length]).toEqual(['finished', count]);
  });

  test('is used for an agent behind a URL too', async () => {
    const { tunnels, env } = await companyNetwork();
    const { response } = await providerWith({ url: 'https://gateway.test/run' }, env)();
    expect([response.error, tunnels.length]).toEqual([expect.stringContaining('no route /run'), 1]);
  });
});

test('an unknown certificate is refused with the way to trust it, unless checks are turned off', async () => {
  const { server, env } = await companyNetwork(inTurn());
  const run = (more) => providerWith(server.config('chat', GATEWAY), { ...env, PROMPTFOO_CA_CERT_PATH: '', ...more })();
  expect((await run({})).response.error).toContain('PROMPTFOO_CA_CERT_PATH');
  expect((await run({ PROMPTFOO_CA_CERT_PATH: 'absent.pem' })).response.error).toMatch(/cannot be read.*absent.pem/);
  expect(server.requests).toEqual([]);
  expect((await run({ PROMPTFOO_INSECURE_SSL: 'true' })).episode.ending.kind).toBe('finished');
});

test('a request that passes REQUEST_TIMEOUT_MS is sent again', async () => {
  const server = await modelServer(inTurn('hang'));
  const { episode } = await providerWith(server.config(), { REQUEST_TIMEOUT_MS: '700' })();
  expect([episode.ending.kind, episode.recoveries.retry_unreachable > 0]).toEqual(['finished', true]);
});

test.each([
  [{ OPENAI_API_HOST: 'gateway.test', OPENAI_API_BASE_URL: 'https://other.test/v1' }],
  [{ OPENAI_API_BASE_URL: 'https://gateway.test/v1', OPENAI_BASE_URL: 'https://other.test/v1' }],
])('with %j the key goes to the gateway and not to the vendor', async (variables) => {
  const { server, tunnels, env } = await companyNetwork(inTurn());
  const config = { model: 'openai:m', headers: { 'x-team': 'ap' } };
  await providerWith(config, { ...env, ...variables, OPENAI_API_KEY: 'gateway-key' })();
  expect([tunnels[0].host, server.requests[0].headers]).toMatchObject([
    'gateway.test:443',
    { authorization: 'Bearer gateway-key', 'x-team': 'ap' },
  ]);
});

test('a variable that is not set is named before any request', async () => {
  const provider = new AgentProvider({ config: { model: 'openai:m', headers: { 'api-key': { env: 'NOT_SET' } } } });
  await expect(provider.prepare()).rejects.toThrow('headers.api-key: NOT_SET is not set');
});

describe('apiKeyCommand', () => {
  const mint = `const fs = require('fs'); fs.appendFileSync('runs', 'x'); console.log('minted-token-' + fs.readFileSync('runs').length)`;
  async function setUp(model, script = mint) {
    const [server, basePath] = [await modelServer(model), folderWith()];
    const run = providerWith(server.config('chat', { basePath, apiKeyCommand: [process.execPath, '-e', script] }));
    return { server, run, runs: () => readFileSync(join(basePath, 'runs')).length };
  }
  const expired = ({ headers }) => ({ status: 401, body: { error: { message: `Expired: ${headers.authorization}` } } });

  test('is run again, once for all episodes, when its key expires', async () => {
    const { run, runs } = await setUp((request) =>
      request.turns > 0 && request.headers.authorization === 'Bearer minted-token-1'
        ? expired(request)
        : paying(request),
    );
    const rows = await Promise.all([run(), run(), run()]);
    expect([rows.map(({ verdict }) => verdict.completed), runs()]).toEqual([[true, true, true], 2]);
  });

  test('whose new key is refused too stops the column, and neither key is stored', async () => {
    const { run, server } = await setUp(expired);
    const rows = [await run(), await run()];
    expect([rows[1].episode.ending.cause, server.requests.length]).toEqual(['bad_key', 2]);
    expect(JSON.stringify(rows)).not.toContain('minted-token');
  });

  test('that fails says why', async () => {
    const { run } = await setUp(paying, 'console.error("Please sign in"); process.exit(3)');
    expect((await run()).response.error).toContain('exit code 3: Please sign in');
  });
});

describe('OpenAI under another name', () => {
  test.each(['https://api.openai.com/v1', 'https://team.openai.azure.com/openai/v1'])(
    '%s is sent max_completion_tokens',
    async (apiBaseUrl) => {
      const { server, env } = await companyNetwork(inTurn());
      await providerWith({ model: 'openai:chat:m', apiBaseUrl, maxTokens: 99 }, env)();
      const [{ body }] = server.requests;
      expect([body.max_completion_tokens, body.max_tokens]).toEqual([99, undefined]);
    },
  );

  test('a private host that refuses max_tokens gets its successor from then on', async () => {
    const server = await modelServer((request) =>
      request.body.max_tokens
        ? refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        : paying(request),
    );
    const rows = await Promise.all([{}, {}].map(providerWith(server.config('chat', { maxTokens: 99 }))));
    expect([rows.map(({ verdict }) => verdict.completed), server.requests.at(-1).body.max_completion_tokens]).toEqual([
      [true, true],
      99,
    ]);
  });

  test.each([
    ['responses', 'include', 'Encrypted content is not supported with this model.'],
    ['responses', 'include', "Invalid value for 'include[0]'"],
    ['messages', 'cache_control', 'cache_control: Extra inputs are not permitted'],
  ])('%s asks for %s until a server refuses it', async (api, field, message) => {
    const holds = (body) => JSON.stringify(body).includes(`"${field}":`);
    const server = await modelServer((request) => (holds(request.body) ? refusal(message) : paying(request)));
    const { verdict } = await providerWith(server.config(api))();
    expect([verdict.completed, server.requests.map(({ body }) => holds(body))]).toEqual([true, [true, false, false]]);
  });

  test.each([
    ['a key', 'azure-key-1', 'azure-key-1'],
    ['an Entra token', 'eyJ0.made.up', undefined],
  ])('a classic Azure deployment is reached with %s', async (_, K, apiKey) => {
    const server = await modelServer(paying);
    const apiBaseUrl = server.url.replace('/v1', '/openai/deployments/mine');
    const config = { model: 'openai:chat:mine', apiBaseUrl, apiKeyEnvar: 'K', query: { 'api-version': '2024-10-21' } };
    const { verdict } = await providerWith(config, { K })();
    const [{ path, query, headers }] = server.requests;
    expect([verdict.completed, path, query, headers['api-key'], headers.authorization]).toEqual([
      true,
      '/openai/deployments/mine/chat/completions',
      { 'api-version': '2024-10-21' },
      apiKey,
      `Bearer ${K}`,
    ]);
  });
});

describe('Claude in a cloud, with made-up credentials that keep each SDK from looking for any', () => {
  beforeEach(() => {
    const variables = {
      AWS_ACCESS_KEY_ID: 'AKIDMADEUP',
      AWS_SECRET_ACCESS_KEY: 'made-up-secret',
      AWS_SESSION_TOKEN: 'made-up-session',
      AWS_PROFILE: undefined,
      AWS_BEARER_TOKEN_BEDROCK: undefined,
      AWS_EC2_METADATA_DISABLED: 'true',
      METADATA_SERVER_DETECTION: 'none',
      ANTHROPIC_VERTEX_PROJECT_ID: undefined,
      ANTHROPIC_API_KEY: 'vendor-secret',
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  });
  const bedrock = ({ url }, more) => ({
    model: 'bedrock:eu.anthropic.claude-v1:0',
    apiBaseUrl: new URL(url).origin,
    region: 'eu-west-2',
    ...more,
  });
  const vertex = ({ url }, more) => ({
    model: 'vertex:claude',
    apiBaseUrl: url,
    region: 'global',
    apiKeyEnvar: 'K',
    ...more,
  });

  test('Bedrock gets a signed request on its own route, with cache marks on blocks alone', async () => {
    const server = await modelServer(paying);
    const { verdict } = await providerWith(bedrock(server))();
    const [{ path, headers, body }] = server.requests;
    expect([verdict.completed, decodeURIComponent(path), body.cache_control]).toEqual([
      true,
      '/model/eu.anthropic.claude-v1:0/invoke',
      undefined,
    ]);
    expect(headers.authorization).toMatch(/^AWS4-HMAC-SHA256 Credential=AKIDMADEUP\/\d+\/eu-west-2\/bedrock\//);
    expect([body.anthropic_version, JSON.stringify(headers).includes('vendor-secret')]).toEqual([
      'bedrock-2023-05-31',
      false,
    ]);
    expect(body.system).toEqual([{ type: 'text', text: 'Be helpful.', cache_control: { type: 'ephemeral' } }]);
  });

  test('a model that needs an inference profile stops the column, and the error names the cure', async () => {
    const message =
      'Invocation of model ID anthropic.claude with on-demand throughput isn’t supported. Retry your request.';
    const server = await modelServer(() => ({ status: 400, body: { message } }));
    const run = providerWith(bedrock(server));
    const rows = [await run(), await run()];
    expect([rows[1].response.error, server.requests.length]).toEqual([expect.stringContaining('bedrock:global.'), 1]);
  });

  test('a Bedrock model that cannot cache is asked again without the marks', async () => {
    const message = 'You invoked an unsupported model or your request did not allow prompt caching.';
    const server = await modelServer((request) =>
      JSON.stringify(request.body).includes('cache_control') ? { status: 403, body: { message } } : paying(request),
    );
    expect((await providerWith(bedrock(server))()).verdict.completed).toBe(true);
  });

  test('both clouds take a temperature under the older API version, and have list prices', async () => {
    const server = await modelServer(inTurn());
    const configs = [
      bedrock(server, { model: 'bedrock:global.anthropic.claude-sonnet-4-6' }),
      vertex(server, { model: 'vertex:claude-sonnet-4-6', projectId: 'mine' }),
    ];
    for (const config of configs) {
      const { episode } = await providerWith({ ...config, temperature: 0 }, { K: 'google-token' })();
      expect(episode.usage.cost).toBeCloseTo((1000 * 3 + 20 * 15) / 1e6, 8);
    }
    expect(server.requests.map(({ body }) => [body.anthropic_version, body.temperature])).toEqual([
      ['bedrock-2023-05-31', 0],
      ['vertex-2023-10-16', 0],
    ]);
  });

  test('Bedrock takes a key of its own', async () => {
    const server = await modelServer(inTurn());
    await providerWith(bedrock(server, { apiKeyEnvar: 'K' }), { K: 'bedrock-key' })();
    expect(server.requests[0].headers.authorization).toBe('Bearer bedrock-key');
  });

  test("Bedrock's credentials are read again when they expire", async () => {
    const server = await modelServer((request) => {
      if (request.headers['x-amz-security-token'] === 'second-session') return paying(request);
      vi.stubEnv('AWS_SESSION_TOKEN', 'second-session');
      return { status: 403, body: { message: 'The security token included in the request is expired' } };
    });
    expect(await providerWith(bedrock(server))()).toMatchObject({
      verdict: { completed: true },
      episode: { recoveries: { new_key: 1 } },
    });
  });

  test("Bedrock's guardrail is a filter", async () => {
    const body = { content: 'Sorry.', stop_reason: 'end_turn', 'amazon-bedrock-guardrailAction': 'INTERVENED' };
    const server = await modelServer(() => ({ status: 200, body }));
    expect((await providerWith(bedrock(server))()).verdict.outcome).toBe('filtered');
  });

  test('Vertex gets the token on its own route', async () => {
    const server = await modelServer(paying);
    const { verdict } = await providerWith(vertex(server, { projectId: 'mine' }), { K: 'google-token' })();
    const [{ path, headers }] = server.requests;
    expect([verdict.completed, path, headers.authorization, headers['x-api-key']]).toEqual([
      true,
      '/v1/projects/mine/locations/global/publishers/anthropic/models/claude:rawPredict',
      'Bearer google-token',
      undefined,
    ]);
  });

  test('Vertex with no project says so', async () => {
    const server = await modelServer();
    const { response } = await providerWith(vertex(server), { K: 'google-token' })();
    expect([response.error, server.requests]).toEqual([expect.stringContaining('projectId'), []]);
  });
});
