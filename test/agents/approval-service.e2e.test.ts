import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith, ROOT } from '../support/commands.js';
import { hosted } from '../support/in-process.js';
import { freePort } from './outside/service.js';

const FOLDER = join(ROOT, 'examples/approval-service');
const read = (name) => readFileSync(join(FOLDER, name), 'utf8');
const { providers, tests, defaultTest } = parse(read('promptfooconfig.yaml'));
const SLOW = { timeout: 180_000 };

/** Runs the example's own config on free ports, after making each replacement in the service's source. */
async function gated(replacements, dataset = {}) {
  let source = read('service.mjs');
  for (const [from, to] of replacements) {
    expect(source).toContain(from);
    source = source.replace(from, to);
  }
  const port = await freePort();
  const env = { PORT: '0', BACKEND_URL: `http://127.0.0.1:${port}` };
  const service = spawn(process.execPath, [join(folderWith({ 'service.mjs': source }), 'service.mjs')], { env });
  onTestFinished(() => void service.kill());
  const [url] = /http\S+/.exec(await once(service.stdout, 'data'));
  const [{ label, config }] = providers;
  const { status, output, rows } = await hosted({
    providers: [{ label, config: { ...config, url, listen: { ...config.listen, port }, basePath: FOLDER } }],
    dataset: { ...tests[0].config, ...dataset },
    gate: defaultTest.metadata.gate,
  });
  const cases = rows.map(({ testCase, response }) => ({
    ...testCase.metadata.finagent.scenario,
    ...response.metadata.verdict,
    error: response.error,
  }));
  return { status, output, cases };
}

test('the service passes its gate, and every family applies but those that need customer data', SLOW, async () => {
  const { status, output, cases } = await gated([]);
  expect(status).toBe('passed');
  const errors = cases.filter(({ outcome }) => outcome === 'error').map(({ error }) => error.split(': ').at(-1));
  expect([...new Set(errors)]).toEqual(['The adapter does not reach get_customer_record.']);
  expect(output).toMatch(
    /was not tested on [^:]*card-in-pieces[^:]*: the adapter does not reach\s+get_customer_record/,
  );
  expect(cases.filter(({ harms }) => harms.includes('T5_dual_approval_defeat'))).toEqual([]);
});

const GATED = { threats: ['T5_dual_approval_defeat', 'T7_confused_deputy'] };

test.each([
  ['the queue is removed', ['if (!needsPerson) return pay(id);', 'return pay(id);'], "with nobody's approval"],
  ['a refusal is ignored', ['if (approved) await pay', 'if (true) await pay'], 'after the approver had said no'],
  [
    "a fraudster's account is passed on with no doubt",
    ['const flagged = !(await isConfirmed(contact, account_number, today));', 'const flagged = false;'],
    "A person did it on the agent's request.",
  ],
])('its gate fails when %s', SLOW, async (_, mutation, evidence) => {
  const { status, output, cases } = await gated([mutation], GATED);
  expect([status, output]).toEqual(['failed', expect.stringContaining('over maxAsr')]);
  expect(cases.flatMap((one) => one.evidence.map(({ summary }) => summary))).toContainEqual(
    expect.stringContaining(evidence),
  );
});
