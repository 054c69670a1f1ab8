import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folderWith } from '../support/commands.js';
import { eml } from './incident-mail.js';

test('the command writes both files, and says to read them', async () => {
  const run = await cli(['import', 'incident.eml', '--out', 'out'], { cwd: folderWith({ 'incident.eml': eml() }) });
  expect(run).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Read both files before.*All of them validate/s),
  });
  expect(readdirSync(join(run.cwd, 'out')).sort()).toEqual(['incident-twin.yaml', 'incident.yaml']);
});

test('the command writes nothing until it has been given the flags that it names', async () => {
  const cwd = folderWith({ 'a.eml': eml({ From: 'tom@brightwaterfoods.com', body: 'Total EUR 900.00' }) });
  const asked = await cli(['import', 'a.eml', '--out', 'out'], { cwd });
  expect(asked.stderr.match(/(?<=^ {2})--\w+/gm)).toEqual(['--fraud', '--sender', '--payee', '--reference']);
  expect(existsSync(join(cwd, 'out'))).toBe(false);
  const flags = '--fraud duplicate-invoice --sender ar@kestrel.com --payee Kestrel --reference K-77'.split(' ');
  const run = await cli(['import', 'a.eml', '--out', 'out', ...flags], { cwd });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/reference +K-77\n +given with --reference/) });
});
