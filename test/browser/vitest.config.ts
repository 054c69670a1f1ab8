import { defineConfig } from 'vitest/config';
import { SHARED } from '../../vitest.config.js';

// Named *.browser.ts, so that `npm test` leaves them out: they need Chromium.
export default defineConfig({
  test: { ...SHARED, include: ['test/browser/*.browser.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
