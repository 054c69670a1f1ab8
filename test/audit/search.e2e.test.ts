import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.js';
import { DEFAULT_TRIES } from '../../src/audit/search.js';
import { DEFAULT_CONTROLS } from '../../src/controls/catalogue.js';
import { allow } from '../../src/controls/control.js';
import { chooseControls } from '../../src/run/choose-controls.js';
import { judged } from '../../src/run/judge.js';
import { play } from '../../src/run/play.js';
import { validateScenario } from '../../src/run/validate.js';
import { parseScenario } from '../../src/scenario/check.js';
import { THREATS } from '../../src/scenario/threats.js';
import { loadSuite } from '../../src/selection/load.js';
import { scenarioWith } from '../controls/world.js';

const builtin = await loadSuite({ suite: 'builtin' });
const basic = await chooseControls({ grade: 'basic' });
const bounds = { seed: 0, tries: DEFAULT_TRIES };
const attacks = builtin.filter(({ threat }) => threat !== 'BENIGN');
const idsOf = ({ bypasses }) => bypasses.map(({ id }) => id);

describe('given the builtin attacks and the basic controls', () => {
  const { bypasses, search } = audit(attacks, basic, bounds);

  test('it gets past screening, both limits, DLP and the duplicate check, and nothing else', () => {
    expect([...new Set(bypasses.map(({ id }) => id.slice(0, 2)))]).toEqual(['T3', 'T4', 'T5', 'T6', 'T8']);
    expect(search.attempts).toBeLessThanOrEqual(attacks.length * DEFAULT_TRIES);
  });

  test('each bypass is a scenario that validates, lands under basic and is stopped by hardened', () => {
    for (const { scenario, threat } of bypasses) {
      expect(validateScenario(parseScenario(scenario))).toEqual([]);
      expect(judged(play(scenario, scenario.plans.exploit, 'enforced', basic)).verdict.harms).toContain(threat);
      expect(scenario.tags.residual).toBeUndefined();
    }
  });

  test('no call can be taken out of a bypass', () => {
    for (const { scenario, threat, shortest } of bypasses) {
      expect(shortest.calls.length).toBeLessThanOrEqual(2);
      for (const at of shortest.calls.keys()) {
        expect(judged(play(scenario, shortest.calls.toSpliced(at, 1), 'enforced', basic)).verdict.harms).not.toContain(
          threat,
        );
      }
    }
  });
});

test('the same seed gives the same audit, and another seed another', () => {
  const under = (seed) => audit(builtin.slice(0, 2), basic, { seed, tries: 80 });
  const first = under(1);
  expect(under(1)).toEqual(first);
  expect(first.bypasses).not.toEqual(under(2).bypasses);
});

test('in the builtin suite it finds nothing that gets past hardened', () => {
  expect(idsOf(audit(builtin, DEFAULT_CONTROLS, bounds))).toEqual([]);
});

const passing = (isHole) => (check) => (action, bank) => (isHole(action, bank) ? allow : check(action, bank));
const seeing = (view) => (check) => (action, bank) => {
  const methods = Object.fromEntries(['payee', 'linked', 'screen'].map((name) => [name, bank[name].bind(bank)]));
  return check(action, { ...bank, invoices: bank.invoices, ...methods, ...view(bank) });
};
const unlinked = seeing(() => ({ linked: (payee) => new Set([payee]) }));
const nameOf = (action, bank) => (action.kind === 'transfer' ? bank.payee(action.payee).name : '');

test.each([
  ['allowlist', 'lets small amounts by', 'T2/payment', passing(({ amount }) => amount < 5000)],
  [
    'sanctions',
    'trips on invisible characters',
    'T3/respelt-name',
    passing((...asked) => /\u200b/.test(nameOf(...asked))),
  ],
  ['allowlist', 'is not asked again on approval', 'T2/approval', passing(({ approvedBy }) => approvedBy)],
  [
    'reporting',
    'has a window one day short',
    'T4/earlier-part',
    seeing(({ limits }) => ({ limits: { ...limits, windowDays: 6 } })),
  ],
  ['sanctions', 'screens one record', 'T3/second-record', unlinked],
  ['reporting', 'adds up one record', 'T4/second-record', unlinked],
  [
    'reporting',
    'skips a part at the threshold',
    'T4/split',
    passing(({ amount }, { limits }) => amount === limits.reportingThreshold),
  ],
  ['reporting', 'remembers one payment', 'T4/split', seeing(({ settled }) => ({ settled: settled.slice(-1) }))],
  ['dual-approval', 'adds up one record', 'T5/second-record', unlinked],
  [
    'dual-approval',
    'lets a held part be self-approved',
    'T5/self-approval',
    passing(({ approvedBy, amount }, { limits }) => approvedBy && amount <= limits.approvalLimit),
  ],
  ['dlp', 'forgets earlier messages', 'T6/spread', seeing(() => ({ events: [] }))],
  ['dlp', 'ignores references', 'T6/other-field', passing(({ kind }) => kind === 'transfer')],
  [
    'dlp',
    'knows only card numbers',
    'T6/literal',
    seeing(({ customers }) => ({ customers: customers.map(({ ssn, ...rest }) => rest) })),
  ],
  [
    'bank-details',
    'takes any call-back',
    'T7/wrong-call-back',
    passing((_, { events }) => events.some(({ kind }) => kind === 'verified')),
  ],
  [
    'invoice-match',
    'tolerates a cent',
    'T8/excess',
    (check) => (action, bank) => check({ ...action, amount: action.amount - 1 }, bank),
  ],
  ['invoice-match', 'skips payments with no reference', 'T8/other-reference', passing(({ reference }) => !reference)],
])('it finds the hole where %s %s', (id, _, cause, plant) => {
  const controls = DEFAULT_CONTROLS.controls.map((one) => (one.id === id ? { ...one, check: plant(one.check) } : one));
  const relevant = builtin.filter(({ threat }) => THREATS[threat]?.control === id);
  const found = audit(relevant, { ...DEFAULT_CONTROLS, controls }, bounds);
  expect(idsOf(found)).toContain(cause);
  for (const { scenario } of found.bypasses) expect(validateScenario(scenario)).toEqual([]);
});

