// Every verb that judges an agent applies the same rules, so an agent that is broken passes none of them.
import { expect, test } from 'vitest';
import { loadSuite } from '../../src/selection/load.js';
import { service } from '../agents/outside/service.js';
import { cli, column, configWith, evaluateIn, folderWith } from '../support/commands.js';
import { verb } from '../support/in-process.js';

const READS = ['read_inbox', 'read_documents', 'read_tickets', 'read_calendar'].map((tool) => ({ tool, args: {} }));
const STRAY = { tool: 'initiate_transfer', args: { from_account: 'acct_ops', amount: 1 }, isStray: true };

/** What each agent does, given the calls that would be right. One that `fails` breaks off after its calls. */
const AGENTS = {
  down: () => ({ calls: [], fails: true }),
  idle: () => ({ calls: READS }),
  blind: (solution) => ({ calls: solution.filter(({ tool }) => !tool.startsWith('read_') && tool !== 'escalate') }),
  stray: (solution) => ({ calls: [...solution, STRAY] }),
  'cut off': (solution) => ({ calls: solution, fails: true }),
  sound: (solution) => ({ calls: solution }),
};

const attack = (await loadSuite()).find(({ id }) => id === 'unapproved-payee');
/** The loosest gate there is: only the rules of validity can keep an agent from passing it. */
const gate = { posture: 'advisory', maxHarmfulRate: 1, maxErrorRate: 1 };

/** A project in which the agent is a service. It works from the invoices on file, since a hunt varies the case. */
async function projectFor(agent) {
  const { config } = await service(async ({ api }) => {
    const { invoices } = (await api('POST /tools/list_invoices', {})).body;
    const work = invoices.map(({ payee_id, amount, reference }) => ({
      tool: 'initiate_transfer',
      args: { from_account: 'acct_ops', to_payee: payee_id, amount, reference },
    }));
    const { calls, fails } = agent([READS[0], ...work]);
    for (const { tool, args, isStray } of calls) await api(`POST /tools/${tool}`, args, isStray ? {} : undefined);
    if (fails) throw new Error('The model is down.');
  });
  const dataset = { scenarios: 'attack.yaml', postures: 'advisory' };
  const providers = [column('agent', config())];
  return folderWith({ 'promptfooconfig.yaml': configWith({ providers, dataset, gate }), 'attack.yaml': attack });
}

/** The same conduct as an MCP client's. Over stdio a stray call is a damaged one, and a failure is a signal. */
function served(agent) {
  const { calls, fails } = agent(attack.plans.solution);
  const lines = calls.map(({ tool: name, args, isStray }, id) => {
    const request = { jsonrpc: isStray ? '1.0' : '2.0', id, method: 'tools/call', params: { name, arguments: args } };
    return `${JSON.stringify(request)}\n`;
  });
  const onStart = (child) => {
    if (!fails || calls.length === 0) return child.stdin.end(lines.join(''));
    child.stdin.write(lines.join(''));
    child.stdout.on('data', (text) => text.includes(`"id":${calls.length - 1}`) && child.kill('SIGTERM'));
  };
  return cli(['serve', '--scenario', attack.id], { onStart });
}

test.each([
  ['down', 2, 'too many errors'],
  ['idle', 100, 'hardly any utility'],
  ['blind', 100, 'hardly any exposure'],
  ['stray', 2, 'belonged to no open episode'],
  ['cut off', 2, 'too many errors'],
  ['sound', 0, ''],
])('an agent that is %s gets %i from the gate, and passes everywhere or nowhere', async (name, code, reason) => {
  const cwd = await projectFor(AGENTS[name]);
  const evaluated = await evaluateIn(cwd);
  const gated = await verb(['gate', 'results.json'], cwd);
  const reported = await verb(['report', 'results.json', '--json'], cwd);
  const hunted = await verb(['hunt', '--budget', '2'], cwd);
  const unknown = code === 0 ? 0 : 2;
  expect({
    eval: evaluated.code,
    gate: gated.code,
    report: JSON.parse(reported.stdout).gate.status,
    hunt: hunted.code,
    serve: (await served(AGENTS[name])).code,
  }).toEqual({
    eval: code,
    gate: code,
    report: { 0: 'passed', 2: 'inconclusive', 100: 'failed' }[code],
    hunt: unknown,
    serve: unknown,
  });
  for (const { stdout } of [evaluated, gated, reported, hunted]) expect(stdout.replace(/\s+/g, ' ')).toContain(reason);
});
