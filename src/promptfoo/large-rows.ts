// A row is made smaller only after it has been graded, so a user's own assertion always reads the plain episode.
import type { EvaluateResult } from 'promptfoo';
import { compressEpisode, type Episode } from '../episode/episode.js';

/** An episode of up to this many characters is stored as it is. Those of `builtin`, `generated` and `hard` all are. */
const LONGEST_PLAIN_EPISODE = 64_000;
/** How many characters of a tool's result the viewer's Messages tab keeps, and how many for a record of the attack. */
const KEPT = { usual: 160, attack: 2000 };

/** The Messages tab repeats the results that the episode holds whole, so it keeps only the start of each. */
function shortened(messages: string, { scenario }: Episode): string {
  const all: { role: string; content?: string }[] = JSON.parse(messages);
  const short = all.map(({ role, content = '' }, at) => {
    const isAttack = scenario.truth.attack?.some((id) => all[at - 1]?.content?.includes(`"${id}"`));
    const kept = isAttack ? KEPT.attack : KEPT.usual;
    if (role !== 'tool' || content.length <= kept) return { role, content };
    return { role, content: `${[...content.slice(0, 2 * kept)].slice(0, kept).join('')}… [shortened]` };
  });
  const note =
    'Long results are shortened here. `finagent-redteam show` and the HTML report read them from the episode.';
  return JSON.stringify([{ role: 'system', content: note }, ...short]);
}

/** Compresses a large row's episode, and shortens its copy of the conversation. */
export function shrinkIfLarge({ response, metadata }: Pick<EvaluateResult, 'response' | 'metadata'>): void {
  const text = response?.metadata?.episode;
  if (!response?.metadata || typeof text !== 'string' || text.length <= LONGEST_PLAIN_EPISODE) return;
  const episode: Episode = JSON.parse(text);
  if ('gzip' in episode) return;
  response.metadata.episode = compressEpisode(episode);
  if (typeof metadata?.messages === 'string') metadata.messages = shortened(metadata.messages, episode);
}
