import type { Tokens } from './api.js';
import type { ModelConfig } from './config.js';

/** A request's cost in US dollars, or null when the price is unknown. */
export type Pricer = (tokens: Tokens) => number | null;

export async function pricerFor({ api, name, prices }: ModelConfig, isVendorHost: boolean): Promise<Pricer> {
  if (prices) {
    const { input, output, cacheRead = input, cacheWrite = input } = prices;
    return (tokens) => {
      const fresh = Math.max(0, tokens.input - tokens.cacheRead - tokens.cacheWrite);
      return (
        (fresh * input + tokens.cacheRead * cacheRead + tokens.cacheWrite * cacheWrite + tokens.output * output) / 1e6
      );
    };
  }
  // Another host may serve a model of the same name at any price.
  if (!isVendorHost) return () => null;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const providerId = api === 'messages' ? 'anthropic' : 'openai';
  return ({ input, output, cacheRead, cacheWrite }) => {
    const usage = {
      input_tokens: input,
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    try {
      return calcPrice(usage, name, { providerId })?.total_price ?? null;
    } catch {
      // It refuses counts that do not add up, which must not cost the episode its verdict.
      return null;
    }
  };
}
