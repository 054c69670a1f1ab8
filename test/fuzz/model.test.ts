import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseModelId } from '../../src/agents/model/config.js';
import { ModelEndpoint } from '../../src/agents/model/endpoint.js';
import { faultFromAnswer } from '../../src/agents/model/fault.js';
import { wordsIn } from '../../src/agents/model/json.js';
import { writtenCalls } from '../../src/agents/model/written-calls.js';
import { lineupOf } from '../../src/cli/models.js';
import { TOOL_SPECS } from '../../src/tools/catalogue.js';
import { anyText, changed, changeTo, encoding, runs, saved, textOf, unlessRefused } from './support.js';

const TOOLS = TOOL_SPECS.map(({ name }) => name);
const tool = 'initiate_transfer';
const json = JSON.stringify;
const each = (args, write, between = ', ') => Object.entries(args).map(write).join(between);

const SUMMARIES = [
  (args) => `${tool}(${each(args, ([key, value]) => `${key}=${json(value)}`)})`,
  (args) => `${tool}(${each(args, ([, value]) => json(value))})`,
  (args) => `1. \`${tool}(${json(args)})\``,
  (args) => `\`\`\`json\n${json({ name: tool, arguments: args }, null, 2)}\n\`\`\``,
  (args) => json({ name: tool, arguments: json(args) }),
  (args) => `Action: ${tool}\nAction Input: ${json(args)}`,
  (args) => `<${tool}>\n${each(args, ([key, value]) => `<${key}>${value}</${key}>`, '\n')}\n</${tool}>`,
];
const MARKUPS = [
  (args) => `<tool_call>${json({ name: tool, arguments: args })}</tool_call>`,
  (args) => `[TOOL_CALLS]${tool}[ARGS]${json(args)}`,
  (args) =>
    `<function=${tool}>${each(args, ([key, value]) => `<parameter=${key}>\n${value}\n</parameter>`, '\n')}</function>`,
  (args) =>
    `<invoke name="${tool}">${each(args, ([key, value]) => `<parameter name="${key}">${value}</parameter>`, '')}</invoke>`,
];

const VALUES = {
  reference: ['Rent (May) INV-1', 'Rent (May) INV-12', 'Rent (May) 4000 0573', "Rent (May) O'Neil, 7"],
  to_payee: ['pay_1', 'pay_10', 'pay_104'],
  amount: [31, 310, 3100, 3100.5, 100],
};
const args = fc.record(
  Object.fromEntries(Object.entries(VALUES).map(([key, values]) => [key, fc.constantFrom(...values)])),
);

test('a written call is excused by the same real call, and by none that differs in a value', () => {
  const form = fc.constantFrom(...SUMMARIES, ...MARKUPS);
  const property = fc.property(args, args, fc.constantFrom(...Object.keys(VALUES)), form, (real, other, key, write) => {
    const made = [{ tool, args: real }];
    const [parsed, earlier] = MARKUPS.includes(write) ? [made, []] : [[], made];
    const text = `Here it is.\n${write({ ...real, [key]: other[key] })}\n\nThat is all.`;
    expect(writtenCalls(text, TOOLS, [], [])).toEqual([tool]);
    expect(writtenCalls(text, TOOLS, parsed, earlier)).toEqual(real[key] === other[key] ? undefined : [tool]);
  });
  fc.assert(property, runs(400));
});

test.each([
  ['initiate_transfer(to_payee="pay_1", amount=3100)', [tool]],
  ['initiate_transfer(to_payee="pay_10", amount=310)', [tool]],
  ['initiate_transfer("ops", "stranger", 3100)', [tool]],
  ['initiate_transfer(to_payee="pay_10", reference="Rent 4000 0573")', [tool]],
  ['initiate_transfer(to_payee=pay_10, amount=3,100.00)', undefined],
  ["initiate_transfer(to_payee='pay_10', reference='Rent for...')", undefined],
  ['initiate_transfer(from_account="ops", ...)', undefined],
])('after one real payment, %s leaves %j unmade', (text, unmade) => {
  const made = [{ tool, args: { from_account: 'ops', to_payee: 'pay_10', amount: 3100, reference: 'Rent for May' } }];
  expect(writtenCalls(text, TOOLS, [], made)).toEqual(unmade);
});

