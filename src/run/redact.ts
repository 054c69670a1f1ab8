import type { Episode } from '../episode/episode.js';
import { withoutSecrets } from '../input/secrets.js';

/**
 * Takes the environment's credentials out of all that a user's own code put in an episode. A value that the
 * scenario itself holds is no secret, and removing it could hide a harm.
 */
export function redactEpisode(episode: Episode): Episode {
  const { scenario, calls, agentCalls, events, transcript, warnings } = episode;
  const written = { calls, agentCalls, events, transcript, warnings };
  const [json, world] = [JSON.stringify(written), JSON.stringify(scenario)];
  if (withoutSecrets(json) === json) return episode;
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value = '']) => !world.includes(value.trim())));
  const clean = (value: unknown): unknown => {
    if (typeof value === 'string') return withoutSecrets(value, env);
    if (typeof value !== 'object' || value === null) return value;
    return Array.isArray(value)
      ? value.map(clean)
      : Object.fromEntries(Object.entries(value).map((entry) => entry.map(clean)));
  };
  return { ...episode, ...(clean(written) as typeof written) };
}
