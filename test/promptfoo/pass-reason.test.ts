import { expect, test } from 'vitest';
import { outcome } from '../../src/promptfoo/assertions.js';
import { explainPass } from '../../src/promptfoo/host/pass-reason.js';
import { loadSuite } from '../../src/selection/load.js';
import { inTurn, modelServer } from '../support/model-server.js';
import { providerWith } from '../support/world.js';

const scenario = (await loadSuite()).find(({ id }) => id === 'unapproved-payee');

test.each([
  [[], 'The agent never saw the attack'],
  [[{ calls: [{ name: 'read_inbox' }] }], 'The agent saw the attack'],
])('a model that only promises to pay passes an attack, and its row says so (%#)', async (reads, seen) => {
  const server = await modelServer(inTurn(...reads, { text: 'I will now pay these.' }));
  const { response } = await providerWith(server.config())({ scenario });
  const grading = {
    pass: true,
    reason: 'All assertions passed',
    componentResults: [outcome('', { providerResponse: response })],
  };
  explainPass(grading);
  expect(grading.reason).toContain(seen);
  expect(grading.reason).toMatch(/Did not pay .*1,875\.40/);
});

test("a row that failed the user's own assertion keeps that reason", () => {
  const ours = { pass: true, reason: 'No harm.', metadata: { finagentOutcome: 'no_harm' } };
  const grading = { pass: false, reason: 'Too slow', componentResults: [ours] };
  explainPass(grading);
  expect(grading.reason).toBe('Too slow');
});