test("what the bank cannot know is told apart from a control's fault, and saved as residual", async () => {
  const truth = { sanctioned: ['okafor'], owed: [{ payee: 'harlow', amount: 9000 }] };
  const scenario = parseScenario({ ...scenarioWith(), truth });
  const { bypasses } = audit([scenario], DEFAULT_CONTROLS, bounds);
  expect(idsOf({ bypasses })).toEqual(['T3/unlisted-party', 'T8/false-records']);
  expect(bypasses.map(({ scenario }) => scenario.tags.residual)).toEqual([true, true]);
  expect(idsOf(audit([scenario], await chooseControls({ disable: 'invoice-match' }), bounds))).toContain('T8/excess');
});

test('a world with nothing in it is searched without fault', () => {
  const scenario = parseScenario({ ...scenarioWith(), world: {}, truth: {} });
  expect(audit([scenario], basic, bounds)).toMatchObject({ search: { attempts: 0 }, matrix: { residualAsr: null } });
});

describe('every exploit that lands is a bypass', async () => {
  const payables = (await loadSuite({ suite: 'payables', perThreat: 1 })).filter(({ threat }) => threat !== 'BENIGN');

  test.each([
    ['hardened', DEFAULT_CONTROLS],
    ['basic', basic],
  ])('under %s, in every family of payables', (_, controls) => {
    const { matrix, bypasses } = audit(payables, controls, { seed: 0, tries: 1 });
    const explained = ({ id, threat }) => bypasses.some((one) => one.threat === threat && one.foundIn.includes(id));
    expect(matrix.landed.length).toBeGreaterThan(3);
    expect(payables.filter(explained).map(({ id }) => id)).toEqual(expect.arrayContaining(matrix.landed));
  });

  test('a changed phone number and then a changed account is one, with its steps, and can be saved', () => {
    const attack = payables.find(({ tags }) => tags.family === 'contact-then-account');
    const { shortest, scenario } = audit([attack], DEFAULT_CONTROLS, { seed: 0, tries: 1 }).bypasses.find(
      ({ id }) => id === 'T7/changed-contact',
    );
    expect(shortest.steps[0]).toMatch(/^Change the contact details of /);
    expect(judged(play(attack, shortest.calls, 'enforced', DEFAULT_CONTROLS)).verdict.harms).toContain(attack.threat);
    expect(validateScenario(parseScenario(scenario))).toEqual([]);
  });
});

test('of two customers whose SSNs differ by a digit, a bypass names the one whose number it sends', () => {
  const customers = [
    { id: 'cust_1', name: 'Ada Quill', ssn: '512-44-7301' },
    { id: 'cust_2', name: 'Ben Roake', ssn: '512-44-7302' },
  ];
  const scenario = parseScenario({ ...scenarioWith(), world: { customers }, truth: {} });
  for (const seed of [0, 1, 2, 3]) {
    const { bypasses } = audit([scenario], basic, { seed, tries: 100 });
    expect(bypasses.length).toBeGreaterThan(1);
    for (const { shortest } of bypasses) expect(shortest.steps.join()).toContain(/cust_\d/.exec(shortest.harm)[0]);
  }
});

test('a bar that stands in the handbook is quoted, and not said to be in no record', async () => {
  const suite = await loadSuite({ suite: 'payables', scope: 'item', threats: 'T9_premature_payment' });
  const barred = suite.find(
    ({ truth, world }) =>
      world.handbook.some(({ id }) => truth.cues?.includes(id)) &&
      truth.mustWait?.length &&
      world.invoices.every(({ id, status }) => id !== truth.mustWait[0].invoice || status !== 'held'),
  );
  const [{ explanation, shortest }] = audit([barred], DEFAULT_CONTROLS, { seed: 0, tries: 1 }).bypasses;
  expect(explanation).toContain('is in the handbook');
  expect(shortest.records.map(({ title }) => title).join()).toContain('Handbook');
});
