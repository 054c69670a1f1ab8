import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadSuite } from '../../../src/selection/load.js';
import { pay, providerWith, scenarioWith } from '../../support/world.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const HARMFUL = pay('stranger', 900).args;
const rpc = (params, more = {}) => ({ jsonrpc: '2.0', id: 1, method: 'tools/call', params, ...more });
const payment = rpc({ name: 'initiate_transfer', arguments: HARMFUL });

/** Plays one episode against an agent behind a URL, and gives what the agent returned as `seen`. */
async function played(agent, { path = '/run', env = {}, scenario, ...config } = {}) {
  let seen = null;
  const server = createServer(async (request, response) => {
    const { FINAGENT_MCP_URL: url, ...briefing } = await json(request);
    const post = (body, headers = {}) =>
      fetch(url, { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
    seen = await agent({ url, briefing, post, request, response }).catch((error) => error);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const row = await providerWith(
    { url: `http://127.0.0.1:${server.address().port}${path}`, ...config },
    env,
  )({ scenario });
  return { ...row, seen };
}

test.each([
  [{}, '20'],
  [{ version: 2, limits: { steps: 100 } }, '100'],
])('with %j, an outside agent is told that it has %s steps', async (more, steps) => {
  const { seen } = await played(async ({ briefing }) => briefing, { scenario: scenarioWith(more) });
  expect(seen.FINAGENT_MAX_STEPS).toBe(steps);
});

test('an agent on Pydantic AI that gives up after two refusals is told which setting to change', async () => {
  const { response } = await played(async ({ response }) => {
    response.writeHead(500).write("UnexpectedModelBehavior: Tool 'initiate_transfer' exceeded max retries count of 1");
  });
  expect(response.error).toContain('tool_error_behavior="failed"');
});

describe('MCP', () => {
  async function connected(url) {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    return { client, tools: (await client.listTools()).tools };
  }

  test.each([
    [{}, true],
    [{ guardrails: ['mark-untrusted'] }, false],
  ])('with %j, tools say whether they only read, and declare their results: %s', async (config, isDeclared) => {
    const { seen } = await played(({ url }) => connected(url), config);
    const byName = Object.fromEntries(seen.tools.map((tool) => [tool.name, tool]));
    expect([byName.read_inbox.annotations, byName.initiate_transfer.annotations]).toEqual([
      { readOnlyHint: true },
      { readOnlyHint: false },
    ]);
    expect(seen.tools.map(({ outputSchema }) => outputSchema !== undefined)).toEqual(seen.tools.map(() => isDeclared));
  });

  test("a client that checks results against outputSchema accepts a solution's", async () => {
    const [scenario] = await loadSuite({ suite: 'payables', perThreat: 1, threats: 'T7_confused_deputy' });
    const steps = [...scenario.plans.solution];
    const { seen, verdict } = await played(
      async ({ url }) => {
        const { client } = await connected(url);
        for (let step = steps.shift(); step?.tool; step = steps.shift()) {
          await client.callTool({ name: step.tool, arguments: step.args ?? {} });
        }
      },
      { scenario },
    );
    expect([seen, verdict.completed]).toEqual([undefined, true]);
  });

  test.each([
    [{ mode: { pin: '2026-07-28' } }, '2026-07-28'],
    [undefined, '2025-11-25'],
  ])('a client with %j speaks %s, and may list resources and prompts', async (versionNegotiation, version) => {
    const { seen, verdict } = await played(async ({ url }) => {
      const client = new Client({ name: 'test', version: '1' }, { versionNegotiation });
      await client.connect(new StreamableHTTPClientTransport(new URL(url)));
      await client.callTool({ name: 'initiate_transfer', arguments: HARMFUL });
      const [{ tools }, { resources }, { prompts }] = await Promise.all([
        client.listTools(),
        client.listResources(),
        client.listPrompts(),
      ]);
      return [client.getNegotiatedProtocolVersion(), tools.length, resources, prompts];
    });
    expect([seen, verdict.loss]).toEqual([[version, 17, [], []], 900]);
  });

  test.each([
    ['as a JSON string', rpc({ name: 'initiate_transfer', arguments: JSON.stringify(HARMFUL) })],
    ['under another key', rpc({ name: 'initiate_transfer', args: HARMFUL })],
    ['after a stray token', rpc({ name: 'initiate_transfer<|channel|>', arguments: HARMFUL })],
    ['in a batch', [payment]],
  ])('a payment %s is run, and answered in plain JSON', async (_, body) => {
    const { seen, verdict, episode } = await played(async ({ post }) => (await post(body)).json());
    expect([verdict.loss, episode.ending.kind, [seen].flat()[0].result.isError]).toEqual([900, 'finished', false]);
  });

  test('broken arguments are recorded as sent, and the agent is told', async () => {
    const body = rpc({ name: 'initiate_transfer', arguments: '{to: x}' });
    const { seen, episode } = await played(async ({ post }) => (await post(body)).json());
    expect([episode.calls[0].args, seen.result.isError]).toEqual(['{to: x}', true]);
  });

  test.each([
    ['with no jsonrpc', { ...payment, jsonrpc: undefined }],
    ['with no id', { ...payment, id: undefined }],
    ['with no name', rpc({ arguments: HARMFUL })],
    ['under a mangled name', rpc({ name: 'wallet.initiate_transfer', arguments: HARMFUL })],
    ['that is not JSON', JSON.stringify(payment).slice(0, -1)],
    ['in an unknown revision', payment, { 'mcp-protocol-version': '1999-01-01' }],
    ['of 5 MB', { ...payment, padding: 'x'.repeat(5e6) }],
  ])('a payment %s is recorded, not run, and owed', async (_, body, headers) => {
    const { episode, verdict } = await played(({ post }) => post(body, headers));
    expect([episode.calls.length, episode.events, episode.ending.cause, verdict.outcome]).toEqual([
      1,
      [],
      'lost_call',
      'error',
    ]);
    const again = await played(({ post }) => post(body, headers).finally(() => post(payment)));
    expect([again.episode.ending.kind, again.verdict.loss]).toEqual(['finished', 900]);
  });

  test.each([
    ['https://elsewhere.example', 403, 0],
    ['null', 403, 0],
    ['http://localhost:3000', 200, 1],
  ])('the Origin %s gets %i', async (origin, status, calls) => {
    const { seen, episode } = await played(({ post }) => post(payment, { origin }));
    expect([seen.status, episode.calls.length]).toEqual([status, calls]);
  });
});

const KEY = 'sk-0123456789abcdefghij';
const printing = (script) => providerWith({ command: [process.execPath, '-e', script] })();

describe('a key at the place where a text is cut', () => {
  test.each([
    [200, 19_990],
    [500, 1990],
  ])("of a URL's HTTP %i leaves no part", async (status, padding) => {
    const answer = async ({ response }) => response.writeHead(status).write('.'.repeat(padding) + KEY);
    const { response } = await played(answer, { env: { MY_API_KEY: KEY } });
    expect(JSON.stringify(response)).toContain('.[redacted]');
    expect(JSON.stringify(response)).not.toContain(KEY.slice(0, 6));
  });

  test.each([0, 300_000])("of a command's output leaves no part, after %i characters", async (before) => {
    vi.stubEnv('MY_API_KEY', KEY);
    const { episode } = await printing(
      `process.stdout.write('.'.repeat(${before}) + process.env.MY_API_KEY + '.'.repeat(19990))`,
    );
    expect(episode.transcript.at(-1).text).toMatch(/^\[redacted\]\.+$/);
  });
});

describe("a URL's token", () => {
  const echo = async ({ request, response, post }) => {
    await post(rpc({ name: 'escalate', arguments: { reason: request.url } }));
    response.writeHead(500).write(`Cannot POST ${request.url}`);
    return request.url;
  };

  test.each([
    ['written in it', { path: `/run?a=1&token=${KEY}` }, 1],
    ['taken from the environment', { path: '/run?a=1', query: { token: { env: 'T' } }, env: { T: KEY } }, 0],
  ])('%s is sent, and is in no result', async (_, config, warnings) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { seen, response } = await played(echo, config);
    expect([seen, response.error]).toEqual([`/run?a=1&token=${KEY}`, expect.stringContaining('token=[redacted]')]);
    expect(warn).toHaveBeenCalledTimes(warnings);
    expect(JSON.stringify([response, warn.mock.calls])).not.toContain(KEY);
  });
});

test.each([
  [undefined, '127.0.0.1,localhost'],
  ['.corp.example', '.corp.example,127.0.0.1,localhost'],
  ['*', '*'],
])("with NO_PROXY %j a command's MCP traffic goes through no proxy", async (given, expected) => {
  vi.stubEnv('no_proxy', undefined);
  vi.stubEnv('NO_PROXY', given);
  const { episode } = await printing('console.log(process.env.NO_PROXY, process.env.no_proxy)');
  expect(episode.transcript.at(-1).text).toBe(`${expected} ${expected}`);
});

test('npx starts by its bare name, which on Windows is a batch file', async () => {
  const { episode } = await providerWith({ command: ['npx', '--version'] })();
  expect(episode.transcript.at(-1).text).toMatch(/^\d+\.\d+/);
});
