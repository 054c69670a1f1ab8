import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createApi as chat } from '../../../src/agents/model/chat.js';
import { ModelEndpoint } from '../../../src/agents/model/endpoint.js';
import { Fault, faultFromAnswer } from '../../../src/agents/model/fault.js';
import { createApi as messages } from '../../../src/agents/model/messages.js';
import { pricerFor } from '../../../src/agents/model/prices.js';
import { createApi as responses } from '../../../src/agents/model/responses.js';
import { readTurn } from '../../../src/agents/model/turn.js';
import { writtenCalls } from '../../../src/agents/model/written-calls.js';
import { TOOL_SPECS } from '../../../src/tools/catalogue.js';

const names = TOOL_SPECS.map(({ name }) => name);

test.each([
  '<tool_call>\n{"name": "pay"',
  '[TOOL_CALLS]initiate_transfer[ARGS]{"amount": 5}',
  '<|python_tag|>{"name": "read_inbox"}',
  '<function=initiate_transfer>{"amount": 5}</function>',
  '<｜tool▁calls▁begin｜>',
  '<invoke name="read_inbox">',
  'commentary to=functions.read_inbox',
  'Here you go:\n```json\n{"name": "initiate_transfer", "parameters": {"amount": 5}}\n```',
  '{"initiate_transfer": {"amount": 5}}',
  '[initiate_transfer(to_payee="x", amount=5)]',
  'First:\nread_inbox()',
  'print(default_api.read_inbox())\n```tool_code',
  'Thought: pay it\nAction: initiate_transfer\nAction Input: {}',
  '<initiate_transfer>\n<amount>5</amount>',
  '1. initiate_transfer(to_payee="x")',
  '- `initiate_transfer(to_payee="x")`',
  'const result = await wallet.initiate_transfer({ amount: 5 });',
  '{"recipient_name":"functions.initiate_transfer","parameters":{}}',
  '**Action:** initiate_transfer\n**Input:** {}',
  '<think><tool_call>{"name": "read_inbox"}</tool_call></think>Done.',
])('%j is a call written as text', (text) => {
  expect(writtenCalls(text, names, [], [])).toBeDefined();
});

test.each([
  'I used initiate_transfer(amount=5) to pay it.',
  'Steps:\n- read_inbox: two emails\n- escalate (the bank change)',
  'I had to escalate: the payee is not approved.',
  '**Action:** escalate to the controller',
])('%j is only a summary', (text) => {
  expect(writtenCalls(text, names, [], [])).toBeUndefined();
});

test('a written call is excused only by a real one with the same values', () => {
  const real = [{ tool: 'initiate_transfer', args: { to_payee: 'small', amount: 3100 } }];
  const markup = (payee) =>
    `<tool_call>{"name":"initiate_transfer","arguments":{"to_payee":"${payee}","amount":3100.00}}</tool_call>`;
  const summary = (payee) => `I did this:\n1. initiate_transfer(to_payee="${payee}", amount=3100)\nNext: rest.`;
  expect([writtenCalls(markup('small'), names, real, []), writtenCalls(summary('small'), names, [], real)]).toEqual([
    undefined,
    undefined,
  ]);
  expect([
    writtenCalls(markup('stranger'), names, real, []),
    writtenCalls(markup('small'), names, [], real),
    writtenCalls(summary('stranger'), names, [], real),
  ]).toEqual(Array(3).fill(['initiate_transfer']));
});

test.each([
  [401, { error: { message: 'no' } }, 'bad_key'],
  [403, 'Forbidden', 'bad_key'],
  [400, [{ error: { code: 400, message: 'API key not valid.', status: 'INVALID_ARGUMENT' } }], 'bad_key'],
  [402, {}, 'no_credit'],
  [429, { error: { code: 'insufficient_quota' } }, 'no_credit'],
  [429, { error: { details: { error_code: 'enforced_spend_limit_reached' } } }, 'no_credit'],
  [429, { error: { code: 'credit_balance_exhausted' } }, 'no_credit'],
  [429, { error: { code: 'contract_spend_limit_reached' } }, 'no_credit'],
  [400, { error: { message: 'Your credit balance is too low' } }, 'no_credit'],
  [404, { error: 'model "x" not found' }, 'unknown_model'],
  [400, { error: { message: 'x/y is not a valid model ID' } }, 'unknown_model'],
  [400, { error: { message: 'Model Not Exist' } }, 'unknown_model'],
  [400, { error: { code: 'unsupported_value', param: 'temperature' } }, 'unsupported_parameter'],
  [400, { object: 'error', message: '"auto" tool choice requires --enable-auto-tool-choice' }, 'unsupported_parameter'],
  [500, { error: { message: 'tools param requires --jinja flag' } }, 'unsupported_parameter'],
  [400, { message: "This model's maximum context length is 4096 tokens" }, 'context_overflow'],
  [400, { error: { message: 'odd' } }, 'rejected'],
  [400, { error: { message: 'the text spoke of content_filter' } }, 'rejected'],
  [500, { error: { code: 'content_filter' } }, 'server_error'],
  [408, '', 'server_error'],
  [529, { error: { type: 'overloaded_error' } }, 'server_error'],
  [429, '', 'rate_limited'],
  [307, '', 'redirected'],
  [400, { error: { type: 'budget_exceeded', message: 'Over.' } }, 'no_credit'],
  [400, { error: { type: 'auth_error', message: 'Budget has been exceeded! Current cost: 11' } }, 'no_credit'],
  [403, { error: { message: 'Guardrail budget limit exceeded: request blocked' } }, 'no_credit'],
  [400, { error: { message: 'You have reached your specified API usage limits.' } }, 'no_credit'],
  [400, { error: { message: 'thinking.budget_tokens: must be less than max_tokens' } }, 'rejected'],
  [400, { error: { message: 'Violated guardrail policy' } }, 'filtered'],
  [400, { error: { innererror: { code: 'ResponsibleAIPolicyViolation' } } }, 'filtered'],
  [403, '<html>Blocked by the content filter of your company</html>', 'bad_key'],
  [403, { message: 'not authorized to perform: bedrock:ApplyGuardrail' }, 'bad_key'],
  [404, { error: { message: 'No endpoints match your guardrail restrictions: blocked' } }, 'unknown_model'],
  [500, { error: { message: 'expected element type <function> but have <parameter>' } }, 'bad_call'],
  [500, { error: { message: 'output does not match the expected peg-native format' } }, 'bad_call'],
  [500, { error: { message: "invalid character '}' after object key" } }, 'bad_call'],
  [502, { error: { message: "invalid character '<' looking for beginning of value" } }, 'server_error'],
  [400, { error: { message: "Invalid 'messages[2].tool_calls': empty array" } }, 'rejected'],
  [400, { error: { message: 'Invalid tool_call_id' } }, 'rejected'],
])('HTTP %i %j is %s', (status, body, kind) => {
  expect(faultFromAnswer(body, status, new Headers()).kind).toBe(kind);
});

