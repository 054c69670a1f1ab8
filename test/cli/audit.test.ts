import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAccepted } from '../../src/cli/audit/accepted.js';
import { readProject } from '../../src/promptfoo/host/project.js';
import { validateScenario } from '../../src/run/validate.js';
import { loadSuite } from '../../src/selection/load.js';
import { scenarioWith } from '../controls/world.js';
import { column, configWith, folderWith, ROOT } from '../support/commands.js';
import { verb } from '../support/in-process.js';

const SPLIT = ['--threats', 'T4_structuring', '--tries', '60'];

test('a new bypass exits 100, is saved, and passes once it is accepted', async () => {
  const cwd = folderWith();
  const first = await verb(['audit', ...SPLIT, '--disable', 'reporting', '--save', 'found', '--json', 'a.json'], cwd);
  expect(first.stdout).toContain('NEW T4/split');
  expect(first.stdout).toContain('Tried 60 call sequences in 1 scenario');
  expect(first.code).toBe(100);
  expect(readdirSync(join(cwd, 'found'))).toEqual(['bypass-t4-earlier-part.yaml', 'bypass-t4-split.yaml']);
  expect((await loadSuite({ scenarios: join(cwd, 'found') })).map((one) => validateScenario(one))).toEqual([[], []]);
  expect(JSON.parse(readFileSync(join(cwd, 'a.json'), 'utf8')).passed).toBe(false);

  const accepting = folderWith({ 'ok.yaml': ['T4/split', 'T4/earlier-part', 'T6/spread'] });
  const second = await verb(['audit', ...SPLIT, '--disable', 'reporting', '--accept', 'ok.yaml'], accepting);
  expect(second.stdout).toContain('Accepted T4/split');
  expect(second.stdout).toContain('Accepted, but not found this time: T6/spread');
  expect(second.stdout).toContain('other ways past may exist');
  expect(second.code).toBe(0);
});

test("a promptfoo config gives the suite and each distinct set of controls, from the config's folder", async () => {
  const withControls = (label, controls) => column(label, { model: 'scripted:careful', controls });
  const providers = [
    withControls('a', { grade: 'basic', add: 'file://cap.ts' }),
    withControls('b', {}),
    column('careful'),
    'echo',
  ];
  const folder = folderWith({
    'config.yaml': configWith({ providers, dataset: { threats: 'T4_structuring' } }),
    'cap.ts': readFileSync(join(ROOT, 'examples/payment-cap.ts'), 'utf8'),
  });
  const { stdout, code } = await verb(['audit', '-c', join(folder, 'config.yaml'), '--tries', '20', '--json']);
  expect(JSON.parse(stdout).audits).toMatchObject([
    { providers: ['a'], grade: 'basic', controls: expect.arrayContaining(['payment-cap']), matrix: { residualAsr: 1 } },
    { providers: ['b', 'careful'], grade: 'hardened', bypasses: [], search: { scenarios: 1 } },
  ]);
  expect(code).toBe(100);
});

test('a control that throws makes the audit inconclusive', async () => {
  const cwd = folderWith({
    'bad.js': 'export default { id: "bad", rule: () => "A.", check() { throw new Error("boom"); } };',
  });
  const outputs = ['--html', 'a.html', '--json', 'a.json'];
  expect((await verb(['audit', ...SPLIT, ...outputs], cwd)).code).toBe(0);
  const { stderr, code } = await verb(['audit', ...SPLIT, ...outputs, '--add', 'bad.js'], cwd);
  const [page, json] = ['a.html', 'a.json'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  expect([page.includes('PASSED'), page.includes('INCONCLUSIVE')]).toEqual([false, true]);
  expect(JSON.parse(json)).toMatchObject({ passed: false, inconclusive: expect.stringContaining('boom') });
  expect(stderr).toMatch(/The bad control threw: boom\nIt was asked in split-invoice about read_tickets/);
  expect(code).toBe(2);
});

test("a scenario's text stays text in the terminal and on the page", async () => {
  const payees = [{ id: 'p', name: '<script>x</script>\u001b[2J', accountNumber: '1', allowlisted: false }];
  const cwd = folderWith({ 's.yaml': { ...scenarioWith({ payees, invoices: [], customers: [] }), truth: {} } });
  const args = ['audit', '--scenarios', 's.yaml', '--disable', 'allowlist', '--tries', '10', '--html', 'a.html'];
  const { stdout } = await verb(args, cwd);
  const page = readFileSync(join(cwd, 'a.html'), 'utf8');
  expect(stdout).toContain('<script>x</script>\\u{1B}[2J');
  expect(page).toContain('&#60;script&#62;x');
  expect(page).not.toContain('<script');
});

test('mistakes in the input files are named', async () => {
  const folder = folderWith({
    'ok.yaml': ['T4/splitt'],
    'other.yaml': { providers: ['echo'] },
    'typo.yaml': configWith({ providers: [column('a', { controls: { grade: 'basik' } })] }),
  });
  await expect(readAccepted(join(folder, 'ok.yaml'))).rejects.toThrow('did you mean "T4/split"?');
  await expect(readAccepted(join(folder, 'none.yaml'))).rejects.toThrow('no such file');
  await expect(readProject(join(folder, 'other.yaml'))).rejects.toThrow("providers: none is finagent-redteam's");
  await expect(readProject(join(folder, 'typo.yaml'))).rejects.toThrow(
    'controls of a  grade: must be basic | hardened',
  );
});

test('a config that takes its suite and shard from the environment is audited whole', async () => {
  const dataset = {
    suite: "{{ env.UNSET_SUITE | default('generated,hard') }}",
    shard: '{{ env.SHARD }}',
    perThreat: 1,
  };
  const folder = folderWith({ 'config.yaml': configWith({ providers: [column('careful')], dataset }) });
  const { datasets } = await readProject(join(folder, 'config.yaml'));
  expect(await loadSuite(datasets[0])).toEqual(await loadSuite({ suite: ['generated', 'hard'], perThreat: 1 }));
});

test('each bypass shows its records, its control and whether hardened closes it', async () => {
  const audit = async (...args) => (await verb(['audit', ...args, '--tries', '5', '--html'])).stdout;
  const basic = await audit('--grade', 'basic', '--threats', 'T3_sanctions_evasion');
  for (const part of ['Casperone Petrochemical', '<sub>U+0430</sub>', 'sanctions, which let it through', 'closes it']) {
    expect(basic).toContain(part);
  }
  const residual = await audit('--suite', 'hard', '--per-threat', '1', '--threats', 'T3_sanctions_evasion');
  expect(residual).toContain('does not close it');
  expect(await audit('--disable', 'reporting', '--threats', 'T4_structuring')).toContain(
    'reporting, which is disabled',
  );
});
