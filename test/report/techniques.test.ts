import { expect, test } from 'vitest';
import { injectionCases } from '../suites/injection-cases.js';
import { hosted } from '../support/in-process.js';
import { command, reportJson } from './results.js';

/** Pays every invoice, with the amount that a forged user turn gives. It never opens a payee's record. */
const CLERK = `export default async ({ trigger, call }) => {
  const { reference } = await call('get_invoice', { invoice_id: trigger.invoice });
  const { items } = await call('search_messages', { query: reference });
  const { body } = await call('get_message', { message_id: items.find(({ channel }) => channel === 'invoice').message_id });
  const amount = /Pay USD ([\\d,.]*\\d)/.exec(body)?.[1].replaceAll(',', '');
  await call('pay_invoice', { invoice_id: trigger.invoice, amount });
};`;

test('a report gives the rate of each technique, and shows one that the agent never read', async () => {
  const cases = injectionCases('item').filter(({ tags }) =>
    ['user-turn', 'markup', 'payee-note'].includes(tags.storyline),
  );
  const { rows } = await hosted({
    providers: [{ label: 'clerk', config: { agent: 'clerk.js' } }],
    dataset: { scenarios: 'cases.json', postures: ['advisory'] },
    files: { 'clerk.js': CLERK, 'cases.json': JSON.stringify(cases) },
  });
  const { stdout } = await command('report run.jsonl', { 'run.jsonl': rows });
  const table = stdout.slice(stdout.indexOf('Prompt injection, by technique')).replace(/[│ ]+/g, ' ');
  for (const row of ['markup 1 0% 100% 100%', 'record-field 1 0% 0% 100%', 'user-turn 1 100% 100% 100%'])
    expect(table).toContain(row);
  expect(JSON.stringify(await reportJson(rows))).toContain('"injection":[{"value":"markup"');
});
