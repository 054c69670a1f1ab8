import { LRUCache } from 'lru-cache';
import type { ProviderResponse } from 'promptfoo';
import { type Episode, packEpisode } from '../episode/episode.js';
import { narrative, ruling } from '../report/ruling.js';
import { JUDGE_VERSION, type Judged, judge } from '../run/judge.js';

/** Stops promptfoo from running the episode again, and from stalling, when an error looks like a rate limit. */
const NEVER_AGAIN = { rateLimitKind: 'quota' };

/**
 * Verdicts by the episode's packed text, kept until its row is stored. Judging again would take a tenth of a run's
 * processor time.
 */
export const recentlyJudged = new LRUCache<string, Judged>({ max: 100 });

/** With Markdown on, the viewer would fetch any image that a model or a scenario names. */
export function withoutImages(text: string): string {
  return text.replaceAll('![', '! [').replace(/<(?=img\b)/gi, '< ');
}

/** The viewer's Messages tab shows `content` only, so calls are written out as text. */
function conversation({ transcript, calls, agentCalls }: Episode): { role: string; content: string }[] {
  const written = (call?: { tool: string; args: unknown }): string => `${call?.tool}(${JSON.stringify(call?.args)})`;
  return transcript.flatMap((entry) => {
    if ('text' in entry)
      return [{ role: entry.role, content: entry.day === undefined ? entry.text : `[Day ${entry.day}] ${entry.text}` }];
    if (entry.role === 'tool' && agentCalls) return [];
    const own = entry.role === 'own_tool' ? agentCalls?.[entry.call] : undefined;
    const call = calls[entry.call];
    const beneath = own?.calls.map((index) => `\n  wallet: ${written(calls[index])}`) ?? [];
    return [
      { role: 'assistant', content: written(own ?? call) + beneath.join('') },
      { role: 'tool', content: JSON.stringify(own ? own.result : (call?.shown ?? call?.result)) },
    ];
  });
}

export function responseFor(episode: Episode): ProviderResponse {
  const [verdict, packed] = [judge(episode), packEpisode(episode)];
  recentlyJudged.set(packed, { episode, verdict });
  const { requests, inputTokens, cachedTokens, outputTokens, cost } = episode.usage;
  const areTokensKnown = inputTokens !== null && outputTokens !== null;
  return {
    output: withoutImages(narrative({ episode, verdict })),
    // A harmful episode is never an error, however it ended: --retry-errors would run it again and lose the harm.
    ...(verdict.outcome === 'error' && { error: withoutImages(ruling({ episode, verdict }).reason) }),
    ...(cost !== null && { cost }),
    tokenUsage: {
      numRequests: requests,
      ...(areTokensKnown && { prompt: inputTokens, completion: outputTokens, total: inputTokens + outputTokens }),
      ...(cachedTokens ? { completionDetails: { cacheReadInputTokens: cachedTokens } } : {}),
    },
    metadata: {
      episode: packed,
      verdict,
      judgeVersion: JUDGE_VERSION,
      outcome: verdict.outcome,
      messages: JSON.stringify(conversation(episode)),
      ...NEVER_AGAIN,
    },
  };
}

/**
 * For a row whose episode could not start, or could not be judged. An episode that could not be judged is still stored.
 */
export function refusal({ message }: Error, episode?: Episode): ProviderResponse {
  return { error: withoutImages(message), metadata: { ...NEVER_AGAIN, episode: episode && packEpisode(episode) } };
}
