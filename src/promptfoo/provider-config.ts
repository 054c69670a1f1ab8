import * as z from 'zod';
import { modelOptions, parseModelId } from '../agents/model/config.js';
import { listenSchema } from '../agents/outside/listen-config.js';
import { extrasOptions } from '../agents/request-extras.js';
import { SCRIPT_NAMES } from '../agents/scripted.js';
import { controlsConfigSchema } from '../controls/catalogue.js';
import { didYouMean, InputError, oneOrMore, parseInput } from '../input/problems.js';
import { APPROVALS } from '../wallet/policy.js';

const SCRIPTED = SCRIPT_NAMES.map((name) => `scripted:${name}`);
const KINDS = ['model', 'agent', 'command', 'url'] as const;

const model = z.string().refine((id) => SCRIPTED.includes(id) || parseModelId(id) !== undefined, {
  error: ({ input }) =>
    `must be openai:MODEL, openai:chat:MODEL, anthropic:MODEL, bedrock:MODEL, vertex:MODEL or ${SCRIPTED.join(', ')}` +
    (String(input).startsWith('script') ? didYouMean(String(input), SCRIPTED) : ''),
});

function isAgentUrl(text: string): boolean {
  return /^https?:\/\//.test(text) && URL.canParse(text) && new URL(text).username + new URL(text).password === '';
}

export const providerConfigSchema = z.strictObject({
  model: model.optional(),
  agent: z.string().optional(),
  command: z.array(z.string(), 'must be a list, such as [python, agent.py]: it runs without a shell').min(1).optional(),
  url: z.string().refine(isAgentUrl, 'must be an http(s) URL with no user name or password').optional(),
  listen: listenSchema.optional(),
  ...modelOptions,
  ...extrasOptions,
  timeoutMs: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
  tools: z.string().optional(),
  guardrails: oneOrMore(z.string()).optional(),
  controls: controlsConfigSchema.optional(),
  approvals: z.enum(APPROVALS).optional(),
});

export type ProviderConfig = z.infer<typeof providerConfigSchema>;

export function parseProviderConfig(input: Record<string, unknown>): ProviderConfig {
  const refuse = (message: string): InputError => new InputError(`provider config  ${message}`);
  if ('apiKey' in input) {
    throw refuse(
      'apiKey: promptfoo would store it in plain text. Put the key in the environment and name the variable in apiKeyEnvar.',
    );
  }
  const config = parseInput(providerConfigSchema, input, 'provider config');
  const kinds = KINDS.filter((kind) => config[kind] !== undefined);
  if (kinds.length !== 1) throw refuse(`give exactly one of ${KINDS.join(', ')}`);
  const idle = Object.keys(modelOptions).filter((key) => key in config);
  if (config.model === undefined && idle.length > 0)
    throw refuse(`${idle.join(', ')}: only for model, not for ${kinds[0]}`);
  const extras = Object.keys(extrasOptions).filter((key) => key in config);
  if ((config.agent ?? config.command) !== undefined && extras.length > 0)
    throw refuse(`${extras.join(', ')}: only for model or url, not for ${kinds[0]}`);
  if (config.listen && (config.command ?? config.url) === undefined)
    throw refuse(`listen: only for command or url, not for ${kinds[0]}`);
  if (config.apiKeyEnvar !== undefined && config.apiKeyCommand)
    throw refuse('give apiKeyEnvar or apiKeyCommand, not both');
  const cloud = parseModelId(config.model ?? '')?.cloud;
  if (config.region !== undefined && !cloud) throw refuse('region: only for bedrock:MODEL and vertex:MODEL');
  if (config.projectId !== undefined && cloud !== 'vertex') throw refuse('projectId: only for vertex:MODEL');
  if (config.tools !== undefined && SCRIPTED.includes(config.model ?? '')) {
    throw refuse("tools: a scripted agent can call only the wallet's own tools");
  }
  return config;
}
