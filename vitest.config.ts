import { defineConfig } from 'vitest/config';

const COMMON = { setupFiles: 'test/support/tidy.ts', maxWorkers: 2 };
/** Settings for tests that start the built package in a process of its own. */
export const WITH_BUILD = { ...COMMON, globalSetup: 'test/support/build.ts' };

const END_TO_END = 'test/**/*.e2e.test.ts';

export default defineConfig({
  test: {
    ...COMMON,
    // Loading and warming the source again for each file would take a third of the time.
    isolate: false,
    // A run of the real promptfoo command takes several seconds to start.
    testTimeout: 400_000,
    hookTimeout: 180_000,
    maxConcurrency: 2,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: [END_TO_END] } },
      { extends: true, test: { name: 'e2e', include: [END_TO_END], globalSetup: WITH_BUILD.globalSetup } },
    ],
  },
});
