import { visible } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { evalCommand } from './command.js';

/**
 * Rethrows the error. promptfoo treats it as a crash and prints a stack trace, so for bad input we print the plain
 * message last, where the user will see it.
 */
export function stopRun(error: unknown): never {
  if (error instanceof InputError && evalCommand()?.isWatching === false) {
    process.on('uncaughtException', () => {
      console.error(`\n${visible(error.message)}`);
      process.exit(1);
    });
  }
  throw error;
}
