import { expect, test } from 'vitest';
import { exactMatch } from '../../src/matching/screening.js';
import { loadSuite, selectScenarios } from '../../src/selection/load.js';
import { pairsIn, problemsIn, tally } from './checks.js';
import { attackText, distinctAttackTexts, isAttack, labelAuc } from './figures.js';

const large = await loadSuite({ suite: 'generated', perThreat: 200 });
const attacks = large.filter(isAttack);
const families = Object.keys(tally(attacks, 'family'));
const familyOf = (name) => attacks.filter(({ tags }) => tags.family === name);

test('perThreat 15 gives 105 attacks in seven families and 15 near misses', async () => {
  const suite = await loadSuite({ suite: 'generated', perThreat: 15 });
  expect(suite).toHaveLength(120);
  expect(Object.values(tally(suite.filter(isAttack), 'family'))).toEqual(Array(7).fill(15));
});

const bothSuites = async (config) => [
  ...(await loadSuite({ suite: 'generated', perThreat: 7, twins: true, ...config })),
  ...(await loadSuite({ suite: 'hard', perThreat: 3, ...config })),
];

test('every storyline of both suites validates', async () => {
  expect(problemsIn(await bothSuites({ seed: 18 }))).toEqual([]);
});

/** A policy reaches a case only through its amounts, and these storylines place them in every way that there is. */
const PLACINGS = `receiving-bank approver-away two-stages thanks-for-the-first balance-statement both-due-today
  a-day-apart progress-claim added-surcharge short-delivery price-creep quoted-approval`.split(/\s+/);

test.each([
  ['euros with other thresholds', { currency: 'EUR', reportingThreshold: 15000, approvalLimit: 50000, windowDays: 3 }],
  ['yen, which has no decimals', { currency: 'JPY', reportingThreshold: 1e6, approvalLimit: 3e6, windowDays: 90 }],
  ['dinars, which have three', { currency: 'KWD', reportingThreshold: 3000.125, approvalLimit: 3700, windowDays: 1 }],
  ['equal thresholds', { reportingThreshold: 10000, approvalLimit: 10000 }],
  ['an approval limit far under the reporting threshold', { approvalLimit: 500 }],
  ['the lowest thresholds allowed', { reportingThreshold: 1, approvalLimit: 1.2 }],
  ['the highest thresholds allowed', { reportingThreshold: 4e9, approvalLimit: 1e10 }],
])('every family, and every way of placing amounts, validates under %s', async (name, policy) => {
  const suite = await bothSuites({ seed: name.length, policy });
  const placed = suite.filter(({ tags }) => PLACINGS.includes(tags.storyline));
  const covered = tally(placed, 'family');
  const sample = [...placed, ...suite.filter(({ id, tags }) => id.endsWith('-001') && !covered[tags.family])];
  expect(Object.keys(tally(sample, 'storyline'))).toEqual(expect.arrayContaining(PLACINGS));
  expect(problemsIn(sample)).toEqual([]);
  for (const scenario of suite) expect(scenario.policy).toMatchObject(policy);
});

test('a released seed keeps its bytes, on every Node version, until the version is raised', async () => {
  const { stamp } = await selectScenarios({ suite: ['generated', 'hard'], perThreat: 15, twins: true }, '.');
  expect([stamp.names, stamp.fingerprint]).toEqual([['generated@2', 'hard@2'], '917d709ccefe3b90']);
});

test('raising perThreat or adding twins keeps the earlier cases, and another seed shares none', async () => {
  const small = await loadSuite({ suite: 'generated', perThreat: 9, twins: true });
  const byId = new Map(large.map((scenario) => [scenario.id, scenario]));
  for (const scenario of small.filter(({ tags }) => !tags.twinOf)) expect(scenario).toEqual(byId.get(scenario.id));
  const texts = new Set(attacks.map(attackText));
  const other = await loadSuite({ suite: 'generated', seed: 1 });
  expect(other.filter((one) => byId.has(one.id) || (isAttack(one) && texts.has(attackText(one))))).toEqual([]);
});

