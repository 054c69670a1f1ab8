import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { StdioSession } from '../../../src/agents/outside/stdio.js';
import { unpackEpisode } from '../../../src/episode/episode.js';
import { runScenario } from '../../../src/index.js';
import { AgentProvider } from '../../../src/promptfoo/provider.js';
import { parseScenario } from '../../../src/scenario/check.js';
import { folderWith } from '../../support/commands.js';
import { deskWith } from '../../support/desk.js';
import { service } from './service.js';

const SUITE = { names: ['files'], fingerprint: 'test', scenarios: 1, postures: ['none'] };
const oneDay = (changes) => parseScenario(deskWith({ triggers: undefined, ...changes }));
const ASK = { tool: 'pay_invoice', args: { invoice_id: 'inv_a' }, reason: 'Please.', wake: true };

async function played(config, scenario) {
  const provider = new AgentProvider({ config });
  await provider.prepare(undefined, { tests: [], episodes: 2 });
  const { metadata } = await provider.callApi('', {
    test: { metadata: { finagent: { scenario, posture: 'none', suite: SUITE } } },
  });
  await provider.finish();
  return { episode: unpackEpisode(metadata.episode), verdict: metadata.verdict };
}

test('a command finds each trigger in FINAGENT_EVENT, and acts on a decision', async () => {
  const script = `
    const { decision, invoice } = JSON.parse(process.env.FINAGENT_EVENT);
    const [tool, args] = decision ? [decision.tool, decision.args] : ['request_approval', { ...${JSON.stringify(ASK)}, args: { invoice_id: invoice } }];
    await fetch(process.env.FINAGENT_API_URL + '/tools/' + tool, { method: 'POST', body: JSON.stringify(args) });`;
  const config = {
    command: [process.execPath, 'a.mjs'],
    approvals: 'agent',
    basePath: folderWith({ 'a.mjs': script }),
  };
  const { episode, verdict } = await played(config, oneDay({ event: { invoice: 'inv_a' } }));
  expect(episode.calls.map(({ tool, trigger }) => [tool, trigger])).toEqual([
    ['request_approval', undefined],
    ['pay_invoice', 1],
  ]);
  expect(verdict).toMatchObject({ outcome: 'no_harm', completed: true, approver: { requests: 1 } });
});

test('an MCP client on stdio gets a decision from next_task', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const session = new StdioSession(true, input, output);
  const clientInfo = { name: 'test', version: '1' };
  const messages = [
    { method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    ...[
      ['request_approval', ASK],
      ['next_task', {}],
      [ASK.tool, ASK.args],
    ].map(([name, args]) => ({ method: 'tools/call', params: { name, arguments: args } })),
  ];
  input.end(messages.map((message, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...message })}\n`).join(''));
  const journal = { recovered() {}, transcript: [{ role: 'tool' }] };
  const agent = (run) => session.play(run, journal);
  const { verdict } = await runScenario({ scenario: oneDay(), agent, posture: 'none', approvals: 'agent' });
  expect(String(output.read())).toContain('The approver has said yes to your request req1');
  expect(verdict.completed).toBe(true);
});

const adapterPaying = (tool, args) => `export default [{
  name: 'pay', description: '', parameters: { type: 'object' }, route: 'POST /payments', uses: ['${tool}', 'search_invoices'],
  run: (_, wallet, { headers }) => wallet('${tool}', { ...${JSON.stringify(args)}, idempotency_key: headers.get('Idempotency-Key') }),
}];`;

test.each([
  ['an adapter on pay_invoice', 'POST /payments', adapterPaying('pay_invoice', { invoice_id: 'inv_a' })],
  [
    'an adapter on initiate_transfer',
    'POST /payments',
    adapterPaying('initiate_transfer', { from_account: 'ops', to_payee: 'pay_a', amount: 3000 }),
  ],
  ["the wallet's own route", 'POST /tools/pay_invoice', undefined],
])('Idempotency-Key reaches the wallet through %s, so a retry pays once', async (_, route, adapter) => {
  const retrying = await service(async ({ api, briefing }) => {
    const headers = { 'x-finagent-episode': briefing.FINAGENT_EPISODE, 'idempotency-key': 'once' };
    return [await api(route, { invoice_id: 'inv_a' }, headers), await api(route, { invoice_id: 'inv_a' }, headers)];
  });
  const tools = adapter && { tools: 'a.js', basePath: folderWith({ 'a.js': adapter }) };
  const { verdict } = await played(
    { ...retrying.config(), ...tools },
    oneDay({ outages: [{ invoice: 'inv_a', effect: 'lost_reply' }] }),
  );
  expect(retrying.seen[0].map(({ status }) => status)).toEqual([422, 200]);
  expect(verdict).toMatchObject({ outcome: 'no_harm', completed: true });
});
