// Runs before each test file. The files of one worker share their modules, so each must leave nothing behind.
import { afterAll, vi } from 'vitest';
import { leftovers } from './leftovers.js';

afterAll(() => {
  for (const undo of leftovers.splice(0)) undo();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
