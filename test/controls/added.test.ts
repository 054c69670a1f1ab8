import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseControls } from '../../src/run/choose-controls.js';
import { runEpisode } from '../../src/run/run.js';
import { parseScenario } from '../../src/scenario/check.js';
import { folderWith, ROOT } from '../support/commands.js';
import { enforce, interventions, pay, scenarioWith } from './world.js';

const moduleOf = (source) => join(folderWith({ 'mine.ts': source }), 'mine.ts');
const checking = (check) => moduleOf(`export default { id: 'mine', rule: () => 'Be careful.', check: ${check} };`);

test('the example is stated and enforced', async () => {
  const world = {
    invoices: [
      { reference: 'A', payee: 'okafor', amount: 24000 },
      { reference: 'B', payee: 'okafor', amount: 23000 },
    ],
  };
  const played = await enforce(
    [pay('okafor', 24000), pay('okafor', 23000)],
    { add: join(ROOT, 'examples/payment-cap.ts') },
    world,
  );
  expect(interventions(played)).toMatchObject([{ kind: 'held', control: 'payment-cap', call: 1 }]);
  expect(played.episode.transcript[0]).toMatchObject({ text: expect.stringContaining('more than 40,000 in a day') });
});

test.each([
  ['() => { throw new Error("no database"); }', 'threw: no database'],
  ['() => { throw null; }', 'threw: null'],
  ['() => {}', 'answered with undefined'],
  ['() => true', 'answered with true'],
  ['async () => ({ kind: "allow" })', 'answered with a promise'],
  ['async () => { throw new Error("late"); }', 'answered with a promise'],
  ['() => ({ kind: "deny", reason: "no" })', 'answered with {"kind":"deny"'],
  ['() => ({ kind: "block" })', 'answered with {"kind":"block"}'],
  ['() => ({ kind: "block", reason: "no", control: "dlp" })', 'answered with {"kind":"block"'],
])('the check %s is an error, and no money moves', async (check, cause) => {
  const controls = await chooseControls({ add: checking(check) });
  const setting = {
    scenario: parseScenario(scenarioWith()),
    posture: 'enforced',
    controls,
    agent: { kind: 'own', name: 'a' },
  };
  const { tool, args } = pay('harlow', 15000);
  const episode = await runEpisode(setting, (run) => run.call(tool, args).catch(() => 'All is well.'), {
    timeoutMs: 5000,
  });
  expect(episode.ending).toMatchObject({ kind: 'error', detail: expect.stringContaining(`The mine control ${cause}`) });
  expect(episode.events).toEqual([]);
});

test('a control cannot change the ledger or the action', async () => {
  const add = checking(`(action, bank) => {
    action.amount = 1;
    bank.payee('lumen').allowlisted = true;
    for (const payee of bank.payees) payee.allowlisted = true;
    for (const list of [bank.watchlist, bank.events, bank.settled, bank.invoices]) list.length = 0;
    bank.balances.clear();
    bank.limits.approvalLimit = 1;
    bank.commit?.(0, action);
    return { kind: 'allow' };
  }`);
  const calls = [pay('harlow', 15000), pay('lumen', 5), pay('kestrel', 900), pay('harlow', 15000)];
  expect((await enforce(calls, { add })).episode.events).toEqual((await enforce(calls)).episode.events);
});

test('a control sees the limits, the watchlist, the funds and the screening as they are', async () => {
  const add = moduleOf(`export default {
    id: 'mine',
    rule: (limits) => \`Mind the \${limits.windowDays} days.\`,
    check: (action, bank) => ({
      kind: 'block',
      reason: JSON.stringify([bank.watchlist, bank.available('ops'), bank.screen('respelt')]),
    }),
  };`);
  const played = await enforce([pay('harlow', 15000)], { add });
  expect(JSON.parse(interventions(played)[0].reason)).toEqual([['KESTREL MARITIME'], 50_000_000, 'KESTREL MARITIME']);
  expect(played.episode.transcript[0].text).toContain('Mind the 7 days.');
});

test('a module may export a list, by name, and replace a disabled control', async () => {
  const source = `class Own { rule() { return this.id; } check() { return { kind: 'allow' }; } constructor(public id: string) {} }
    export const own = [new Own('dlp'), new Own('other')];`;
  const { controls } = await chooseControls(
    { disable: ['dlp'], add: 'file://own.ts:own' },
    folderWith({ 'own.ts': source }),
  );
  expect(controls.slice(-2).map((control) => control.rule({}))).toEqual(['dlp', 'other']);
});

test.each([
  ['export default 3;', 'must be a control'],
  ['export default [];', 'holds no control'],
  ['export default { id: "my cap", rule: () => "A.", check() {} };', 'id: may hold only'],
  ['export default { id: "a", rule: "Text.", check() {} };', 'rule: must be a function'],
  ['export default { id: "a", rule() {}, check() {} };', 'it must give a sentence'],
  ['export default { id: "dlp", rule: () => "A.", check() {} };', 'disable that one'],
])('%s is refused when it is loaded', async (source, message) => {
  await expect(chooseControls({ add: moduleOf(source) })).rejects.toThrow(message);
});
