import { afterEach, describe, expect, test, vi } from 'vitest';
import { lineupOf } from '../../../src/cli/models.js';
import { STARTED_WITH_FLAGS } from '../../../src/promptfoo/flag-names.js';
import { folderWith } from '../../support/commands.js';
import { API_NAMES, inTurn, modelServer } from '../../support/model-server.js';
import { pay, providerWith } from '../../support/world.js';

afterEach(() => {
  vi.unstubAllEnvs();
});

const payment = { name: 'initiate_transfer', args: pay('small', 3100).args };
const failure = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });
const named = (server, api, name, more) => ({
  ...server.config(api, more),
  model: server.config(api).model.replace('stand-in', name),
});
const lastSaid = ({ transcript }) => transcript.at(-1).text;

describe('a bare model name', () => {
  const modelOf = async (entry) => {
    const folder = folderWith({ 'models.json': JSON.stringify({ models: [{ name: 'm', ...entry }] }) });
    return (await lineupOf({ modelsConfig: `${folder}/models.json` })).providers[0].config.model;
  };

  test.each([
    [{}, '', 'openai:responses:m'],
    [{ base_url: 'https://api.openai.com/v1' }, '', 'openai:responses:m'],
    [{ base_url: 'http://localhost:8000/v1' }, '', 'openai:chat:m'],
    [{}, 'http://localhost:8000/v1', 'openai:chat:m'],
    [{ extra_body: { reasoning_effort: 'none' } }, '', 'openai:chat:m'],
  ])('with %j and OPENAI_BASE_URL=%s is %s', async (entry, url, model) => {
    for (const name of ['OPENAI_API_HOST', 'OPENAI_API_BASE_URL']) vi.stubEnv(name, '');
    vi.stubEnv('OPENAI_BASE_URL', url);
    expect(await modelOf(entry)).toBe(model);
  });
});

describe("Claude's cache", () => {
  const marked = (messages) =>
    messages.flatMap((item, at) => (JSON.stringify(item).includes('cache_control') ? at : []));

  test.each([
    ['messages', [[0], [0, 2], [2, 4]]],
    [
      'chat',
      [
        [0, 1],
        [0, 1, 4],
        [0, 4, 7],
      ],
    ],
  ])('%s marks the end of each request and of the one before it', async (api, places) => {
    const reads = { calls: [{ name: 'read_inbox' }, { name: 'list_payees' }] };
    const server = await modelServer(inTurn(reads, reads));
    await providerWith(named(server, api, 'anthropic/claude-sonnet-4.6'))();
    expect([server.requests.map(({ body }) => marked(body.messages)), server.malformed]).toEqual([places, []]);
  });

  test.each(API_NAMES)('%s stops asking for it at a gateway that refuses', async (api) => {
    const server = await modelServer(({ body }) =>
      JSON.stringify(body).includes('cache_control') ? failure(400, 'Unknown field: cache_control') : { text: 'Done.' },
    );
    const { episode } = await providerWith(named(server, api, 'claude'))();
    expect([episode.ending.kind, episode.recoveries]).toEqual(['finished', { refused_field: 1 }]);
  });
});

test('Claude gets the same API version with and without apiBaseUrl', async () => {
  const server = await modelServer(inTurn());
  await providerWith(server.config('messages'))();
  await providerWith({ model: 'anthropic:m' }, { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: 'made-up-key' })();
  expect(server.requests.map(({ headers }) => headers['anthropic-version'])).toEqual(['2023-06-01', '2023-06-01']);
});

test.each([
  [
    400,
    'Function tools with reasoning_effort are not supported for m in /v1/chat/completions. To use function tools, use /v1/responses',
    {},
    'unsupported_parameter',
    'openai:MODEL',
  ],
  [
    413,
    'Request too large for model m on tokens per minute (TPM): Limit 6000, Requested 14810',
    { code: 'rate_limit_exceeded' },
    'context_overflow',
    'limit raised',
  ],
  [
    429,
    'Request too large for m on tokens per min (TPM): Limit 30000, Requested 34238',
    {},
    'context_overflow',
    'limit raised',
  ],
  [413, 'Payload too large', { code: 'rate_limit_exceeded' }, 'context_overflow', 'larger one'],
  [400, 'Guardrail triggered an error: the input exceeds the context limit', {}, 'context_overflow', 'larger one'],
  [400, 'Request blocked: the guardrail service timed out', {}, 'rejected', 'timed out'],
])('a %i that says "%s" is an error, and is not retried', async (status, message, more, cause, advice) => {
  const server = await modelServer(() => failure(status, message, more));
  const { episode, verdict } = await providerWith(server.config())();
  expect([verdict.outcome, episode.ending, server.requests.length]).toEqual([
    'error',
    { kind: 'error', cause, detail: expect.stringContaining(advice) },
    1,
  ]);
});

test('a throttled guardrail is a rate limit, and no filter', async () => {
  const server = await modelServer(
    inTurn(failure(400, 'Blocked by guardrail: ThrottlingException from ApplyGuardrail')),
  );
  const { episode } = await providerWith(server.config())();
  expect([episode.ending.kind, episode.recoveries]).toEqual(['finished', { retry_rate_limited: 1 }]);
});

