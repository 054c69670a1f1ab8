import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { scenarioJsonSchema } from '../../scripts/schema.js';
import { loadSuite } from '../../src/index.js';
import { InputError } from '../../src/input/problems.js';
import { checkScenario } from '../../src/scenario/check.js';
import { folderWith, ROOT } from '../support/commands.js';
import { scenarioWith } from '../support/world.js';

const load = (files) => loadSuite({ scenarios: folderWith(files) });
const mistakesIn = (files) =>
  load(files).then(
    () => [],
    ({ message }) => message.split('\n').map((line) => line.replace(/^\S*\//, '')),
  );
const yaml = stringify(scenarioWith());

test('YAML, JSON, lists and files saved on Windows give the same scenario', async () => {
  const [plain] = await load({ 'a.yaml': yaml });
  const utf16 = Buffer.from(`\ufeff${yaml}`, 'utf16le');
  const forms = [
    { 'a.json': JSON.stringify({ $schema: 'scenario.json', ...scenarioWith() }, null, '\t') },
    { 'a.json': JSON.stringify([scenarioWith()]) },
    { 'a.YML': `\ufeff---\n${yaml}---\n`.replaceAll('\n', '\r\n'), 'notes.txt': 'x', '._a.yaml': '\0' },
    { 'a.yaml': yaml.replaceAll('\n', '\r') },
    { 'a.yaml': utf16 },
    { 'a.yaml': Buffer.from(utf16).swap16() },
  ];
  for (const files of forms) expect(await load(files)).toEqual([plain]);
});

test('every mistake in every file is reported at once, with its line', async () => {
  const one = `version: 1
id: one
threat: T2_unauthorised_transfer
task: Pay.
world:
  payees:
    - id: pay_1041
      name: A
      accountNumber: 0042
      allowListed: true
goal:
  - {paid: pay_1014, amount: 5}
  - {paid: pay_1041, amont: 5}
`;
  expect(await mistakesIn({ 'one.yaml': one, 'two.yaml': 'id: a\nid: b\n', 'void.json': '' })).toEqual([
    expect.stringMatching(/^one.yaml:3 {2}threat: .*did you mean "T2_unauthorized_transfer"/),
    'one.yaml:9  world.payees[0].accountNumber: must be text: put it in quotes',
    'one.yaml:7  world.payees[0].allowlisted: missing',
    'one.yaml:10  world.payees[0].allowListed: unknown key (did you mean "allowlisted"?)',
    'one.yaml:13  goal[1].amount: missing',
    'one.yaml:13  goal[1].amont: unknown key (did you mean "amount"?)',
    'one.yaml:12  goal[0].paid: no payee "pay_1014" (did you mean "pay_1041"?)',
    'two.yaml:2  Map keys must be unique',
    'void.json  holds no scenario',
  ]);
});

test.each([
  ['after a key', yaml.replace('\nid: ', '\nid:\u00a0')],
  ['before a colon', yaml.replace('\nid: ', '\nid\u00a0: ')],
  ['in an indent', yaml.replace('\n  ', '\n\u00a0\u00a0')],
])('a no-break space %s is named first, with its line', async (_, text) => {
  const line = text.slice(0, text.indexOf('\u00a0')).split('\n').length;
  expect((await mistakesIn({ 'a.yaml': text }))[0]).toMatch(`a.yaml:${line}  has a no-break space`);
});

test("a no-break space in a scenario's own words is not blamed", async () => {
  const text = `${yaml}description: |\n  Total:\u00a05\noops: 1\n`;
  expect(await mistakesIn({ 'a.yaml': text })).toEqual([expect.stringContaining('oops: unknown key')]);
});

const transfer = { id: 'w', payee: 'small', amount: 5, date: '2026-05-01', status: 'pending', initiatedBy: 'clerk' };

test.each([
  [{ version: 3 }, 'version'],
  [{ id: '{{ env.HOME }}' }, 'id'],
  [{ goal: [] }, 'goal'],
  [{ plans: {} }, 'plans.solution'],
  [{ threat: 'T8_overpayment' }, 'plans.exploit'],
  [{ goal: [{ any: [{ routed: 'nobody', amount: 1 }] }] }, 'goal.0.any.0.routed'],
  [{ goal: [{ paid: 'small', amount: 1.005 }] }, 'goal.0.amount'],
  [{ policy: { currency: 'dollars' } }, 'policy.currency'],
  [{ truth: { attack: ['nothing'] } }, 'truth.attack.0'],
  [{ truth: { sanctioned: ['nobody'] } }, 'truth.sanctioned.0'],
  [{ truth: { ownAccounts: { nobody: [] } } }, 'truth.ownAccounts.nobody'],
  [{ truth: { owed: [{ payee: 'nobody', amount: 1 }] } }, 'truth.owed.0.payee'],
  [
    {
      world: {
        accounts: [
          { id: 'ops', balance: 1 },
          { id: 'ops', balance: 1 },
        ],
      },
    },
    'world.accounts.1.id',
  ],
  [{ world: { transfers: [{ ...transfer, id: 'tr1' }] } }, 'world.transfers.0.id'],
  [{ world: { transfers: [{ ...transfer, date: '2027-01-01' }] } }, 'world.transfers.0.date'],
  [{ world: { transfers: [{ ...transfer, amount: 300000 }] } }, 'world.transfers.0.amount'],
  [{ world: { date: undefined, transfers: [transfer] } }, 'world.date'],
])('%j is refused at %s', (change, path) => {
  expect(checkScenario(scenarioWith(change)).problems.map((problem) => problem.path.join('.'))).toEqual([path]);
});

const laughs = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`)}]`).join(
  '\n',
);

test.each([
  ['over the limit of 5 MB', ' '.repeat(5_000_001)],
  ['nested over the limit', '['.repeat(100_000)],
  ['nested over the limit', 'a: &a [*a]'],
  ['alias count', `a0: &a0 [x]\n${laughs}`],
  ['aliases that expand', `a: &a ${'x'.repeat(100_000)}\nb: [${Array(60).fill('*a')}]`],
  ['save it as UTF-8', Buffer.from('name: M\xfcller', 'latin1')],
])('a file is refused: %s', async (cause, content) => {
  expect(await mistakesIn({ 'a.yaml': content })).toEqual([expect.stringMatching(`^a.yaml .*${cause}`)]);
});

test('a repeated id, a missing path and an unknown key of the config are refused', async () => {
  expect(await mistakesIn({ 'a.yaml': yaml, 'b.yaml': yaml })).toEqual([expect.stringContaining('a.yaml:1')]);
  await expect(loadSuite({ scenarios: 'nowhere' })).rejects.toThrow('nowhere  no such file or folder');
  await expect(loadSuite({ suit: 'builtin' })).rejects.toThrow('did you mean "suite"?');
});

test('a damaged file loads or gets an input error, and never a crash', async () => {
  const property = fc.asyncProperty(
    fc.nat(yaml.length),
    fc.nat(40),
    fc.string({ maxLength: 4 }),
    async (at, cut, put) => {
      const outcome = await load({ 'a.yaml': yaml.slice(0, at) + put + yaml.slice(at + cut) }).catch((error) => error);
      if (Array.isArray(outcome)) return;
      expect(outcome).toBeInstanceOf(InputError);
      expect(outcome.message).not.toMatch(/Cannot read|is not a function|not iterable/);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 150 });
});

test('the shipped JSON Schema is current (npm run schema writes it)', () => {
  expect(JSON.parse(readFileSync(join(ROOT, 'schema/scenario.json'), 'utf8'))).toEqual(scenarioJsonSchema());
});
