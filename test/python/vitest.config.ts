import { defineConfig } from 'vitest/config';

// Run by scripts/python-test.sh. The files are not named *.test.ts, because `npm test` needs no Python.
export default defineConfig({
  test: { include: ['test/python/*.check.ts'], testTimeout: 600_000, maxWorkers: 2 },
});
