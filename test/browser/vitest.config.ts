import { defineConfig } from 'vitest/config';
import { WITH_BUILD } from '../../vitest.config.js';

// Named *.browser.ts, so that `npm test` leaves them out: they need Chromium.
export default defineConfig({
  test: { ...WITH_BUILD, include: ['test/browser/*.browser.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
