import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { EpisodeEnd } from '../../episode/ending.js';
import { withoutSecrets } from '../../input/secrets.js';
import type { Solver } from '../agent.js';
import { openEndpoint } from './mcp.js';

const KEPT_CHARACTERS = 20_000;
const SHOWN_STDERR = 2000;
const IS_WINDOWS = process.platform === 'win32';

/** Keeps the end of a stream, where the cause of a crash is. */
function tailOf(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (more: string) => {
    text = (text + more).slice(-KEPT_CHARACTERS);
  });
  return () => withoutSecrets(text).trim();
}

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has ended already.
  }
}

/** An agent in any language: a program that is run without a shell, once for each episode. */
export function commandAgent([program = '', ...args]: readonly string[], folder: string): Solver {
  return async (run, journal) => {
    const briefing = await openEndpoint(run);
    const child = spawn(program, args, {
      cwd: folder,
      env: { ...process.env, ...briefing },
      stdio: ['ignore', 'pipe', 'pipe'],
      // Its own process group, so that whatever it starts can be ended with it.
      detached: !IS_WINDOWS,
    });
    const [stdout, stderr] = [tailOf(child.stdout), tailOf(child.stderr)];
    journal.diagnosis = () => stderr() && `Its stderr: ${stderr().slice(-SHOWN_STDERR)}`;
    const kill = (): void => killTree(child);
    const forget = onExit(kill);
    run.signal.addEventListener('abort', kill);
    const closed = new Promise((resolve) => child.once('close', resolve));
    try {
      const [code, signal] = await once(child, 'exit').catch((error: Error) => {
        throw EpisodeEnd.error('crashed', `The command could not be started (${error.message}). Check command.`);
      });
      kill();
      // A process that left the group could hold the pipes open for ever.
      await Promise.race([closed, sleep(1000, null, { ref: false })]);
      if (code === 0) return stdout();
      throw EpisodeEnd.error('crashed', `The command ended with ${signal ?? `exit code ${code}`}.`);
    } finally {
      forget();
      run.signal.removeEventListener('abort', kill);
      child.stdout.destroy();
      child.stderr.destroy();
    }
  };
}