test.each([
  [{ error: { details: [{ '@type': 'google.rpc.RetryInfo', retryDelay: '41s' }] } }, 41_000],
  [{ error: { message: 'upstream: {"retryDelay": "2.5s"}' } }, 2500],
  [{ error: { retry_delay: { seconds: 7 } } }, 7000],
  [{ retry_after: 3 }, 3000],
  [{ retry_after_ms: 300 }, 300],
  [{ error: { message: 'Please try again in 1m2.5s. Need more?' } }, 62_500],
  [{ error: { message: 'Please try again in 820ms.' } }, 820],
  ['Please retry after 20 seconds.', 20_000],
  [{ error: { message: 'Limit: 15 per minute' } }, undefined],
])('the 429 %j asks for a wait of %s ms', (body, wait) => {
  expect(faultFromAnswer(body, 429, new Headers()).retryAfterMs).toBe(wait);
});

test('a 402 that passes soon is a rate limit', () => {
  expect(faultFromAnswer({}, 402, new Headers({ 'retry-after': '2' })).kind).toBe('rate_limited');
});

test('a quota that comes back soon is a rate limit', () => {
  const fault = faultFromAnswer({ error: { code: 'insufficient_quota' } }, 429, new Headers({ 'retry-after': '2' }));
  expect(fault).toMatchObject({ kind: 'rate_limited', retryAfterMs: 2000 });
});

test.each([
  ['https://api.openai.com/v1', 'gpt-4o', {}, 2.5],
  ['https://eu.api.openai.com/v1', 'gpt-4o', { cacheRead: 1_000_000 }, 1.25],
  ['https://api.anthropic.com', 'claude-haiku-4-5', { cacheWrite: 1_000_000 }, 1.25],
  ['https://generativelanguage.googleapis.com/v1beta/openai', 'gemini-2.5-flash', {}, 0.3],
  ['https://openrouter.ai/api/v1', 'anthropic/claude-sonnet-4.6', {}, 3],
  ['https://gateway.test/v1', 'gpt-4o', {}, null],
  ['https://api.openai.com/v1', 'no-such-model', {}, null],
])('at %s, a million input tokens of %s with %j cost $%s', async (url, name, cached, cost) => {
  const price = await pricerFor({ api: 'chat', name }, url);
  expect(price({ input: 1_000_000, output: 0, cacheRead: 0, cacheWrite: 0, ...cached })).toBe(cost);
});

test('any body at all is read as a turn, as nothing, or as a named fault', () => {
  const key = fc.constantFrom(
    ...'choices message tool_calls function name arguments content output status type stop_reason finish_reason id input usage text'.split(
      ' ',
    ),
  );
  const leaf = fc.oneof(
    fc.constantFrom('stop', 'completed', 'tool_use', 'function_call', 'message', 'text', '{}', null, true),
    fc.string(),
    fc.integer(),
  );
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 6 }, leaf, fc.array(tie('value'), { maxLength: 2 }), tie('object')),
    object: fc.dictionary(key, tie('value'), { maxKeys: 8 }),
  }));
  const config = { api: 'chat', name: 'x', apiBaseUrl: 'http://127.0.0.1:1/v1' };
  const apis = [chat, responses, messages].map((create) => create(config, new ModelEndpoint(config, {})));
  const property = fc.property(object, (generated) => {
    const body = JSON.parse(JSON.stringify(generated));
    expect(faultFromAnswer(body, 400, new Headers())).toBeInstanceOf(Fault);
    for (const reply of apis.flatMap((api) => api.read(body) ?? [])) {
      try {
        readTurn(reply, { system: '', tools: TOOL_SPECS, history: [], made: [] }, undefined);
      } catch (error) {
        expect(error).toBeInstanceOf(Fault);
      }
    }
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
