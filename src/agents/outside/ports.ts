import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../input/problems.js';
import type { Environment } from '../../input/secrets.js';
import type { ToolAdapter } from '../adapter.js';
import type { Solver } from '../agent.js';
import type { ListenConfig } from './listen-config.js';
import type { OutsideAgent } from './open-trigger.js';
import { type Binding, WalletServer } from './wallet-server.js';

const LOOPBACK = '127.0.0.1';

/** Providers that name the same port share its endpoint, and so its turns. */
const ports = new Map<number, { endpoint: WalletServer; listening: Promise<void> }>();

const mistake = (message: string): InputError => new InputError(`provider config  listen${message}`);

function tokenOf(token: ListenConfig['token'], env: Environment): string | undefined {
  if (typeof token !== 'object') return token;
  const value = env[token.env]?.trim();
  if (!value) throw mistake(`.token: ${token.env} is not set`);
  return value;
}

/** Opens the endpoint of a provider's `listen`, or joins it. The caller releases it. */
export async function listenOn(listen: ListenConfig, env: Environment): Promise<WalletServer> {
  const { port, host = LOOPBACK, exclusive = false, url } = listen;
  const binding: Binding = { port, host, exclusive, url, token: tokenOf(listen.token, env) };
  let shared = ports.get(port);
  if (!shared) {
    const endpoint = new WalletServer(binding, () => ports.delete(port));
    shared = { endpoint, listening: endpoint.listen() };
    ports.set(port, shared);
  }
  if (!isDeepStrictEqual(shared.endpoint.binding, binding)) {
    throw mistake(`: providers that share port ${port} must agree on host, token, url and exclusive`);
  }
  await shared.listening.catch(({ code }: NodeJS.ErrnoException) => {
    ports.delete(port);
    throw code === 'EADDRINUSE'
      ? mistake(`.port: ${port} is taken. Stop what holds it, such as your real backend or another run, or change it.`)
      : mistake(`: cannot listen on port ${port} of ${host} (${code})`);
  });
  shared.endpoint.users++;
  return shared.endpoint;
}

/** Without a `fixed` endpoint, each trigger gets one of its own on a free port. */
export function outsideSolver(agent: OutsideAgent, adapter: ToolAdapter | undefined, fixed?: WalletServer): Solver {
  return async (run, journal) => {
    const endpoint = fixed ?? new WalletServer({ port: 0, host: LOOPBACK });
    if (!fixed) {
      await endpoint.listen();
      if (run.signal.aborted) await endpoint.release();
      run.signal.addEventListener('abort', () => endpoint.release());
    }
    return endpoint.serve(agent, run, journal, adapter ?? run.tools);
  };
}
