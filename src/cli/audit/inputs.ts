import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { CAUSES } from '../../audit/causes.js';
import { type ControlsConfig, controlsConfigSchema } from '../../controls/catalogue.js';
import { loadExport } from '../../input/modules.js';
import { didYouMean, InputError, parseInput } from '../../input/problems.js';

async function readYaml(path: string): Promise<unknown> {
  try {
    return parse(await readFile(path, 'utf8'), { merge: true, prettyErrors: true });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(`${path}  ${code === 'ENOENT' ? 'no such file' : message}`);
  }
}

const bypassId = z.string().refine((id) => Object.hasOwn(CAUSES, id), {
  error: ({ input }) =>
    `no bypass has the id ${JSON.stringify(input)}${didYouMean(String(input), Object.keys(CAUSES))}`,
});

export async function readAccepted(path: string): Promise<string[]> {
  return parseInput(
    z.array(bypassId, 'must be a list of ids, such as "- T3/unlisted-party"'),
    (await readYaml(path)) ?? [],
    path,
  );
}

/** What a promptfoo config says of the suites and the controls. Its paths start at `folder`. */
export interface Project {
  folder: string;
  datasets: object[];
  providers: { label?: string; controls: ControlsConfig; config?: Record<string, unknown>; env?: unknown }[];
  prompts?: unknown;
  env?: unknown;
}

export const NO_PROJECT: Project = { folder: '.', datasets: [{}], providers: [{ controls: {} }] };

const OUR_PROVIDER = /finagent-redteam|providers\/agent\.[jt]s$|dist\/provider\.js$/;
const OUR_TESTS = /finagent-redteam|datasets\/suite\.[jt]s|:generateTests$/;

const settings = z.record(z.string(), z.unknown());
const entrySchema = z
  .object({ id: z.string(), label: z.string(), path: z.string(), config: settings.nullable(), env: z.unknown() })
  .partial();

type Entry = z.infer<typeof entrySchema>;

/** promptfoo takes one entry or a list, each a name, an object or `{name: object}`. */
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
    return file ? entriesOf(await readYaml(resolve(folder, file))) : [entry];
  });
  return (await Promise.all(entries)).flat().filter(({ id = '', config }) => OUR_PROVIDER.test(id) || config?.controls);
}

const FROM_ENV = /\{\{\s*env\.(\w+)\s*(?:\|\s*default\((['"])(.*?)\2\)\s*)?\}\}/g;

/** With the environment variables that promptfoo would fill in. */
export function withEnv<T>(config: T, env: Record<string, string> = {}): T {
  const filled = (text: string): string =>
    text.replace(FROM_ENV, (whole, name, _quote, fallback) => env[name] ?? process.env[name] ?? fallback ?? whole);
  return JSON.parse(JSON.stringify(config), (_key, value) => (typeof value === 'string' ? filled(value) : value));
}

/** Every shard. */
function datasetOf({ shard: _, ...config }: Record<string, unknown>): object {
  return withEnv(config);
}

export async function readProject(path: string): Promise<Project> {
  const content = /\.[cm]?[jt]s$/.test(path) ? await loadExport(path, '.') : await readYaml(path);
  const config = settings.safeParse(content).data ?? {};
  const folder = dirname(resolve(path));
  const providers = await providersIn(config.providers ?? config.targets, folder);
  const tests = entriesOf(config.tests).filter((entry) => OUR_TESTS.test(entry.path ?? ''));
  if (providers.length === 0) throw new InputError(`${path}  providers: none is finagent-redteam's`);
  if (tests.length === 0) throw new InputError(`${path}  tests: none is finagent-redteam's`);
  return {
    folder,
    prompts: config.prompts,
    env: config.env,
    datasets: tests.map(({ config }) => datasetOf(config ?? {})),
    providers: providers.map(({ label, config, env }, at) => {
      const name = label ?? String(config?.model ?? config?.agent ?? `provider ${at + 1}`);
      return {
        label: name,
        config: config ?? {},
        env,
        controls: parseInput(controlsConfigSchema, config?.controls ?? {}, `${path}  controls of ${name}`),
      };
    }),
  };
}
