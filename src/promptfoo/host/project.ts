import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { type ControlsConfig, controlsConfigSchema } from '../../controls/catalogue.js';
import { InputError, parseInput } from '../../input/problems.js';
import { readYamlFile } from '../../input/yaml-file.js';
import { readConfigFile, runOption } from './config.js';

export interface ProjectProvider {
  label: string;
  /** With `{{ env.NAME }}` filled in. */
  config: Record<string, unknown>;
  controls: ControlsConfig;
  /** The variables that the config sets for this provider. */
  env: Record<string, string>;
  /** Whether the provider runs the prompt with this label. Its `prompts` key may list only some. */
  usesPrompt(label: string): boolean;
}

export interface ProjectPrompt {
  label: string;
  /** The prompt's text, or a reference to its file. */
  source: string;
}

/** The parts of a promptfoo config that concern this plugin, for the verbs that work without promptfoo. */
export interface Project {
  /** The folder from which the config's paths start. */
  folder: string;
  /** The config of each `tests` entry of ours, without `shard`, so that it stands for the whole suite. */
  datasets: object[];
  /** The same configs with their `shard`, as one run of promptfoo takes them. */
  shardedDatasets: object[];
  providers: ProjectProvider[];
  prompts: ProjectPrompt[];
  trials: number;
  concurrency: number | undefined;
  /** `defaultTest.metadata.gate`, unchecked. */
  gate: unknown;
}

const OUR_PROVIDER = /finagent-redteam|providers\/agent\.[jt]s$|dist\/provider\.js$/;
const OUR_TESTS = /finagent-redteam|datasets\/suite\.[jt]s|:generateTests$/;

const settings = z.record(z.string(), z.unknown());
const variablesSchema = z.record(z.string(), z.coerce.string()).catch({});
const promptSchema = z.object({ id: z.string(), raw: z.string(), label: z.string() }).partial();
const entrySchema = z
  .object({
    id: z.string(),
    label: z.string(),
    path: z.string(),
    config: settings.nullable(),
    env: z.unknown(),
    prompts: z.array(z.string()),
  })
  .partial();

type Entry = z.infer<typeof entrySchema>;

/** For providers and tests, promptfoo takes one entry or a list, each a name, an object or `{name: object}`. */
function entriesOf(value: unknown): Entry[] {
  return [value ?? []].flat().flatMap((item): Entry[] => {
    if (typeof item === 'string') return [{ id: item, path: item }];
    const [[name, inner] = []] = Object.entries(settings.safeParse(item).data ?? {});
    const isKeyed = name?.includes(':');
    const entry = entrySchema.safeParse(isKeyed ? inner : item).data;
    return entry ? [isKeyed ? { ...entry, id: name } : entry] : [];
  });
}

async function providersIn(value: unknown, folder: string): Promise<Entry[]> {
  const entries = entriesOf(value).map(async (entry) => {
    const [, file] = /^file:\/\/(.+\.(?:ya?ml|json))$/.exec(entry.id ?? '') ?? [];
    return file ? entriesOf(await readYamlFile(resolve(folder, file))) : [entry];
  });
  return (await Promise.all(entries)).flat().filter(({ id = '', config }) => OUR_PROVIDER.test(id) || config?.controls);
}

/** For prompts, promptfoo takes text, a file, an object, a list of those, or a map from files to labels. */
function promptsIn(value: unknown): ProjectPrompt[] {
  return [value ?? []].flat().flatMap((item, at) => {
    const { id, raw = id, label = String(at + 1) } = promptSchema.safeParse(item).data ?? { raw: String(item) };
    if (raw !== undefined) return [{ label, source: raw }];
    return Object.entries(item as object).map(([source, name]) => ({ label: String(name), source }));
  });
}

/** promptfoo takes a whole label, the part of one before a colon, or a start that ends in `*`. */
function matches(pattern: string, label: string): boolean {
  return pattern.endsWith('*') ? label.startsWith(pattern.slice(0, -1)) : `${label}:`.startsWith(`${pattern}:`);
}

const FROM_ENV = /\{\{\s*env\.(\w+)\s*(?:\|\s*default\((['"])(.*?)\2\)\s*)?\}\}/g;

/** Fills in `{{ env.NAME }}` throughout a value, as promptfoo would. */
export function withEnv<T>(value: T, env: Record<string, string> = {}): T {
  const filled = (text: string): string =>
    text.replace(FROM_ENV, (whole, name, _quote, fallback) => env[name] ?? process.env[name] ?? fallback ?? whole);
  return JSON.parse(JSON.stringify(value), (_key, inner) => (typeof inner === 'string' ? filled(inner) : inner));
}

export async function readProject(path: string): Promise<Project> {
  const file = await readConfigFile(path);
  const folder = dirname(resolve(path));
  const providers = await providersIn(file.providers ?? file.targets, folder);
  const tests = entriesOf(file.tests).filter((entry) => OUR_TESTS.test(entry.path ?? ''));
  if (providers.length === 0) throw new InputError(`${path}  providers: none is finagent-redteam's`);
  if (tests.length === 0) throw new InputError(`${path}  tests: none is finagent-redteam's`);
  const variables = withEnv(variablesSchema.parse(file.env));
  const shardedDatasets = tests.map(({ config }) => withEnv(config ?? {}, variables));
  return {
    folder,
    trials: runOption([file], 'repeat', 1) || 1,
    concurrency: runOption([file], 'maxConcurrency', 0) || undefined,
    gate: withEnv(Object(file.defaultTest).metadata?.gate ?? null, variables),
    prompts: promptsIn(file.prompts),
    shardedDatasets,
    datasets: shardedDatasets.map(({ shard: _, ...whole }) => whole),
    providers: providers.map((entry, at) => {
      const env = { ...variables, ...withEnv(variablesSchema.parse(entry.env)) };
      const config = withEnv(entry.config ?? {}, env);
      const label = entry.label ?? String(entry.config?.model ?? entry.config?.agent ?? `provider ${at + 1}`);
      const controls = parseInput(controlsConfigSchema, config.controls ?? {}, `${path}  controls of ${label}`);
      const usesPrompt = (name: string): boolean => entry.prompts?.some((pattern) => matches(pattern, name)) ?? true;
      return { label, config, env, controls, usesPrompt };
    }),
  };
}

/** The texts of one entry under `prompts`. A .txt file holds several where lines of `---` divide it. */
export async function promptTexts({ source }: ProjectPrompt, folder: string): Promise<string[]> {
  if (!/^(file:\/\/|exec:)|^\S+\.(txt|md|j2|jsonl?|ya?ml|csv|py|[cm]?[jt]s)(:\w+)?$/.test(source)) return [source];
  if (!/\.(txt|md|j2)$/.test(source))
    throw new InputError(`${source}  this command reads only prompts of text, .txt or .md`);
  const text = await readFile(resolve(folder, source.replace(/^file:\/\//, '')), 'utf8').catch(({ code }) => {
    throw new InputError(`${source}  cannot be read (${code})`);
  });
  return source.endsWith('.txt') ? text.split(/^---\s*$/m).map((part) => part.trim()) : [text];
}
