import { createRequire } from 'node:module';
import type { AnthropicBedrock } from '@anthropic-ai/bedrock-sdk';
import type Anthropic from '@anthropic-ai/sdk';
import type { AnthropicVertex } from '@anthropic-ai/vertex-sdk';
import type OpenAI from 'openai';
import { InputError } from '../../input/problems.js';
import type { Cloud } from './config.js';

// Required and not imported: promptfoo sends each import through a loader thread, and an SDK has hundreds of files.
const require = createRequire(import.meta.url);

export function openAiSdk(): typeof OpenAI {
  return require('openai').OpenAI;
}

export function anthropicSdk(): typeof Anthropic {
  return require('@anthropic-ai/sdk').Anthropic;
}

interface CloudSdks {
  bedrock: { AnthropicBedrock: typeof AnthropicBedrock };
  vertex: { AnthropicVertex: typeof AnthropicVertex };
}

/** These are optional peers, because each brings its cloud's libraries with it. */
export function cloudSdk<Name extends Cloud>(cloud: Name): CloudSdks[Name] {
  const name = `@anthropic-ai/${cloud}-sdk`;
  try {
    require.resolve(name);
  } catch {
    throw new InputError(`provider config  model: ${cloud}:MODEL needs a package of its own. Run: npm install ${name}`);
  }
  return require(name);
}
