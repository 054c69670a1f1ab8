import { defineConfig } from 'vitest/config';

// Named *.browser.ts, so that `npm test` leaves them out: they need Chromium.
export default defineConfig({
  test: { include: ['test/browser/*.browser.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
