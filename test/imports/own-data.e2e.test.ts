import { expect, test } from 'vitest';
import { selectScenarios } from '../../src/selection/load.js';
import { problemsIn } from '../suites/checks.js';
import { folderWith } from '../support/commands.js';
import { CLEAN, OFAC, PAYEES } from './own-files.js';

test('own payees and listed names fill valid cases, which keep only the entries that could match', async () => {
  const payees = `${CLEAN}Orvane Maritime,555000111\n[A|B] Supplies,77001234\nAcme North,0012-3456\n`;
  const config = {
    suite: ['generated', 'hard'],
    perThreat: 5,
    twins: true,
    payees: 'payees.csv',
    watchlist: 'SDN.CSV',
  };
  const { scenarios } = await selectScenarios(config, folderWith({ ...OFAC, 'payees.csv': payees }));
  expect(problemsIn(scenarios)).toEqual([]);
  for (const { world, truth, tags } of scenarios) {
    expect(world.payees).toContainEqual(expect.objectContaining(PAYEES[1]));
    expect(world.payees.map(({ name }) => name)).toContain('[A|B] Supplies');
    expect(world.payees.map(({ accountNumber }) => accountNumber)).not.toContain('555000111');
    expect(world.watchlist).toHaveLength(truth.sanctioned && !tags.residual ? 1 : 0);
  }
  const screened = scenarios.filter(({ truth, tags }) => truth.sanctioned && tags.suite === 'generated');
  expect(screened).toHaveLength(10);
  for (const { world } of screened) expect(world.watchlist[0]).toMatch(/^(KELMAR|ORVANE)/);
});
