import { defineConfig } from 'vitest/config';
import { SHARED } from '../../vitest.config.js';

// Run by scripts/python-test.sh. The files are not named *.test.ts, because `npm test` needs no Python.
export default defineConfig({
  test: { ...SHARED, include: ['test/python/*.check.ts'], testTimeout: 600_000 },
});
