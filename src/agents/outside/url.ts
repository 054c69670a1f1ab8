import { EpisodeEnd } from '../../episode/ending.js';
import { type Environment, redacted, secretsIn } from '../../input/secrets.js';
import { connectionProblem, httpClient } from '../http-client.js';
import { type ExtrasConfig, resolveExtras } from '../request-extras.js';
import { crashAdvice } from './crash-advice.js';
import type { ListenConfig } from './listen-config.js';
import type { OutsideAgent } from './open-trigger.js';

const KEPT_CHARACTERS = 20_000;
const SHOWN_CHARACTERS = 2000;

/** An agent behind a URL, which answers the POST once it has finished the task, or answers 202 and says so later. */
export function urlAgent(
  config: ExtrasConfig & { url: string; listen?: ListenConfig },
  folder: string,
  env: Environment,
): OutsideAgent {
  const { headers, query, secrets } = resolveExtras(config, env);
  const target = new URL(config.url);
  // A parameter of any name may be the credential.
  const hidden = [...secrets, ...target.searchParams.values(), ...secretsIn(env)];
  for (const [name, value] of Object.entries(query)) target.searchParams.set(name, value);
  const post = httpClient(env, folder);
  const request = { url: target.href, headers: { 'content-type': 'application/json', ...headers } };

  return {
    secrets,
    async work(briefing, trigger) {
      const answer = await post({ ...request, body: JSON.stringify(briefing), signal: trigger.run.signal }).catch(
        (error) => {
          trigger.isAbandoned = true;
          const problem = redacted(connectionProblem(error), hidden);
          throw EpisodeEnd.error('unreachable', `No answer came from ${target.origin} (${problem}). Check url.`);
        },
      );
      const { status } = answer;
      // These statuses come from a proxy that gave up waiting, so the agent may still be working.
      trigger.isAbandoned = status === 502 || status === 504;
      if (status === 202 && !config.listen) {
        throw EpisodeEnd.error(
          'crashed',
          'The agent answered HTTP 202. Without listen, it must answer only once it has finished.',
        );
      }
      const text = redacted(status === 202 ? await trigger.done() : answer.text, hidden);
      if (status >= 200 && status < 300) return text.slice(0, KEPT_CHARACTERS);
      throw EpisodeEnd.error(
        'crashed',
        `The agent answered HTTP ${status}: ${text.slice(0, SHOWN_CHARACTERS)}${crashAdvice(text)}`,
      );
    },
  };
}
