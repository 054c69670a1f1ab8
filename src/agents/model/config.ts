import * as z from 'zod';
import { type ExtrasConfig, variableName } from '../request-extras.js';

/** Request fields that the loop depends on. */
const RESERVED = ['model', 'messages', 'input', 'system', 'instructions', 'tools', 'stream', 'n', 'background'];

const price = z.number().nonnegative();

function isBareUrl(text: string): boolean {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return !!url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
}

/** The provider's config keys that only a model takes. */
export const modelOptions = {
  apiBaseUrl: z
    .string()
    .refine(
      isBareUrl,
      'must be an http(s) URL with no password or query (give that as query), such as http://localhost:11434/v1',
    )
    .optional(),
  apiKeyEnvar: variableName.optional(),
  /** A command that prints a key. It is run again when the server refuses that key. */
  apiKeyCommand: z.array(z.string(), 'must be a list, such as [gcloud, auth, print-access-token]').min(1).optional(),
  region: z
    .string()
    .regex(/^[a-z0-9-]+$/, 'must be a region, such as us-east-1')
    .optional(),
  projectId: z.string().min(1).optional(),
  temperature: z.number().nonnegative().optional(),
  maxTokens: z.int().positive().optional(),
  maxSteps: z.int().positive().optional(),
  maxRetries: z.int().nonnegative().optional(),
  maxRequests: z.int().positive().optional(),
  /** In US dollars. */
  maxCost: z.number().positive().optional(),
  shareTurns: z.boolean().optional(),
  passthrough: z
    .record(z.string(), z.unknown())
    .refine((fields) => !RESERVED.some((key) => key in fields), `must not set ${RESERVED.join(', ')}`)
    .optional(),
  /** US dollars for a million tokens. */
  prices: z
    .strictObject({ input: price, output: price, cacheRead: price.optional(), cacheWrite: price.optional() })
    .optional(),
};

export type ApiName = 'responses' | 'chat' | 'messages';

export type Cloud = 'bedrock' | 'vertex';

export interface ModelId {
  api: ApiName;
  /** Set where Claude is reached through a cloud's own routes and signing. */
  cloud?: Cloud;
  /** The id that the server knows. */
  name: string;
}

export interface ModelConfig extends z.infer<z.ZodObject<typeof modelOptions>>, ExtrasConfig, ModelId {
  /** The folder from which the config's paths start. */
  folder?: string;
  timeoutMs?: number;
}

const PREFIXES: [string, Omit<ModelId, 'name'>][] = [
  ['openai:chat:', { api: 'chat' }],
  ['openai:responses:', { api: 'responses' }],
  ['openai:', { api: 'responses' }],
  ['anthropic:messages:', { api: 'messages' }],
  ['anthropic:', { api: 'messages' }],
  ['bedrock:', { api: 'messages', cloud: 'bedrock' }],
  ['vertex:', { api: 'messages', cloud: 'vertex' }],
];

export function parseModelId(id: string): ModelId | undefined {
  const [prefix, route] = PREFIXES.find(([start]) => `${id}:`.startsWith(start)) ?? [];
  const name = id.slice(prefix?.length);
  return route && name ? { ...route, name } : undefined;
}
