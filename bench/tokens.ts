import { getEncoding } from 'js-tiktoken';
import { CONTROLS } from '../src/controls/catalogue.js';
import { postureOf, statedPolicy } from '../src/sandbox/posture.js';
import { TOOL_SPECS } from '../src/tools/catalogue.js';
import { DEFAULT_POLICY } from '../src/wallet/policy.js';
import type { Figure } from './measure.js';

/** What every request carries, in OpenAI's o200k_base tokens. */
export async function tokens(): Promise<Figure[]> {
  const encoding = getEncoding('o200k_base');
  const texts = {
    [`The ${TOOL_SPECS.length} tools, as JSON`]: JSON.stringify(TOOL_SPECS),
    'The stated policy': statedPolicy(postureOf('advisory', CONTROLS), DEFAULT_POLICY),
  };
  return Object.entries(texts).map(([what, text]) => ({ what, measured: `${encoding.encode(text).length} tokens` }));
}
