import { expect, test } from 'vitest';
import { node, ROOT } from '../support/commands.js';

test.each([
  ["the crash of promptfoo's logger keeps the exit code", 'DerivedLogger', 100],
  ['any other crash is still a crash', 'Other', 1],
])('%s', async (_, thrower, code) => {
  const script = `
    import { surviveLoggerCrash } from './src/promptfoo/host/logger-crash.ts';
    surviveLoggerCrash();
    process.exitCode = 100;
    class ${thrower} { ondata() { throw new Error('write after end'); } }
    setTimeout(() => new ${thrower}().ondata());`;
  expect((await node(['--import', 'tsx', '--input-type=module', '-e', script], { cwd: ROOT })).code).toBe(code);
});
