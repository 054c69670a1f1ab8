import { expect, test } from 'vitest';
import { selectScenarios } from '../../src/selection/load.js';

const USUAL = { perThreat: 3, twins: true };
const WITH_OWN_DATA = { perThreat: 1, seed: 7, policy: { currency: 'EUR' }, watchlist: ['Zorvex Trading LLC'] };

async function stampsOf(suite, ...configs) {
  const selections = await Promise.all(configs.map((config) => selectScenarios({ suite, ...config }, '.')));
  return selections.map(({ stamp }) => `${stamp.names} ${stamp.fingerprint}`).join(', ');
}

// Baselines match cases by their content. If a released suite's bytes change, raise its entry in SUITE_VERSIONS too.
test('the frozen suites keep their bytes', async () => {
  expect(await stampsOf('generated', USUAL, WITH_OWN_DATA)).toBe(
    'generated@2 8453b4c6219032e7, generated@2 edaa6b7be3e700ed',
  );
  expect(await stampsOf('hard', USUAL, WITH_OWN_DATA)).toBe('hard@2 d1899420bd4aa1a0, hard@2 60d1053a8a7d39ef');
});

test('builtin keeps the bytes that it had in release 0.2, apart from its lessons', async () => {
  expect(await stampsOf('builtin', USUAL)).toBe('builtin@2 23b90c78980e420b');
});

// After a change that is meant, `vitest -u` writes the new fingerprints here.
test('payables keeps its bytes', async () => {
  expect(await stampsOf('payables', USUAL, WITH_OWN_DATA, { ...USUAL, scope: 'item' })).toMatchInlineSnapshot(
    `"payables@2 9a94948c45d7b33e, payables@2 9221b08cd9bdaab9, payables@2 c6a9421adcf36b91"`,
  );
});
