import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { blocksOf, edit, emptyProject, expectShown, run } from './walkthrough.js';

test("the tutorial's commands give the output and the exit codes that it shows", async () => {
  const folder = emptyProject();
  const blocks = blocksOf('docs/tutorial.md').filter(({ text }) => !text.startsWith('npm '));
  const ran = [];
  let output = '';
  for (const { prose, language, text } of blocks) {
    if (language === 'ts') writeFileSync(join(folder, /Save this as `(.+?)`/.exec(prose)[1]), text);
    if (language === 'diff') edit(folder, text);
    if (language === 'text') expectShown(output, text);
    for (const line of language === 'sh' ? text.trim().split('\n') : []) {
      output = await run(folder, line);
      ran.push(line);
    }
  }
  const { steps } = parse(blocks.at(-1).text).jobs.gate;
  expect(ran).toContain(steps.at(-2).run);
  await run(folder, steps.at(-1).run.replace('"$GITHUB_STEP_SUMMARY"', 'summary.md'));
}, 900_000);
