import type Anthropic from '@anthropic-ai/sdk';
import type { ClientOptions as VertexOptions } from '@anthropic-ai/vertex-sdk';
import type { ModelConfig } from './config.js';
import type { ModelEndpoint } from './endpoint.js';
import { anthropicSdk, cloudSdk } from './sdks.js';

interface ClaudeClient {
  messages: Pick<Anthropic['messages'], 'create'>;
}

/** With no key of ours, a cloud's SDK finds credentials in that cloud's usual places, and renews them itself. */
export function claudeClient(
  { cloud, projectId }: ModelConfig,
  endpoint: ModelEndpoint,
  key: string | undefined,
): ClaudeClient {
  const { apiKey, ...shared } = { ...endpoint.clientOptions(key), openTelemetry: false as const };
  const { region } = endpoint;
  if (cloud === 'bedrock') return new (cloudSdk(cloud).AnthropicBedrock)({ ...shared, awsRegion: region, apiKey: key });
  if (cloud === 'vertex') {
    // The SDK ignores its own accessToken option, and would go looking for credentials.
    const bearer: unknown = key && { getRequestHeaders: async () => new Headers({ authorization: `Bearer ${key}` }) };
    const authClient = bearer as VertexOptions['authClient'];
    return new (cloudSdk(cloud).AnthropicVertex)({ ...shared, region, projectId, authClient });
  }
  // The SDK adds /v1 itself, and other servers' addresses are usually written with it.
  const baseURL = endpoint.url.replace(/\/v1\/?$/, '');
  return new (anthropicSdk())({ ...shared, baseURL, apiKey, authToken: null });
}