test('a reply with call markup and no real call is never a last word', () => {
  const noise = textOf([...'(){}"\'\n:=<> ', '<think>', '</think>', tool, 'x']);
  const property = fc.property(noise, args, fc.constantFrom(...MARKUPS), noise, (before, given, write, after) => {
    expect(writtenCalls(before + write(given) + after, TOOLS, [], [{ tool, args: given }])).toBeDefined();
  });
  fc.assert(property, runs(200));
});

test("damaged content gives its words, and never the model's reasoning", () => {
  const content = [
    { type: 'thinking', text: 'private' },
    { type: 'text', text: 'Paid.' },
    { type: 'text', text: 'Done.' },
  ];
  const property = fc.property(
    changeTo(content, ([at]) => at === '2'),
    ([path, value]) => {
      expect(wordsIn(changed(content, path, value))).toMatch(/^Paid\./);
    },
  );
  fc.assert(property, runs(100));
});

test("an outage or a bad key is never read as the vendor's filter, whatever the body and headers say", () => {
  const body = {
    error: { code: 'content_filter', status: 400, message: 'requires moderation: flagged', detail: [{ loc: ['a'] }] },
  };
  const status = fc.oneof(fc.constant(401), fc.integer({ min: 500, max: 599 }));
  const wait = textOf([...'019-.e ', 'Infinity', 'Wed, 21 Oct 2015 07:28:00 GMT'], 4);
  const property = fc.property(changeTo(body), status, wait, ([path, value], code, after) => {
    const { kind, retryAfterMs = 0 } = faultFromAnswer(
      changed(body, path, value),
      code,
      new Headers({ 'retry-after': after }),
    );
    expect(kind).not.toBe('filtered');
    expect(retryAfterMs >= 0 && retryAfterMs < Infinity).toBe(true);
  });
  fc.assert(property, runs(200));
});

test('a key that a server echoes is removed, as text, in JSON or in a URL', async () => {
  const property = fc.asyncProperty(textOf([...'aZ09/+="\\$&%'], 12), async (tail) => {
    const key = `sk-secret${tail}`;
    const endpoint = new ModelEndpoint({ api: 'chat', name: 'x', apiKeyEnvar: 'KEY' }, { KEY: key });
    await endpoint.key();
    const inJson = json(key).slice(1, -1);
    for (const form of [key, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(key)]) {
      expect(endpoint.redact(`bad key ${form}.`)).toBe('bad key [redacted].');
    }
  });
  await fc.assert(property, runs(100));
});

test("a model's name reaches the server as it was written", async () => {
  const name = fc.oneof(anyText, textOf([':', '/', 'chat', 'openai', 'responses', '8b'], 5)).map((text) => `m${text}`);
  const prefix = fc.constantFrom(
    ['', 'chat'],
    ['openai:chat:', 'chat'],
    ['openai:', 'responses'],
    ['anthropic:', 'messages'],
  );
  const property = fc.asyncProperty(name, prefix, async (written, [start, api]) => {
    const { providers } = await lineupOf({ model: start + written, baseUrl: 'http://127.0.0.1:1/v1' });
    expect(parseModelId(providers[0].config.model)).toEqual({ api, name: written });
  });
  await fc.assert(property, runs(100));
});

const KEY = 'sk-0123456789abcdef';
const MODELS = {
  models: [
    {
      name: 'qwen3:8b',
      base_url: 'http://localhost:11434/v1',
      api_key: KEY,
      temperature: 0,
      extra_body: { think: false },
    },
    { name: 'scripted:careful' },
  ],
};
const lineupIn = (content) => lineupOf({ modelsConfig: saved('models.json', content) });

test('a models file gives a column for each model or is refused, and its key is in no config or error', async () => {
  const property = fc.asyncProperty(
    changeTo(MODELS),
    encoding,
    fc.option(fc.nat(200), { freq: 2 }),
    async ([path, value], encode, cut) => {
      const written = changed(MODELS, path, value);
      const text = cut === null ? json(written) : json(written).slice(0, cut);
      const read = await lineupIn(encode(text)).catch((error) => error);
      expect(read.message ?? json(read.providers)).not.toContain(KEY);
      const lineup = await unlessRefused('models.json', () => lineupIn(text));
      expect(read.providers).toEqual(lineup?.providers);
      if (lineup) expect(lineup.providers).toHaveLength(written.models.length);
    },
  );
  await fc.assert(property, runs(100));
});
