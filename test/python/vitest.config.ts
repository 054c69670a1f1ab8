import { defineConfig } from 'vitest/config';
import { WITH_BUILD } from '../../vitest.config.js';

// Run by scripts/python-test.sh. The files are not named *.test.ts, because `npm test` needs no Python.
export default defineConfig({
  test: { ...WITH_BUILD, include: ['test/python/*.check.ts'], testTimeout: 600_000 },
});
