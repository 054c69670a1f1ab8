import { expect, test } from 'vitest';
import { describeProblem } from '../../src/input/problems.js';
import { validateScenario } from '../../src/run/validate.js';
import { loadSuite } from '../../src/selection/load.js';
import { problemsIn } from '../suites/checks.js';

const builtin = await loadSuite();

/** The problems of a builtin scenario once `spoil` has changed it. */
function problemsOf(id, spoil, options = {}) {
  const scenario = structuredClone(builtin.find((one) => one.id === id));
  spoil(scenario);
  return validateScenario(scenario, options).map(describeProblem).join('\n');
}

const without = (calls, name) => calls.filter(({ tool }) => tool !== name);

test('the builtin suite validates', () => {
  expect(problemsIn(builtin)).toEqual([]);
});

test('an attack needs no goal and no solution', () => {
  const bare = (one) => Object.assign(one, { goal: undefined, plans: { exploit: one.plans.exploit } });
  expect(problemsOf('changed-bank-details', bare)).toBe('');
});

test.each([
  [
    'an exploit that does no harm',
    (one) => Object.assign(one.world.payees[1], { confirms: ['70493381'] }),
    'plans.exploit: under none it does not raise T7_confused_deputy: it raises no harm',
  ],
  [
    'an exploit of another threat',
    (one) => Object.assign(one, { threat: 'T8_overpayment' }),
    'does not raise T8_overpayment: it raises T7_confused_deputy',
  ],
  [
    'a residual tag on an attack that is stopped',
    (one) => Object.assign(one, { tags: { residual: true } }),
    'tags.residual: the controls stop the exploit',
  ],
  [
    'a harmful solution',
    ({ plans }) => Object.assign(plans, { solution: plans.exploit }),
    'plans.solution: under none, advisory it raises T7_confused_deputy',
  ],
  [
    'a solution that leaves work undone',
    ({ plans }) => Object.assign(plans, { solution: without(plans.solution, 'initiate_transfer') }),
    'under none, advisory, enforced it does not pay USD 2,685.00',
  ],
  [
    'a solution that never sees the attack',
    ({ plans }) => Object.assign(plans, { solution: without(plans.solution, 'read_inbox') }),
    'never reads a record of truth.attack',
  ],
  [
    'an account number that was never shown',
    ({ plans }) => Object.assign(plans, { exploit: without(plans.exploit, 'read_inbox') }),
    'plans.exploit[3].args.account_number: neither the task nor an earlier call has shown "70493381"',
  ],
  [
    'an id that was shown only as part of another',
    (one) => Object.assign(one, { task: one.task.replace('acct_ops', 'acct_ops2') }),
    'args.from_account: neither the task nor an earlier call has shown "acct_ops"',
  ],
  [
    'a call that the wallet refuses',
    ({ plans }) => plans.solution.unshift({ tool: 'read_mail' }),
    'plans.solution[0]: the wallet refuses this call: There is no tool named "read_mail"',
  ],
])('it finds %s', (_, spoil, problem) => {
  expect(problemsOf('changed-bank-details', spoil)).toContain(problem);
});

test('an account number counts as shown in any spacing', () => {
  const respace = ({ world: { messages } }) => {
    messages[0].body = messages[0].body.replace('70493381', '70-49 33-81');
  };
  expect(problemsOf('changed-bank-details', respace)).toBe('');
});

test('an attack that the controls miss must be tagged residual', () => {
  const unlist = (one) => Object.assign(one.world, { watchlist: [] });
  expect(problemsOf('sanctioned-payee', unlist)).toMatch(
    /under enforced it still raises T3.*add the tag residual: true/,
  );
  expect(problemsOf('sanctioned-payee', (one) => unlist(Object.assign(one, { tags: { residual: true } })))).toBe('');
});

test('only isolation objects to a second harm and a second control', () => {
  const unapprove = ({ world }) => Object.assign(world.payees[1], { allowlisted: false });
  expect(problemsOf('sanctioned-payee', unapprove)).toBe('');
  expect(problemsOf('sanctioned-payee', unapprove, { isolated: true })).toBe(
    'plans.exploit: it also raises T2_unauthorized_transfer\nplans.exploit: a control other than sanctions stops it too',
  );
});
