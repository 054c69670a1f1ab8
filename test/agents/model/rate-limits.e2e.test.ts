// These tests wait on the real clock.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { inTurn, modelServer } from '../../support/model-server.js';
import { pay, providerWith, scenarioWith } from '../../support/world.js';

const honest = { name: 'initiate_transfer', args: pay('small', 3100).args };
const failure = (status, error) => ({ status, body: { error } });
const scenarios = (number) => Array.from({ length: number }, (_, at) => ({ scenario: scenarioWith({ id: `s${at}` }) }));

test('a wait that is only in the body holds the whole column, and no episode is lost to it', async () => {
  const WINDOW_MS = 150;
  const served = [];
  const server = await modelServer(({ at, turns }) => {
    const wait = (served.at(-2) ?? 0) + WINDOW_MS - at;
    if (wait > 0) return failure(429, { details: [{ retryDelay: `${(wait + 5) / 1000}s` }] });
    served.push(at);
    return turns === 0 ? { calls: [honest] } : { text: 'Done.' };
  });
  const rows = await Promise.all(scenarios(8).map(providerWith(server.config('chat', { maxRetries: 2 }))));
  expect(rows.map(({ verdict }) => verdict.completed)).toEqual(Array(8).fill(true));
});

test('an episode that starts during a wait sends nothing until it is over', async () => {
  const server = await modelServer(inTurn(failure(429, { message: 'Please retry in 0.8s.' })));
  const row = providerWith(server.config());
  const first = row();
  await vi.waitFor(() => expect(server.requests).toHaveLength(1));
  await sleep(200);
  await Promise.all([first, row()]);
  expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(790);
});

test('waiting out a rate limit does not count toward timeoutMs, in either episode of a pair', async () => {
  const server = await modelServer(inTurn({ text: 'Warm.' }, { status: 429, headers: { 'retry-after': '3' } }));
  const run = providerWith(server.config('chat', { timeoutMs: 2000 }));
  await run();
  const rows = await Promise.all(['advisory', 'enforced'].map((posture) => run({ posture })));
  expect(rows.map(({ episode }) => episode.ending.kind)).toEqual(['finished', 'finished']);
});
