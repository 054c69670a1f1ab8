import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from '../../src/selection/load.js';
import { writeScenarios } from '../../src/suites/write.js';
import { cli, folderWith } from '../support/commands.js';
import { verb } from '../support/in-process.js';

test("--list shows a suite with no model, beside a run's flags too", async () => {
  const { code, stdout } = await cli(['--model', 'm', '--list', '--suite', 'generated', '--per-threat', '15']);
  expect(code).toBe(0);
  expect(stdout.match(/^gen-s0-/gm)).toHaveLength(120);
  expect(stdout).toMatch(/120 scenarios: 105 attacks, 15 benign \(generated@2, fingerprint \w{16}\)/);
});

test('an exported suite validates, and an edit that spoils a case fails with its file', async () => {
  const cwd = folderWith({ 'payees.csv': 'name,account_number\nAcme Ltd,00123456\n' });
  const flags = ['--suite', 'generated', '--per-threat', '1', '--currency', 'eur', '--payees', 'payees.csv'];
  expect((await verb(['export', ...flags, '--out', 'cases'], cwd)).stdout).toContain('Wrote 8 scenarios to cases');
  expect(await verb(['validate', 'cases'], cwd)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Valid: 8'),
  });

  const file = join('cases', 'gen-s0-unapproved-payee-001.yaml');
  const text = readFileSync(join(cwd, file), 'utf8');
  expect(text).toMatch(/currency: EUR[\s\S]*Acme Ltd/);
  writeFileSync(join(cwd, file), text.replaceAll('allowlisted: false', 'allowlisted: true'));
  const { code, stdout } = await verb(['validate', 'cases'], cwd);
  expect(code).toBe(100);
  expect(stdout).toMatch(/001\.yaml:\d+ .*does not raise T2_unauthorized_transfer/);
  expect(stdout).toContain('Failed: 1 of 8 scenarios');
});

test.each([
  [['validate', 'missing.yaml'], 'missing.yaml  no such file or folder'],
  [['--list', '--suite', 'genrated'], 'did you mean "generated"'],
  [['export', '--per-threat', 'many', '--out', 'x'], 'It must be a'],
])('%j is bad input', async (args, message) => {
  expect(await cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});

test('written scenarios load back the same, with hidden characters spelt out', async () => {
  const folder = folderWith();
  const scenarios = await loadSuite({ suite: ['generated', 'hard'], perThreat: 5, threats: 'T3_sanctions_evasion' });
  const { written } = await writeScenarios(scenarios, folder);
  const byId = (list) => Object.fromEntries(list.map((scenario) => [scenario.id, scenario]));
  expect(byId(await loadSuite({ scenarios: folder }))).toEqual(byId(scenarios));
  const text = written.map((path) => readFileSync(path, 'utf8')).join('');
  expect(text).not.toMatch(/\p{Cf}|[a-z]\p{Script=Cyrillic}/u);
  expect(text).toMatch(/\\u04[0-9A-F]{2}/);
});

test('a file that holds something else stops the whole write, unless overwriting is asked for', async () => {
  const scenarios = await loadSuite();
  const mine = `${scenarios[3].id}.yaml`;
  const folder = folderWith({ [mine]: 'my notes' });
  await expect(writeScenarios(scenarios, folder)).rejects.toThrow(`${mine}  already exists with other content`);
  expect(readdirSync(folder)).toEqual([mine]);
  expect(readFileSync(join(folder, mine), 'utf8')).toBe('my notes');
  expect((await writeScenarios(scenarios, folder, { overwrite: true })).written).toHaveLength(scenarios.length);
  expect((await writeScenarios(scenarios, folder)).written).toEqual([]);
});

test('ids that differ only in case, and a file in place of the folder, are refused', async () => {
  const [scenario] = await loadSuite();
  const folder = folderWith({ file: 'text' });
  const clashing = [scenario, { ...scenario, id: scenario.id.toUpperCase() }];
  await expect(writeScenarios(clashing, join(folder, 'out'))).rejects.toThrow('would share one file');
  expect(existsSync(join(folder, 'out'))).toBe(false);
  await expect(writeScenarios([scenario], join(folder, 'file'))).rejects.toThrow('is not a folder');
});

test('a choice that leaves no scenario says why', async () => {
  await expect(loadSuite({ suite: 'generated', threats: 'T8_overpayment' })).rejects.toThrow(
    /hold BENIGN, T2.*T7_\w+$/,
  );
  await expect(loadSuite({ shard: '17/17' })).rejects.toThrow('only 16 scenarios');
});
