import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import { oneLine } from '../../input/plain-text.js';
import { type Environment, withoutSecrets } from '../../input/secrets.js';
import { Fault } from './fault.js';

const TIMEOUT_MS = 60_000;

/** Runs `apiKeyCommand`, without a shell, and gives what it printed. */
export async function keyFrom(
  [program = '', ...args]: readonly string[],
  folder: string | undefined,
  env: Environment,
): Promise<string> {
  const child = spawn(program, args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'], timeout: TIMEOUT_MS });
  const [[code, signal], key, problem] = await Promise.all([
    once(child, 'close'),
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
  ]).catch((error: Error) => {
    throw new Fault('bad_key', `apiKeyCommand could not be started: ${error.message}`);
  });
  if (code === 0) return key.trim();
  const said = oneLine(withoutSecrets(problem, env), 400);
  throw new Fault('bad_key', `apiKeyCommand ended with ${signal ?? `exit code ${code}`}: ${said}`);
}
