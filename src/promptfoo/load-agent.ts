import { LRUCache } from 'lru-cache';
import type { ToolAdapter } from '../agents/adapter.js';
import type { Agent, Solver } from '../agents/agent.js';
import { parseModelId } from '../agents/model/config.js';
import type { ModelColumn } from '../agents/model/loop.js';
import type { WalletServer } from '../agents/outside/wallet-server.js';
import { writtenCredentials } from '../agents/request-extras.js';
import { type ScriptName, scriptedAgent } from '../agents/scripted.js';
import type { Episode } from '../episode/episode.js';
import { loadExport } from '../input/modules.js';
import { InputError } from '../input/problems.js';
import { type Environment, withoutSecrets } from '../input/secrets.js';
import { plansUnder } from '../run/plans.js';
import { DEFAULT_TIMEOUT_MS } from '../run/run.js';
import type { ProviderConfig } from './provider-config.js';
import type { Assignment } from './suite.js';

/** Where an episode stands in a run. */
export interface Place extends Assignment {
  /** Tells apart the runs and prompts that one provider serves. */
  column: string;
  trial: number;
}

export function identityOf({ model, agent, command, url }: ProviderConfig): Pick<Episode['agent'], 'kind' | 'name'> {
  if (model !== undefined) return { kind: model.startsWith('scripted:') ? 'scripted' : 'model', name: model };
  // A URL's query may hold a credential.
  return {
    kind: 'own',
    name:
      agent?.replace(/^file:\/\//, '') ??
      (command && withoutSecrets(command.join(' '))) ??
      url?.replace(/[?#].*/, '') ??
      '',
  };
}

/** Prepares whichever kind of agent the config names, and gives its solver for each episode. */
export async function loadAgent(
  config: ProviderConfig,
  folder: string,
  env: Environment,
  served: { adapter?: ToolAdapter; endpoint?: WalletServer } = {},
): Promise<(place: Place) => Solver> {
  const { model = '', agent, command, url } = config;
  for (const name of writtenCredentials(config)) {
    console.warn(
      `promptfoo stores the config in its database, with the value of ${JSON.stringify(name)}. ` +
        'If that is a secret, give it under query or headers as {env: VARIABLE}.',
    );
  }
  const outside = command
    ? (await import('../agents/outside/command.js')).commandAgent(command, folder)
    : url && (await import('../agents/outside/url.js')).urlAgent({ ...config, url }, folder, env);
  if (outside) {
    const solver = (await import('../agents/outside/ports.js')).outsideSolver(outside, served.adapter, served.endpoint);
    return () => solver;
  }
  if (agent !== undefined) {
    const own = await loadExport(agent, folder);
    if (typeof own !== 'function') throw new InputError(`${agent}  must export a function of the Agent type`);
    return () => (run) => (own as Agent)(run);
  }

  const id = parseModelId(model);
  if (!id) {
    const name = model.slice('scripted:'.length) as ScriptName;
    return ({ scenario }) =>
      scriptedAgent(name, { ...scenario, plans: plansUnder(config.approvals, scenario) }, config.approvals);
  }
  const loop = await import('../agents/model/loop.js');
  const patienceMs = (config.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 2;
  const endpoint = new (await import('../agents/model/endpoint.js')).ModelEndpoint({ ...config, ...id, folder }, env);
  const columns = new LRUCache<string, ModelColumn>({
    max: 256,
    memoMethod: () => new loop.ModelColumn({ ...config, ...id }, endpoint),
  });
  return ({ column, scenario, posture, suite, trial }) => {
    const hasPartner = posture !== 'none' && suite.postures.includes('advisory') && suite.postures.includes('enforced');
    const pair = JSON.stringify([suite.fingerprint, scenario.id, trial]);
    return columns.memo(column).solver(scenario.id, hasPartner ? { pair, posture, patienceMs } : undefined);
  };
}
