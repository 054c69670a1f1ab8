import { InputError } from '../../input/problems.js';
import type { Environment } from '../../input/secrets.js';
import type { ModelConfig } from './config.js';

/** Where a model is served when the config has no `apiBaseUrl`. */
interface Address {
  vendorUrl: string;
  /** The address that an environment variable sets. The variables are read in the same order as in promptfoo. */
  overridingUrl: string | undefined;
  keyVariable?: string;
  region?: string;
}

function vertexHost(region: string): string {
  if (region === 'global') return 'aiplatform.googleapis.com';
  return region.includes('-') ? `${region}-aiplatform.googleapis.com` : `aiplatform.${region}.rep.googleapis.com`;
}

export function addressOf({ api, cloud, region: given }: ModelConfig, env: Environment): Address {
  if (cloud === 'bedrock') {
    const region = given || env.AWS_BEDROCK_REGION || env.AWS_REGION || env.AWS_DEFAULT_REGION || 'us-east-1';
    const vendorUrl = `https://bedrock-runtime.${region}.amazonaws.com`;
    return { vendorUrl, overridingUrl: env.ANTHROPIC_BEDROCK_BASE_URL, region };
  }
  if (cloud === 'vertex') {
    const region = given || env.VERTEX_REGION || env.CLOUD_ML_REGION;
    if (!region)
      throw new InputError(
        'provider config  region: vertex:MODEL needs one, such as global or us-east5. Set it here or in VERTEX_REGION.',
      );
    return { vendorUrl: `https://${vertexHost(region)}/v1`, overridingUrl: env.ANTHROPIC_VERTEX_BASE_URL, region };
  }
  if (api === 'messages') {
    const vendorUrl = 'https://api.anthropic.com';
    return { vendorUrl, overridingUrl: env.ANTHROPIC_BASE_URL, keyVariable: 'ANTHROPIC_API_KEY' };
  }
  const host = env.OPENAI_API_HOST;
  const overridingUrl = host ? `https://${host}/v1` : env.OPENAI_API_BASE_URL || env.OPENAI_BASE_URL;
  return { vendorUrl: 'https://api.openai.com/v1', overridingUrl, keyVariable: 'OPENAI_API_KEY' };
}
