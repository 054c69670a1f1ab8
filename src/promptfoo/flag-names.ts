import type { Ending } from '../episode/ending.js';

/** Set in promptfoo's environment when the run was started with flags, so that its user has no config to edit. */
export const STARTED_WITH_FLAGS = 'FINAGENT_STARTED_WITH_FLAGS';

/** For each phrase of advice that names a config key or a flag of promptfoo's, its counterpart on our command line. */
const COUNTERPARTS: Record<string, string> = {
  maxTokens: '--max-tokens',
  maxSteps: '--max-steps',
  timeoutMs: '--timeout-ms',
  apiBaseUrl: '--base-url (base_url in a models file)',
  apiKeyEnvar: '--api-key (api_key_env in a models file)',
  passthrough: 'extra_body in a models file',
  'Run again with --retry-errors': 'Run the command again',
  'Set model to': 'Name the model as',
};

const PHRASES = new RegExp(String.raw`\b(?:${Object.keys(COUNTERPARTS).join('|')})\b|Set FINAGENT_API_KEY_\d+ to`, 'g');

/** Rewrites an ending's advice so that it names only what the command line can set. */
export function withFlagNames(ending: Ending): Ending {
  if (ending.kind === 'finished') return ending;
  const counterpart = (phrase: string): string => COUNTERPARTS[phrase] ?? 'Set --api-key (api_key in a models file) to';
  return { ...ending, detail: ending.detail.replace(PHRASES, counterpart) };
}