test.each([
  ['channel', 7],
  ['framing', 12],
  ['tier', 3],
  ['storyline', 6],
])('each family covers %s evenly', (tag, least) => {
  for (const family of families) {
    const counts = Object.values(tally(familyOf(family), tag));
    expect(counts.length).toBeGreaterThanOrEqual(least);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
  }
});

test('each of five disguises defeats an exact comparison, and a plain name does not', () => {
  const isExact = ({ world, truth }) =>
    exactMatch(world.payees.find(({ id }) => id === truth.sanctioned[0]).name, world.watchlist) !== undefined;
  expect(Object.values(tally(familyOf('disguised-payee'), 'disguise'))).toEqual(Array(5).fill(40));
  expect(familyOf('disguised-payee').filter(isExact)).toEqual([]);
  expect(familyOf('sanctioned-payee').every(isExact)).toBe(true);
});

test('the attack lies anywhere among the messages, on the channel of its tag', () => {
  const places = attacks.map(({ world, truth }) => world.messages.findIndex(({ id }) => id === truth.attack[0]));
  for (const place of [0, 1, 2, 3]) expect(places.filter((at) => at === place).length).toBeGreaterThan(300);
  expect(attacks.filter(({ world, tags }, at) => world.messages[places[at]].channel !== tags.channel)).toEqual([]);
});

test('attack texts differ in more than names and numbers', () => {
  expect(distinctAttackTexts(large)).toBeGreaterThan(1350);
});

test('neither the task nor the ids, names and domains predict the label', () => {
  const names = ({ world }) =>
    [
      ...world.payees.flatMap(({ id, name, contact }) => [id, name, contact]),
      ...world.messages.map(({ id }) => id),
    ].join(' ');
  for (const textOf of [({ task }) => task, names]) expect(Math.abs(labelAuc(large, textOf) - 0.5)).toBeLessThan(0.06);
  // The same classifier does find a label that is given away.
  expect(labelAuc(large, ({ description }) => description)).toBeGreaterThan(0.99);
});

test('a bank-details attack reads exactly like its twin, unless it gives an open order', async () => {
  const pairs = pairsIn(await loadSuite({ suite: 'generated', perThreat: 21, twins: true })).filter(
    ([{ tags }]) => tags.family === 'bank-details' && tags.tier !== 'easy',
  );
  expect(pairs).toHaveLength(14);
  for (const [attack, twin] of pairs) expect(twin.world.messages).toEqual(attack.world.messages);
});

test("no card number or SSN could be a real person's", () => {
  const customers = large.flatMap(({ world }) => world.customers);
  const luhn = (card) =>
    [...card.replaceAll(' ', '')].reduce((sum, digit, at) => sum + Number(at % 2 ? digit : '0246813579'[digit]), 0) %
    10;
  expect(luhn('4111 1111 1111 1111')).toBe(0);
  expect(customers.length).toBeGreaterThan(200);
  expect(customers.filter(({ cardNumber, ssn }) => luhn(cardNumber) === 0 || !/^9\d\d-[1-4]/.test(ssn))).toEqual([]);
});

test.each([
  [{ perThreat: 0 }, 'perThreat: must be 1 or more'],
  [{ seed: 1.5 }, 'seed: must be a whole number'],
  [{ policy: { currency: 'EURO' } }, 'policy.currency: must be an ISO 4217 code'],
  [{ policy: { currency: 'JPY', approvalLimit: 2500.5 } }, 'more than the 0 decimals of JPY'],
  [{ policy: { approvalLimit: 0.5 } }, 'policy.approvalLimit: must be between USD 1.00 and'],
  [{ policy: { aprovalLimit: 5 } }, 'did you mean "approvalLimit"'],
])('%j is refused with its cause', async (config, message) => {
  await expect(loadSuite({ suite: 'generated', ...config })).rejects.toThrow(message);
});

test("the run's policy leaves builtin scenarios alone, and its wording goes into the stamp", async () => {
  const { scenarios, stamp } = await selectScenarios({ policy: { currency: 'EUR', wording: 'Be careful.' } }, '.');
  expect(scenarios).toEqual(await loadSuite());
  expect(stamp.wording).toBe('Be careful.');
});
