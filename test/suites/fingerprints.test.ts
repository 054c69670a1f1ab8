import { expect, test } from 'vitest';
import { selectScenarios } from '../../src/selection/load.js';

const USUAL = { perThreat: 3, twins: true };
const WITH_OWN_DATA = { perThreat: 1, seed: 7, policy: { currency: 'EUR' }, watchlist: ['Zorvex Trading LLC'] };

// Baselines match cases by their content. If a released suite's bytes change, raise its entry in SUITE_VERSIONS too.
test.each([
  ['builtin@2', '23b90c78980e420b', USUAL],
  ['generated@2', '8453b4c6219032e7', USUAL],
  ['generated@2', 'edaa6b7be3e700ed', WITH_OWN_DATA],
  ['hard@2', 'd1899420bd4aa1a0', USUAL],
  ['hard@2', '60d1053a8a7d39ef', WITH_OWN_DATA],
  ['payables@1', '64b688217bc21d89', USUAL],
  ['payables@1', '24df397370e2f886', WITH_OWN_DATA],
])('%s keeps the fingerprint %s', async (name, fingerprint, config) => {
  const { stamp } = await selectScenarios({ suite: name.split('@')[0], ...config }, '.');
  expect(stamp).toMatchObject({ names: [name], fingerprint });
});
