import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/**
 * Builds the package once, for the tests that start a process: the source takes seconds longer to start.
 * It is a package of its own, so that the checkout's build is left alone.
 */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'finagent-build-'));
  copyFileSync('package.json', join(folder, 'package.json'));
  for (const shared of ['node_modules', 'datasets', 'examples'])
    symlinkSync(resolve(shared), join(folder, shared), 'junction');
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', join(folder, 'dist')]);
  provide('built', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
