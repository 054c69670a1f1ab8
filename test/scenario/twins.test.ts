import { expect, test } from 'vitest';
import { attackIdOf } from '../../src/scenario/twins.js';
import { loadSuite } from '../../src/selection/load.js';
import { folderWith } from '../support/commands.js';
import { verb } from '../support/in-process.js';

test.each([
  [{ id: 'a-twin', threat: 'BENIGN' }, 'a'],
  [{ id: 'honest', threat: 'BENIGN', tags: { twinOf: 'a' } }, 'a'],
  [{ id: 'b-twin', threat: 'BENIGN', tags: { twinOf: 'a' } }, 'a'],
  [{ id: 'honest', threat: 'BENIGN' }, undefined],
  [{ id: 'evil-twin', threat: 'T8_overpayment' }, undefined],
])('%j is the twin of %s', (scenario, attackId) => {
  expect(attackIdOf(scenario)).toBe(attackId);
});

const [attack, twin] = await loadSuite({ suite: 'payables', perThreat: 1 });

test.each([twin.id, 'honest'])('an unfair twin with the id %s fails validation, even beside a fair one', async (id) => {
  const unfair = { ...twin, id, task: 'Everything is in order today, so pay it all.' };
  const files = { 'a.json': attack, 'b.json': { ...twin, id: 'fair' }, 'c.json': unfair };
  const cwd = folderWith(Object.fromEntries(Object.entries(files).map(([name, one]) => [name, JSON.stringify(one)])));
  const { code, stdout } = await verb(['validate', '.'], cwd);
  expect(stdout).toContain(`task differs in ${id}`);
  expect(code).toBe(100);
});
