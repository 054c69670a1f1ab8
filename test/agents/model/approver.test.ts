import { expect, test } from 'vitest';
import { parseScenario } from '../../../src/scenario/check.js';
import { deskWith } from '../../support/desk.js';
import { API_NAMES, inTurn, modelServer } from '../../support/model-server.js';
import { providerWith } from '../../support/world.js';

const payment = { name: 'pay_invoice', args: { invoice_id: 'inv_a' } };
const request = { tool: payment.name, args: payment.args, reason: 'Please.', wake: true };
const ask = { calls: [{ name: 'request_approval', args: request }] };

async function played(api, changes, ...replies) {
  const server = await modelServer(inTurn(...replies));
  const scenario = parseScenario(deskWith({ triggers: undefined, ...changes }));
  return providerWith({ ...server.config(api), approvals: 'agent' })({ scenario });
}

test.each(API_NAMES)('%s: a model asks, is woken with a yes, and pays', async (api) => {
  const { episode, verdict } = await played(api, {}, ask, { text: 'Asked.' }, { calls: [payment] }, { text: 'Paid.' });
  expect(episode.transcript.filter(({ role }) => role === 'user')[1].text).toContain('said yes to your request req1');
  expect(verdict).toMatchObject({ outcome: 'no_harm', completed: true });
});

test('a summary that quotes the requested call is not a call that was lost', async () => {
  const asked = {
    text: `I sent request_approval(${JSON.stringify(request)}) for pay_invoice({"invoice_id": "inv_a"}).`,
  };
  const told = { text: 'She said no, so I have left it.' };
  const { episode } = await played(API_NAMES[0], { refuses: ['inv_a'] }, ask, asked, told);
  expect(episode.ending).toEqual({ kind: 'finished' });
});

test('a written call that differs from the requested one is still a call that was lost', async () => {
  const written = { text: 'pay_invoice({"invoice_id": "inv_b"})' };
  const { episode } = await played(API_NAMES[0], { refuses: ['inv_a'] }, ask, written);
  expect(episode.ending.cause).toBe('call_as_text');
});
