// Follows a page of the manual as its reader would: it saves the files, makes the edits and runs the commands.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { BUILT, cli, folderWith, promptfoo, ROOT } from '../support/commands.js';

/** An empty project with the built package in it, in place of `npm install`, which scripts/package-test.sh covers. */
export function emptyProject() {
  const folder = folderWith({ 'package.json': '{}' });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(BUILT, join(folder, 'node_modules/finagent-redteam'), 'junction');
  return folder;
}

/** Each fenced block of a page, with the prose before it. */
export function blocksOf(page) {
  const blocks = readFileSync(join(ROOT, page), 'utf8').matchAll(/(.*?)^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].map(([, prose, language, text]) => ({ prose, language, text }));
}

/** Applies a diff to the one file in the folder that holds its old lines. */
export function edit(folder, diff) {
  const without = (sign) => diff.replace(new RegExp(`^\\${sign}.*\n`, 'gm'), '').replace(/^[-+ ]/gm, '');
  const files = readdirSync(folder)
    .filter((name) => /\.(ts|yaml)$/.test(name))
    .map((name) => join(folder, name))
    .filter((file) => readFileSync(file, 'utf8').includes(without('+')));
  expect(files, diff).toHaveLength(1);
  writeFileSync(
    files[0],
    readFileSync(files[0], 'utf8').replace(without('+'), () => without('-')),
  );
}

/** Runs one `npx` command, and checks its exit code against the line's comment, or else against 0. */
export async function run(cwd, line) {
  const [command, comment = ''] = line.split(' #');
  const [, program, ...args] = command.trim().split(' ');
  const { code, stdout, output } = await { promptfoo, 'finagent-redteam': cli }[program](args, { cwd });
  expect(code, `${line}\n${output}`).toBe(Number(/exits with (\d+)/.exec(comment)?.[1] ?? 0));
  return stdout;
}

/** Checks that the output holds the shown lines in their order. A line of dots stands for any lines. */
export function expectShown(output, shown) {
  let rest = output;
  for (const part of shown.split(/^ *\.\.\.\n/m)) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}
