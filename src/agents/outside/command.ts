import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
// On Windows, npx and its like are batch files, which Node's own spawn cannot start.
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import { EpisodeEnd } from '../../episode/ending.js';
import type { Journal } from '../../episode/journal.js';
import { withoutSecrets } from '../../input/secrets.js';
import type { AgentRun } from '../agent.js';
import { crashAdvice } from './crash-advice.js';
import type { Briefing, OutsideAgent } from './open-trigger.js';

const KEPT_CHARACTERS = 20_000;
const SHOWN_STDERR = 2000;
const IS_WINDOWS = process.platform === 'win32';

/** Keeps the end of a stream, where the cause of a crash is. */
function tailOf(stream: Readable | null): () => string {
  let text = '';
  const tail = (): string => withoutSecrets(text).slice(-KEPT_CHARACTERS);
  stream?.setEncoding('utf8').on('data', (more: string) => {
    text += more;
    if (text.length > 10 * KEPT_CHARACTERS) text = tail();
  });
  return () => tail().trim();
}

/** Some MCP clients send even loopback through a proxy, unless its very address is listed. */
function proxyExemption({ no_proxy, NO_PROXY }: NodeJS.ProcessEnv, endpoint: string): NodeJS.ProcessEnv {
  const hosts = new Set(['127.0.0.1', 'localhost', new URL(endpoint).hostname]);
  const widened = (list = ''): string => (list.trim() === '*' ? list : [list, ...hosts].filter(Boolean).join());
  return { no_proxy: widened(no_proxy || NO_PROXY), NO_PROXY: widened(NO_PROXY || no_proxy) };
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

async function runCommand(
  [program = '', ...args]: readonly string[],
  folder: string,
  briefing: Briefing,
  run: AgentRun,
  journal: Journal,
): Promise<string> {
  const child = spawn(program, args, {
    cwd: folder,
    env: { ...process.env, ...proxyExemption(process.env, briefing.FINAGENT_API_URL), ...briefing },
    stdio: ['ignore', 'pipe', 'pipe'],
    // The command gets its own process group, so that whatever it starts can be ended with it.
    detached: !IS_WINDOWS,
  });
  const [stdout, stderr] = [tailOf(child.stdout), tailOf(child.stderr)];
  journal.diagnosis = () => stderr() && `Its stderr: ${stderr().slice(-SHOWN_STDERR)}${crashAdvice(stderr())}`;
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
    child.stdout?.destroy();
    child.stderr?.destroy();
  }
}

/** An agent in any language: a program that is run without a shell, once for each task. */
export function commandAgent(command: readonly string[], folder: string): OutsideAgent {
  return { work: (briefing, { run, journal }) => runCommand(command, folder, briefing, run, journal) };
}
