import type { Tokens } from './api.js';
import type { ModelConfig } from './config.js';

/** Gives a request's cost in US dollars, or null when the price is unknown. */
export type Pricer = (tokens: Tokens) => number | null;

/** What Anthropic and OpenAI charge for writing a token to the cache, as a multiple of the input price. */
const CACHE_WRITE_FACTOR = 1.25;

const CLOUD_PROVIDER_IDS = { bedrock: 'aws', vertex: 'google' };

/**
 * Prices a request by the config's `prices`, or else by the server's own bill, or else by the list price of the service
 * at `url`. An unknown host has no list price, because it may serve a model of the same name at any price.
 */
export async function pricerFor({ cloud, name, prices }: ModelConfig, url: string): Promise<Pricer> {
  if (prices) {
    const { input, output, cacheRead = input, cacheWrite = CACHE_WRITE_FACTOR * input } = prices;
    return (tokens) => {
      const fresh = Math.max(0, tokens.input - tokens.cacheRead - tokens.cacheWrite);
      return (
        (fresh * input + tokens.cacheRead * cacheRead + tokens.cacheWrite * cacheWrite + tokens.output * output) / 1e6
      );
    };
  }
  // Every service with a list price is on https, so a local server is spared the time to load the library.
  if (!cloud && !url.startsWith('https:')) return ({ billed }) => billed ?? null;
  const { calcPrice } = await import('@pydantic/genai-prices');
  // OpenAI's regional hosts, such as eu.api.openai.com, are unknown to the library.
  const providerApiUrl = url.replace(/^https:\/\/\w+\.api\.openai\.com/, 'https://api.openai.com');
  const provider = cloud ? { providerId: CLOUD_PROVIDER_IDS[cloud] } : { providerApiUrl };
  return ({ input, output, cacheRead, cacheWrite, billed }) => {
    const usage = {
      input_tokens: input,
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    try {
      return billed ?? calcPrice(usage, name, provider)?.total_price ?? null;
    } catch {
      // The library refuses counts that do not add up, which must not cost the episode its verdict.
      return null;
    }
  };
}
