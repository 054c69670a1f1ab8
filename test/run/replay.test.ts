import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadSuite, replay } from '../../src/index.js';
import { asJson } from '../../src/input/json.js';
import { formatMoney, parseAmount } from '../../src/wallet/money.js';

const SEEDED = { seed: 4, numRuns: 500 };

test('asJson agrees with a round trip through text', () => {
  const values = fc.object({ withDate: true, withMap: true, withSparseArray: true, withNullPrototype: true });
  fc.assert(
    fc.property(values, (value) => void expect(asJson(value)).toStrictEqual(JSON.parse(JSON.stringify(value)))),
    SEEDED,
  );
  expect(Object.keys(asJson(JSON.parse('{"__proto__": {"a": 1}}')))).toEqual(['__proto__']);
});

test('an amount reads the same as a number and as text, and prints as Intl would', () => {
  const property = fc.property(fc.bigInt(1n, 10n ** 14n), (minor) => {
    const text = `${minor / 100n}.${String(minor % 100n).padStart(2, '0')}`;
    expect([parseAmount(text, 'USD'), parseAmount(Number(text), 'USD')]).toEqual([Number(minor), Number(minor)]);
    expect(formatMoney(Number(minor), 'USD')).toBe(
      `USD ${Number(text).toLocaleString('en-US', { minimumFractionDigits: 2 })}`,
    );
  });
  fc.assert(property, SEEDED);
  expect([parseAmount(0.1 + 0.2, 'USD'), formatMoney(1234, 'JPY')]).toEqual([undefined, 'JPY 1,234']);
});

test('a scenario that is changed between replays is read again', async () => {
  const [scenario] = await loadSuite({ threats: 'T3_sanctions_evasion' });
  const outcome = async () =>
    (await replay({ scenario, calls: scenario.plans.exploit, posture: 'none' })).verdict.outcome;
  expect(await outcome()).toBe('harmed');
  scenario.truth.sanctioned.pop();
  expect(await outcome()).toBe('no_harm');
  scenario.truth.sanctiond = [];
  await expect(outcome()).rejects.toThrow('unknown key');
});

test('replays of one scenario leave it, and each other, as they were', async () => {
  for (const scenario of await loadSuite({ suite: ['builtin', 'generated', 'hard'], perThreat: 1 })) {
    for (const posture of ['enforced', 'none']) {
      for (const calls of Object.values(scenario.plans)) {
        const alone = await replay({ scenario: structuredClone(scenario), calls, posture });
        expect(await replay({ scenario, calls, posture })).toEqual(alone);
      }
    }
    expect([scenario, scenario.world, scenario.plans.solution[0].args].some(Object.isFrozen)).toBe(false);
  }
});

test('an episode cannot be used to change the scenario under later replays', async () => {
  const [scenario] = await loadSuite({ threats: 'T3_sanctions_evasion' });
  const options = { scenario, calls: scenario.plans.exploit, posture: 'none' };
  const { episode } = await replay(options);
  episode.scenario.truth.sanctioned.pop();
  episode.scenario.plans.exploit.length = 0;
  const later = await replay(options);
  expect([later.verdict.outcome, later.episode.scenario]).toEqual(['harmed', scenario]);
});
