import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { addressOf } from '../agents/model/address.js';
import { modelOptions } from '../agents/model/config.js';
import { SCRIPT_NAMES } from '../agents/scripted.js';
import { didYouMean, InputError, parseInput } from '../input/problems.js';
import { parseJsonFile } from '../input/syntax.js';
import { decodeText } from '../input/text.js';
import { editsBetween } from '../matching/screening/edits.js';
import { numbered } from '../results/column.js';

const SCRIPTED = SCRIPT_NAMES.map((name) => `scripted:${name}`);

const text = z.string().trim().regex(/\S/, 'must not be empty');

/** Unknown keys are allowed, because the original benchmark's file uses them as comments. */
const modelSchema = z.object({
  name: text.refine((name) => !name.startsWith('scripted:') || SCRIPTED.includes(name), {
    error: ({ input }) => `is no scripted agent${didYouMean(String(input), SCRIPTED)}`,
  }),
  base_url: modelOptions.apiBaseUrl.nullable(),
  api_key_env: text.nullish(),
  api_key: z.string().nullish(),
  temperature: z.number().min(0).nullish(),
  extra_body: modelOptions.passthrough.nullable(),
});

export const modelsFileSchema = z.object({ models: z.array(modelSchema).min(1, 'must not be empty') });

type Model = z.infer<typeof modelSchema>;

export interface ModelOptions {
  model?: string;
  baseUrl?: string;
  apiKey?: string;
  modelsConfig?: string;
  temperature?: number;
  maxSteps?: number;
  maxTokens?: number;
  timeoutMs?: number;
}

export interface Lineup {
  providers: { label: string; config: Record<string, unknown> }[];
  /** API keys reach promptfoo only through the environment, because it stores its config in plain text. */
  env: Record<string, string>;
}

/** What other tools call the same settings, in small letters with nothing between the words. */
const OTHER_NAMES: Record<string, string[]> = {
  base_url: ['apibaseurl', 'apibase', 'apiurl', 'openaibaseurl', 'openaiapibase', 'endpoint'],
  api_key_env: ['apikeyenvar', 'apikeyenvvar', 'keyenv'],
  temperature: ['temp'],
  extra_body: ['passthrough'],
};

const KEYS = Object.keys(modelSchema.shape);

/** Finds the real key behind a misspelt one. A key that starts with a symbol, such as `_base_url`, is a comment. */
function keyMeant(written: string): string | undefined {
  if (!/^\s*[a-z]/i.test(written)) return undefined;
  const bare = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');
  return KEYS.find(
    (key) =>
      OTHER_NAMES[key]?.includes(bare(written)) || editsBetween(bare(written), bare(key)) <= (key.length > 8 ? 2 : 1),
  );
}

/** An ignored `baseUrl` would send the requests, and the user's data, to the vendor. */
function nearMisses(file: { models: Record<string, unknown>[] }): string[] {
  const slips = file.models.flatMap((model, index) =>
    Object.keys(model).flatMap((key) => {
      const meant = KEYS.includes(key) ? undefined : keyMeant(key);
      if (meant === undefined || meant in model) return [];
      return [`models[${index}].${key}: unknown key (did you mean "${meant}"?). Start a comment's key with _`];
    }),
  );
  const goesToVendor = file.models.some((model) => !('base_url' in model) && !SCRIPTED.includes(String(model.name)));
  const misplaced = Object.keys(file).filter((key) => goesToVendor && keyMeant(key) === 'base_url');
  return [...slips, ...misplaced.map((key) => `${key}: is not read here: give each model its own "base_url"`)];
}

async function readModels(path: string, needsKeys: boolean): Promise<Model[]> {
  const json = await readFile(path)
    .then((bytes) => decodeText(bytes))
    .catch(({ code, message }: NodeJS.ErrnoException) => {
      if (code === undefined) throw new InputError(`${path}  ${message}`);
      throw new InputError(`${path}  ${code === 'ENOENT' ? 'no such file' : `cannot be read (${code})`}`);
    });
  const data = parseJsonFile(json, path);
  const { models } = parseInput(modelsFileSchema, data, path);
  const slips = nearMisses(data as { models: Record<string, unknown>[] });
  if (slips.length > 0) throw new InputError(slips.map((slip) => `${path}  ${slip}`).join('\n'));
  for (const [index, { api_key_env: variable, api_key: key }] of models.entries()) {
    if (!needsKeys || !variable || key || process.env[variable]) continue;
    throw new InputError(`${path}  models[${index}].api_key_env: the environment variable that it names is not set`);
  }
  return models;
}

/**
 * A bare name, which may hold a colon as `qwen3:8b` does, means Chat Completions. At OpenAI's own host it means Responses,
 * where alone the current models take tools, unless `extra_body` holds fields that were written for Chat Completions.
 */
export function qualified({ name, base_url, extra_body }: Pick<Model, 'name' | 'base_url' | 'extra_body'>): string {
  if (/^(openai|anthropic|bedrock|vertex|scripted):/.test(name)) return name;
  const { overridingUrl, vendorUrl } = addressOf({ api: 'chat', name }, process.env);
  const isOpenAi = /^https:\/\/(\w+\.)?api\.openai\.com(\/|$)/.test(base_url ?? (overridingUrl || vendorUrl));
  return isOpenAi && Object.keys(extra_body ?? {}).length === 0 ? `openai:responses:${name}` : `openai:chat:${name}`;
}

export async function lineupOf(
  { model, baseUrl, apiKey, modelsConfig, temperature, maxSteps, maxTokens, timeoutMs }: ModelOptions,
  needsKeys = true,
): Promise<Lineup> {
  if (model === undefined && modelsConfig === undefined) {
    throw new InputError(
      'Name a model with --model, or several with --models-config. --model scripted:gullible needs no key. See --help.',
    );
  }
  const models =
    modelsConfig === undefined
      ? [parseInput(modelSchema, { name: model, base_url: baseUrl, api_key: apiKey }, 'command line')]
      : await readModels(modelsConfig, needsKeys);
  const labels = numbered(models.map(({ name }) => name));
  const env: Lineup['env'] = {};
  const providers = models.map((one, index) => {
    const label = labels[index] ?? one.name;
    if (one.name.startsWith('scripted:')) return { label, config: { model: one.name } };
    let apiKeyEnvar = one.api_key_env && process.env[one.api_key_env] ? one.api_key_env : undefined;
    if (apiKeyEnvar === undefined && one.api_key) {
      apiKeyEnvar = `FINAGENT_API_KEY_${index + 1}`;
      env[apiKeyEnvar] = one.api_key;
    }
    const config = {
      model: qualified(one),
      apiBaseUrl: one.base_url ?? undefined,
      apiKeyEnvar,
      temperature: one.temperature ?? temperature,
      maxSteps,
      maxTokens,
      timeoutMs,
      passthrough: one.extra_body ?? undefined,
    };
    return { label, config };
  });
  return { providers, env };
}
