/**
 * Claude caches a prompt only where the request asks for it. The marks go on content blocks, which every route takes:
 * Bedrock refuses the shorter top-level `cache_control`.
 */

import type { ModelConfig } from './config.js';
import { type Json, objectsIn } from './json.js';

export const CACHE_MARK = { type: 'ephemeral' };

/** For `ModelApi.optionalFields`. Bedrock's older models refuse "prompt caching" without naming the field. */
export const CACHE_REFUSAL = { cache_control: /\bcache_control\b|prompt caching/i };

export function isClaude({ name }: Pick<ModelConfig, 'name'>): boolean {
  return /claude/i.test(name);
}

/** A `cache_control` in `passthrough`, null included, takes the place of our marks. */
export function mayMarkCache({ passthrough = {} }: ModelConfig, refused?: ReadonlySet<string>): boolean {
  return !('cache_control' in passthrough) && !refused?.has('cache_control');
}

/** A message's content as blocks, with the last one marked. */
export function markedContent(content: unknown): Json[] {
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : objectsIn(content);
  return blocks.map((block, at) => (at === blocks.length - 1 ? { ...block, cache_control: CACHE_MARK } : block));
}

/**
 * Marks the end of this request and the end of the one before it. The server looks for a cached prefix only 20 blocks
 * back from a mark, so without the second mark a turn with many parallel calls would miss the cache.
 */
export function markedHistory(history: readonly Json[]): Json[] {
  const ends = history.filter(
    ({ role, content }, at) =>
      role !== 'assistant' && content && (history[at + 1]?.role ?? 'assistant') === 'assistant',
  );
  const marked = ends.slice(-2);
  return history.map((item) => (marked.includes(item) ? { ...item, content: markedContent(item.content) } : item));
}
