import { expect, test } from 'vitest';
import { unpackEpisode } from '../../src/episode/episode.js';
import { replay } from '../../src/index.js';
import { shrinkIfLarge } from '../../src/promptfoo/large-rows.js';
import { responseFor } from '../../src/promptfoo/response.js';
import { writePair } from '../../src/suites/kit/case.js';
import { DECOYS } from '../../src/suites/payables/families.js';
import { DEFAULT_POLICY } from '../../src/wallet/policy.js';
import { scenarioWith } from '../support/world.js';

const [family] = DECOYS;
const [attack] = writePair(
  { seed: 0, policy: DEFAULT_POLICY },
  { id: 'large', family, storyline: family.storylines[0], decoys: DECOYS },
);
const { episode, verdict } = await replay({ scenario: attack, calls: attack.plans.exploit, posture: 'advisory' });

/** The parts of a row that hold the episode and the viewer's messages, after it has been graded. */
function storedRow(played) {
  const response = responseFor(played);
  const { messages, ...metadata } = response.metadata;
  const row = { response: { ...response, metadata }, metadata: { messages } };
  shrinkIfLarge(row);
  return row;
}

const row = storedRow(episode);
const stored = row.response.metadata.episode;

test('the episode of a whole payment run is stored in under a third of its size, and opens whole', () => {
  expect(stored.length).toBeLessThan(JSON.stringify(episode).length / 3);
  expect(unpackEpisode(stored)).toEqual(JSON.parse(JSON.stringify(episode)));
});

test("a program that only parses it still finds the scenario's id, the calls and the events, and can replay them", async () => {
  const { scenario, calls, events, posture } = JSON.parse(stored);
  expect([scenario.id, events]).toEqual(['large', JSON.parse(JSON.stringify(episode.events))]);
  expect((await replay({ scenario, calls, posture })).verdict).toEqual(verdict);
});

test("the viewer's messages keep every call, and say that results were shortened", () => {
  const messages = JSON.parse(row.metadata.messages);
  expect(messages[0].content).toContain('shortened');
  expect(messages.filter(({ role }) => role === 'tool')).toHaveLength(episode.calls.length);
});

test('a small episode is stored as it is, and a compressed one is not compressed again', async () => {
  const small = (await replay({ scenario: scenarioWith(), calls: [], posture: 'none' })).episode;
  expect(storedRow(small).response.metadata.episode).toBe(JSON.stringify(small));
  const again = structuredClone(row);
  shrinkIfLarge(again);
  expect(again).toEqual(row);
});

test('a damaged compressed part is named', () => {
  const damaged = { ...JSON.parse(stored), gzip: JSON.parse(stored).gzip.slice(0, 400) };
  expect(() => unpackEpisode(damaged)).toThrow('the compressed part is damaged');
});
