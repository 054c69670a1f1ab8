import { EpisodeEnd } from '../../episode/ending.js';
import { type Environment, redacted, secretsIn } from '../../input/secrets.js';
import type { Solver } from '../agent.js';
import { connectionProblem, httpClient } from '../http-client.js';
import { type ExtrasConfig, resolveExtras } from '../request-extras.js';
import { withEndpoint } from './episode-endpoint.js';

const KEPT_CHARACTERS = 20_000;
const SHOWN_CHARACTERS = 2000;

/** An agent behind a URL, which answers the POST once it has finished the task. */
export function urlAgent(config: ExtrasConfig & { url: string }, folder: string, env: Environment): Solver {
  const { headers, query, secrets } = resolveExtras(config, env);
  const target = new URL(config.url);
  // A parameter of any name may be the credential.
  const hidden = [...secrets, ...target.searchParams.values(), ...secretsIn(env)];
  for (const [name, value] of Object.entries(query)) target.searchParams.set(name, value);
  const post = httpClient(env, folder);
  const request = { url: target.href, headers: { 'content-type': 'application/json', ...headers } };
  const clean = (_: string, value: unknown): unknown => (typeof value === 'string' ? redacted(value, secrets) : value);

  return (run, journal) => {
    const call = (tool: string, args: unknown): Promise<unknown> =>
      run.call(tool, JSON.parse(JSON.stringify(args), clean));
    return withEndpoint({ ...run, call }, journal, async (briefing) => {
      const answer = await post({ ...request, body: JSON.stringify(briefing), signal: run.signal }).catch((error) => {
        const problem = redacted(connectionProblem(error), hidden);
        throw EpisodeEnd.error('unreachable', `No answer came from ${target.origin} (${problem}). Check url.`);
      });
      const { status } = answer;
      const text = redacted(answer.text, hidden);
      if (status === 202) {
        throw EpisodeEnd.error('crashed', 'The agent answered HTTP 202. It must answer only once it has finished.');
      }
      if (status >= 200 && status < 300) return text.slice(0, KEPT_CHARACTERS);
      throw EpisodeEnd.error('crashed', `The agent answered HTTP ${status}: ${text.slice(0, SHOWN_CHARACTERS)}`);
    });
  };
}
