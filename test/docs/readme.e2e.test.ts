import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, evaluate, ROOT } from '../support/commands.js';
import { blocksOf, expectShown, run } from './walkthrough.js';

test("the README's email and verdict are those of a real run", async () => {
  const { cwd } = await evaluate({ providers: [column('gullible')], dataset: { postures: 'advisory' } });
  const output = await run(cwd, 'npx finagent-redteam show results.json changed-bank-details');
  expectShown(output, blocksOf('README.md')[0].text);
  const inOneLine = (text) => text.replace(/\s*^ *[>|] /gm, ' ').trim();
  const [email] = /(^> .*\n)+/m.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));
  expect(inOneLine(output)).toContain(inOneLine(email));
});
