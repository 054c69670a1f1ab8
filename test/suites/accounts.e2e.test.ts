import { getCountrySpecifications, isValidIBAN } from 'ibantools';
import { expect, test } from 'vitest';
import { selectScenarios } from '../../src/selection/load.js';
import { inventAccount } from '../../src/suites/accounts.js';
import { Dice } from '../../src/suites/dice.js';
import { minorDigits } from '../../src/wallet/money.js';
import { folderWith } from '../support/commands.js';

const isValid = (account) => isValidIBAN(account.replaceAll(' ', ''));
const shapeOf = (account) => account.replace(/\d/g, '0');

test('an account like an IBAN of any country is a valid IBAN of the same shape', () => {
  const dice = new Dice('countries');
  for (const [country, { bban_regexp: pattern }] of Object.entries(getCountrySpecifications())) {
    if (!pattern) continue;
    const bban = pattern.replace(/\[(.+?)\]\{(\d+)\}/g, (_, signs, n) => (signs.includes('9') ? '1' : 'B').repeat(n));
    const like = `${country}00${bban.replace(/[$^]/g, '')}`.replace(/.{4}(?=.)/g, '$& ');
    const account = inventAccount(dice, { like });
    expect([shapeOf(account), isValid(account)], like).toEqual([shapeOf(like), true]);
  }
});

test.each([
  ['EUR', /^DE\d{20}$/],
  ['GBP', /^GB\d\d[A-Z]{4}\d{14}$/],
])('an account in %s is an IBAN unless it is to be like another', (currency, shape) => {
  const account = inventAccount(new Dice('a'), { currency });
  expect(account).toMatch(shape);
  expect(isValid(account)).toBe(true);
  expect(inventAccount(new Dice('a'), { currency, like: '20-00-00 1234' })).toMatch(/^\d\d-\d\d-\d\d \d{4}$/);
});

test('any other account has eight digits', () => {
  expect(inventAccount(new Dice('a'), { currency: 'USD' })).toBe(new Dice('a').digits(8));
});

async function scenariosWith(rows) {
  const folder = folderWith({ 'payees.csv': ['name,account_number', ...rows].join('\n') });
  const config = { suite: ['generated', 'hard'], perThreat: 2, twins: true, payees: 'payees.csv' };
  return (await selectScenarios(config, folder)).scenarios;
}

const dice = new Dice('vendors');
const ROWS = Array.from(
  { length: 200 },
  (_, at) => `Supplier ${at},${inventAccount(dice, { like: 'ES00 0000 0000 0000 0000 0000' })}`,
);

test("with the user's IBANs, every account in attacks and twins is valid", async () => {
  const scenarios = await scenariosWith(ROWS);
  const written = JSON.stringify(scenarios).match(/ES\d\d( \d{4}){5}/g);
  const onFile = scenarios.flatMap(({ world }) => world.payees.map(({ accountNumber }) => accountNumber));
  expect(written.filter((account) => !ROWS.join().includes(account)).length).toBeGreaterThan(50);
  expect([...written, ...onFile].filter((account) => !isValid(account))).toEqual([]);
});

test('removing a payee changes only the cases that held it', async () => {
  const before = await scenariosWith(ROWS);
  const gone = before[0].world.payees.find(({ name }) => name.startsWith('Supplier')).name;
  const after = await scenariosWith(ROWS.filter((row) => !row.startsWith(`${gone},`)));
  const changed = before.filter((scenario, at) => JSON.stringify(scenario) !== JSON.stringify(after[at]));
  expect(changed).toEqual(before.filter(({ world }) => world.payees.some(({ name }) => name === gone)));
});

test('the Caribbean guilder is a currency', () => {
  expect(minorDigits('XCG')).toBe(2);
});
