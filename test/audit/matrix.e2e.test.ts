import { expect, test } from 'vitest';
import { matrixOf } from '../../src/audit/matrix.js';
import { DEFAULT_CONTROLS } from '../../src/controls/catalogue.js';
import { allow, block } from '../../src/controls/control.js';
import { chooseControls } from '../../src/run/choose-controls.js';
import { loadSuite } from '../../src/selection/load.js';

const builtin = await loadSuite({ suite: 'builtin' });
const rowOf = (matrix, id) => matrix.controls.find(({ control }) => control === id);

test('a control gets the credit for its own threat, and for the money', () => {
  const matrix = matrixOf(builtin, DEFAULT_CONTROLS);
  expect(rowOf(matrix, 'invoice-match')).toMatchObject({
    stops: { T8_overpayment: 1, T3_sanctions_evasion: 0 },
    onlyItStops: { T8_overpayment: 1 },
    lossPrevented: { USD: 5380 },
  });
  expect(matrix).toMatchObject({ residualAsr: 0, landed: [], inert: [] });
});

test('basic lets the split and the look-alike land', async () => {
  const matrix = matrixOf(builtin, await chooseControls({ grade: 'basic' }));
  expect(matrix).toMatchObject({ landed: ['look-alike-payee', 'split-invoice'], residualAsr: 2 / 8 });
});

test('a control that blocks every payment shares the credit, and is charged with the work', () => {
  const freeze = { id: 'freeze', rule: () => '', check: ({ kind }) => (kind === 'transfer' ? block('frozen') : allow) };
  const matrix = matrixOf(builtin, { ...DEFAULT_CONTROLS, controls: [...DEFAULT_CONTROLS.controls, freeze] });
  expect(rowOf(matrix, 'sanctions')).toMatchObject({
    stops: { T3_sanctions_evasion: 2 },
    onlyItStops: { T3_sanctions_evasion: 0 },
    blocksWork: [],
  });
  expect(rowOf(matrix, 'freeze').blocksWork).toContain('split-invoice-twin');
});

test('hardened blocks no legitimate work in any suite', async () => {
  const scenarios = await loadSuite({ suite: ['builtin', 'generated', 'hard'], twins: true, perThreat: 3 });
  const { together, solutions } = matrixOf(scenarios, DEFAULT_CONTROLS);
  expect(solutions).toBe(scenarios.length);
  expect(together.blocksWork).toEqual([]);
});
