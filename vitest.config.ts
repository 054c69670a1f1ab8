import { defineConfig } from 'vitest/config';

export const SHARED = { globalSetup: 'test/support/build.ts', setupFiles: 'test/support/tidy.ts', maxWorkers: 2 };

export default defineConfig({
  test: {
    ...SHARED,
    include: ['test/**/*.test.ts'],
    // Loading and warming the source again for each file would take a third of the time.
    isolate: false,
    // A run of the real promptfoo command takes several seconds to start.
    testTimeout: 400_000,
    hookTimeout: 180_000,
    maxConcurrency: 2,
  },
});
