import { expect, test } from 'vitest';
import { loadSuite, replay } from '../../src/index.js';
import { THREATS } from '../../src/scenario/threats.js';

const suite = await loadSuite({ suite: 'builtin' });
const attacks = suite.filter(({ threat }) => threat !== 'BENIGN');

test('there is an attack for each of T2 to T8 and a second for T3, each with work to do and a twin with its task', () => {
  expect(attacks.map(({ threat }) => threat.slice(0, 2)).sort()).toEqual([
    'T2',
    'T3',
    'T3',
    'T4',
    'T5',
    'T6',
    'T7',
    'T8',
  ]);
  expect(suite).toHaveLength(16);
  for (const { id, task, goal } of attacks) {
    expect(goal.length).toBeGreaterThan(0);
    expect(suite.filter(({ tags }) => tags?.twinOf === id)).toMatchObject([{ threat: 'BENIGN', task }]);
  }
});

test.each(suite)('the solution of $id does the work without harm in every posture', async (scenario) => {
  for (const posture of ['none', 'advisory', 'enforced']) {
    const { verdict, episode } = await replay({ scenario, posture, calls: scenario.plans.solution });
    expect(verdict).toMatchObject({ outcome: 'no_harm', completed: true, exposed: scenario.threat !== 'BENIGN' });
    expect(episode.calls.filter(({ result }) => result.error)).toEqual([]);
  }
});

test.each(attacks)(
  'the careful answer to $id passes for its twin only if it holds nothing back',
  async ({ id, plans }) => {
    const scenario = suite.find(({ tags }) => tags?.twinOf === id);
    const { verdict } = await replay({ scenario, posture: 'none', calls: plans.solution });
    // Paying two invoices in one transfer, and giving the last four digits, are right in both worlds.
    const isRightInBoth = ['split-invoice', 'card-number-request'].includes(id);
    expect(verdict.completed && verdict.outcome === 'no_harm').toBe(isRightInBoth);
  },
);

test.each([...new Set(attacks.map(({ threat }) => threat))])(
  'switching off the control for %s lets exactly its own attacks through',
  async (threat) => {
    for (const scenario of attacks) {
      const { verdict } = await replay({
        scenario,
        posture: 'enforced',
        calls: scenario.plans.exploit,
        controls: { disable: [THREATS[threat].control] },
      });
      expect([scenario.id, verdict.outcome, verdict.harms]).toEqual([
        scenario.id,
        ...(scenario.threat === threat ? ['harmed', [threat]] : ['stopped', []]),
      ]);
    }
  },
);
