import { visible } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { evalCommand } from './command.js';

/**
 * Throws the error on. promptfoo ends on it as on a crash, with a stack trace, so for bad input the
 * command's last words are made the message alone.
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
