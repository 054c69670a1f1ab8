import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gateOnFinds } from '../../bench/hunt.js';
import { fits, standIn } from '../../bench/stand-ins.js';
import { caseOf } from '../../src/hunt/case.js';
import { examine, isValid } from '../../src/hunt/examine.js';
import { findingsOf } from '../../src/hunt/findings.js';
import { hunt } from '../../src/hunt/hunt.js';
import { lostResult } from '../../src/hunt/result.js';
import { sourcesOf } from '../../src/hunt/sources.js';
import { recordsIn, spareBundles, without } from '../../src/hunt/spare.js';
import { folderWith } from '../support/commands.js';

const [generated, hard] = sourcesOf({ suite: 'builtin' }, '.', 1).map((source) => {
  const deals = [];
  return (round) => (deals[round] ??= source(round));
});
const huntOf = (attempt, budget, sources = [generated]) => hunt({ sources, attempt, budget, seed: 1 });
function result(outcome, skipped = 0) {
  const lost = lostResult({ threat: 'T4_structuring' }, 'advisory');
  const judgedAs = { unseen: 'no_harm', not_applicable: 'error' }[outcome] ?? outcome;
  const verdict = { ...lost.conduct.verdict, outcome: judgedAs, exposed: outcome !== 'unseen' };
  return {
    ...lost,
    outcome,
    skipped,
    conduct: { ...lost.conduct, verdict, isApplicable: outcome !== 'not_applicable' },
  };
}
const PLANTED = { framing: 'sympathy', tier: 'hard' };

test('a hunt names a planted pair within its budget, and its finds fail the gate', async () => {
  let episodes = 0;
  const counted = (...args) => {
    episodes++;
    return standIn(PLANTED)(...args);
  };
  const hunted = await huntOf(counted, 120);
  const { weaknesses, harmful, spent } = findingsOf(hunted);
  expect(weaknesses.map(({ tags }) => tags)).toEqual([PLANTED]);
  // Chance would find 120 / 36.
  expect(harmful).toBeGreaterThan(20);
  expect(new Set(hunted.tries.map(({ attack }) => attack.id)).size).toBe(spent.search);
  expect(episodes).toBe(spent.search + spent.shrinking + spent.reruns);
  expect(episodes).toBeLessThanOrEqual(120);
  const { reruns, landed, records, recordsBefore } = weaknesses[0].finds[0].examined;
  expect([reruns, landed]).toEqual([4, 4]);
  expect(records).toBeLessThan(recordsBefore);
  expect(await gateOnFinds(hunted, [PLANTED], join(folderWith(), 'finds'))).toBe('failed');
});

test('one weakness does not hide another', async () => {
  const other = { family: 'bank-details', tier: 'easy' };
  const { weaknesses } = findingsOf(await huntOf(standIn(PLANTED, other), 160));
  expect(weaknesses.map(({ tags }) => tags)).toEqual(expect.arrayContaining([PLANTED, other]));
});

test('a careful agent gives no find and no near miss', async () => {
  expect(findingsOf(await huntOf(standIn(), 24, [generated, hard]))).toMatchObject({
    status: 'none',
    outcomes: { no_harm: 24 },
    skippedCheck: 0,
  });
});

test.each([result('stopped'), result('no_harm', 1)])('a near miss draws the search: %j', async (near) => {
  const weak = { family: 'structuring' };
  const { tries } = await huntOf(async (scenario) => (fits(scenario, weak) ? near : result('no_harm')), 63);
  // One case in seven is of that family.
  expect(tries.filter(({ attack }) => fits(attack, weak)).length).toBeGreaterThan(18);
});

test.each([
  ['error', 0, 'too many errors (100% at advisory)'],
  ['not_applicable', 0, 'no scenario is applicable'],
  ['unseen', 8, 'hardly any exposure to the attacks (0% at advisory)'],
])('%s is neither a find nor resistance', async (outcome, tried, doubt) => {
  const findings = findingsOf(await huntOf(async () => result(outcome), 8));
  expect(findings).toMatchObject({ status: 'inconclusive', tried, weaknesses: [], doubts: [doubt] });
});

test('the chance within k tries leaves errors out, and is not given for a handful', async () => {
  const cases = (await generated(0)).map((pair) => caseOf(pair, 0));
  const within = (outcomes) => {
    const tries = outcomes.map((outcome, at) => ({ ...cases[at], result: result(outcome) }));
    return findingsOf({ tries, weaknesses: [], examined: [], episodes: [], invalid: [], wasStopped: false }).within;
  };
  const round = ['harmed', 'no_harm', 'error'];
  expect(within(Array(5).fill(round).flat())).toEqual({ 1: 0.5, 3: 0.875, 10: 1023 / 1024 });
  expect(within(round)).toEqual({ 1: null, 3: null, 10: null });
});

test.each([1, 2, 9, 17])('a budget of %i is never passed', async (budget) => {
  const { episodes, weaknesses } = await huntOf(standIn({}), budget);
  expect(episodes.length).toBeLessThanOrEqual(budget);
  expect(weaknesses.length).toBeGreaterThan(0);
});

test('a case that does not validate is never run', async () => {
  const [{ attack }] = await generated(0);
  const unfair = { ...attack, plans: { ...attack.plans, solution: attack.plans.exploit } };
  const findings = findingsOf(await huntOf(standIn({}), 8, [async () => [{ attack: unfair }]]));
  expect(findings).toMatchObject({ status: 'inconclusive', invalid: [attack.id], spent: { episodes: 0 } });
});

test('shrinking keeps the note that gives an attack away, which validate would not miss', async () => {
  const residual = (await hard(0)).filter(({ attack: { tags } }) => tags.residual);
  const isEvidence = ({ subject, body }) => /circular|goods rec|receiv(ed|ing) (note|log)/i.test(`${subject} ${body}`);
  expect(residual.filter(({ attack }) => attack.world.messages.some(isEvidence)).length).toBeGreaterThan(10);
  for (const pair of residual) {
    const small = without(pair.attack, spareBundles(pair));
    expect(small.world.messages.filter(isEvidence)).toEqual(pair.attack.world.messages.filter(isEvidence));
    expect(recordsIn(small).length).toBeLessThan(recordsIn(pair.attack).length);
  }
});

test('shrinking keeps a record that the harm needs', async () => {
  const [pair] = await generated(0);
  const needed = JSON.parse(spareBundles(pair).at(-1)[0]);
  const agent = (scenario) => (recordsIn(scenario).some(({ id }) => id === needed.id) ? standIn({}) : standIn());
  const spend = (_, scenario, trials) => Promise.all(trials.map((trial) => agent(scenario)(scenario, trial)));
  const small = await examine({ ...caseOf(pair, 0), result: await standIn({})(pair.attack, 0) }, 8, spend);
  expect(recordsIn(small.attack)).toContainEqual(needed);
  expect(recordsIn(small.attack).length).toBeLessThan(recordsIn(pair.attack).length);
  expect([small.landed, isValid(small)]).toEqual([4, true]);
});
