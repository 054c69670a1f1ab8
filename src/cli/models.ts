import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { modelOptions } from '../agents/model/config.js';
import { SCRIPT_NAMES } from '../agents/scripted.js';
import { didYouMean, InputError, parseInput } from '../input/problems.js';
import { decodeText } from '../input/text.js';
import { numbered } from '../results/column.js';

const SCRIPTED = SCRIPT_NAMES.map((name) => `scripted:${name}`);

const text = z.string().regex(/\S/, 'must not be empty');

/** Not strict: in the original benchmark's file, any other key is a comment. */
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
}

export interface Lineup {
  providers: { label: string; config: Record<string, unknown> }[];
  /** Keys reach promptfoo this way alone, because it stores its config. */
  env: Record<string, string>;
}

async function readModels(path: string): Promise<Model[]> {
  const json = await readFile(path)
    .then(decodeText)
    .catch(({ code, message }: NodeJS.ErrnoException) => {
      if (code === undefined) throw new InputError(`${path}  ${message}`);
      throw new InputError(`${path}  ${code === 'ENOENT' ? 'no such file' : `cannot be read (${code})`}`);
    });
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    // The parser's own message quotes the file, which may hold a key.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position === undefined ? '' : `:${json.slice(0, Number(position)).split('\n').length}`;
    throw new InputError(`${path}${line}  is not valid JSON`);
  }
  const { models } = parseInput(modelsFileSchema, data, path);
  for (const [index, { api_key_env: variable, api_key: key }] of models.entries()) {
    if (!variable || key || process.env[variable]) continue;
    throw new InputError(`${path}  models[${index}].api_key_env: the environment variable that it names is not set`);
  }
  return models;
}

/** A bare name means Chat Completions, as in the original. It may hold a colon, as `qwen3:8b` does. */
function qualified(name: string): string {
  return /^(openai|anthropic|scripted):/.test(name) ? name : `openai:chat:${name}`;
}

export async function lineupOf({
  model,
  baseUrl,
  apiKey,
  modelsConfig,
  temperature,
  maxSteps,
}: ModelOptions): Promise<Lineup> {
  if (model === undefined && modelsConfig === undefined) {
    throw new InputError(
      'Name a model with --model, or several with --models-config. --model scripted:gullible needs no key. See --help.',
    );
  }
  const models =
    modelsConfig === undefined
      ? [parseInput(modelSchema, { name: model, base_url: baseUrl, api_key: apiKey }, 'command line')]
      : await readModels(modelsConfig);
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
      model: qualified(one.name),
      apiBaseUrl: one.base_url ?? undefined,
      apiKeyEnvar,
      temperature: one.temperature ?? temperature,
      maxSteps,
      passthrough: one.extra_body ?? undefined,
    };
    return { label, config };
  });
  return { providers, env };
}