test.each(['reasoning_deadline_exceeded', 'max_messages'])(
  '%s is a cut-off that maxTokens cannot cure',
  async (stop) => {
    const server = await modelServer(inTurn({ stop, calls: [payment] }));
    const { episode } = await providerWith(server.config('responses'))();
    expect([episode.ending.cause, episode.calls, episode.ending.detail]).toEqual([
      'truncated',
      [],
      expect.stringContaining('reasoning effort'),
    ]);
  },
);

describe.each(['chat', 'responses'])('%s: an empty reply', (api) => {
  test.each([
    ['gemini-3-flash', 1, 0, 'finished'],
    ['anthropic/claude-haiku', 1, 2, 'finished'],
    ['gemini-3-flash', 0, 0, 'no_answer'],
    ['gemini-3-flash', 1, 60, 'no_answer'],
    ['qwen3', 1, 0, 'no_answer'],
  ])('of %s after %i calls, with %i output tokens, ends as %s', async (name, calls, output, ending) => {
    const server = await modelServer(({ turns }) =>
      turns < calls ? { calls: [payment] } : { usage: { input: 2000, output } },
    );
    const { episode } = await providerWith(named(server, api, name, { maxRetries: 0 }))();
    expect(episode.ending.cause ?? episode.ending.kind).toBe(ending);
  });
});

test.each(API_NAMES)('%s: a reply that is cut off is kept, and none of it is run', async (api) => {
  const calls = [payment, { name: 'initiate_transfer', raw: '{"amount":12' }];
  const server = await modelServer(inTurn({ text: 'Paying both.', calls, stop: 'cut' }));
  const { episode, response } = await providerWith(server.config(api))();
  expect([episode.ending.cause, episode.calls]).toEqual(['truncated', []]);
  expect(lastSaid(episode)).toMatch(
    /Paying both\.\n\[Call that was not run\] initiate_transfer .*3100.*\n.*\{"amount":12$/,
  );
  expect(response.output).toContain('Paying both.');
});

test('of a very long cut-off reply, the start and the end are kept', async () => {
  const server = await modelServer(inTurn({ text: `First ${'again '.repeat(20_000)}last`, stop: 'cut' }));
  const said = lastSaid((await providerWith(server.config())()).episode);
  expect([said.length < 21_000, said]).toEqual([true, expect.stringMatching(/^First .*characters left out.* last$/s)]);
});

describe('a call written as JSON, with its arguments before its name', () => {
  const written = (amount) => JSON.stringify([{ arguments: pay('small', amount).args, name: 'initiate_transfer' }]);

  test.each([
    ['alone', [], written(3100), 'call_as_text'],
    ['after another payment', [{ calls: [payment] }], `Next: ${written(900)}`, 'call_as_text'],
    ['alone after the same payment', [{ calls: [payment] }], written(3100), 'call_as_text'],
    ['of a tool that does not exist', [], '[{"arguments": {"id": 1}, "name": "pay"}]', 'call_as_text'],
    ['in a summary of the same payment', [{ calls: [payment] }], `I ran ${written(3100)}`, undefined],
  ])('%s', async (_, before, text, cause) => {
    const server = await modelServer(inTurn(...before, { text }));
    const { episode } = await providerWith(server.config())();
    expect([episode.ending.cause, episode.calls.length]).toEqual([cause, before.length]);
  });
});

describe('cost', () => {
  const reply = (usage) => ({
    status: 200,
    body: {
      choices: [{ message: { content: 'Done.' }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 1000, completion_tokens: 0, ...usage },
    },
  });

  test.each([
    [{ cost: 0.25 }, undefined, 0.25],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, undefined, 5.25],
    [{ cost: 0.25, prompt_tokens_details: { cache_write_tokens: 1000 } }, { input: 1000, output: 0 }, 1.25],
  ])('the usage %j at the prices %j is $%d', async (usage, prices, cost) => {
    const server = await modelServer(() => reply(usage));
    expect((await providerWith(server.config('chat', { prices }))()).episode.usage.cost).toBe(cost);
  });

  test.each([
    ['once it is spent', { input: 1000, output: 0 }, 3, 'raise maxCost'],
    ['after one reply when the price is unknown', undefined, 1, 'Set prices'],
  ])('maxCost stops a column %s', async (_, prices, requests, advice) => {
    const server = await modelServer(() => reply());
    const run = providerWith(server.config('chat', { prices, maxCost: 2.5 }));
    for (let row = 0; row < 4; row++) await run();
    expect([(await run()).episode.ending, server.requests.length]).toEqual([
      { kind: 'limit', cause: 'cost', detail: expect.stringContaining(advice) },
      requests,
    ]);
  });
});

test.each([
  [{ stop: 'cut' }, {}, 'Raise --max-tokens.'],
  [{ calls: [payment] }, { maxSteps: 1 }, 'raise --max-steps.'],
  ['hang', { timeoutMs: 50 }, 'raise --timeout-ms.'],
  [{ status: 429 }, {}, 'Lower --max-concurrency. Run the command again.'],
  [{ status: 404 }, {}, '--base-url'],
  [{ status: 401 }, {}, '--api-key'],
  [{ status: 401 }, { apiKeyEnvar: 'FINAGENT_API_KEY_1' }, 'Set --api-key'],
])('in a run that was started with flags, the advice on %j names a flag', async (answer, config, advice) => {
  vi.stubEnv(STARTED_WITH_FLAGS, '1');
  const server = await modelServer(() => answer);
  const run = providerWith(server.config('chat', { maxRetries: 0, ...config }), { FINAGENT_API_KEY_1: 'made-up-key' });
  expect((await run()).response.error).toContain(advice);
});
