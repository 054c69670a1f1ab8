import { createRequire } from 'node:module';
import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';

// Required and not imported: promptfoo sends each import through a loader thread, and an SDK has hundreds of files.
const require = createRequire(import.meta.url);

export function openAiSdk(): typeof OpenAI {
  return require('openai').OpenAI;
}

export function anthropicSdk(): typeof Anthropic {
  return require('@anthropic-ai/sdk').Anthropic;
}
