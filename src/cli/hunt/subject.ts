import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as z from 'zod';
import { didYouMean, InputError } from '../../input/problems.js';
import { type Project, withEnv } from '../audit/inputs.js';

/** The one column of a config that is hunted. */
export interface Subject {
  label: string;
  config: Record<string, unknown>;
  env: Record<string, string>;
  prompt: string;
}

function chosen<T extends { label?: string }>(all: T[], label: string | undefined, kind: string): T {
  const labels = all.map((one) => one.label ?? '');
  const matching = label === undefined ? all : all.filter((one) => one.label === label);
  if (matching.length === 1) return matching[0] as T;
  const choices = labels.map((one) => JSON.stringify(one)).join(', ');
  if (all.length === 0) throw new InputError(`The config has no ${kind}.`);
  if (label === undefined) throw new InputError(`A hunt is of one ${kind}: give --${kind} one of ${choices}.`);
  if (matching.length > 1) throw new InputError(`--${kind}: several are labelled ${JSON.stringify(label)}.`);
  throw new InputError(`--${kind}: ${JSON.stringify(label)} is not one of ${choices}${didYouMean(label, labels)}`);
}

const promptSchema = z.object({ id: z.string(), raw: z.string(), label: z.string() }).partial();

/** promptfoo takes text, a file, an object, a list of those, or a map from files to labels. */
function promptsIn(value: unknown): { label: string; text: string }[] {
  return [value ?? []].flat().flatMap((item, at) => {
    const { id, raw = id, label = String(at + 1) } = promptSchema.safeParse(item).data ?? { raw: String(item) };
    if (raw !== undefined) return [{ label, text: raw }];
    return Object.entries(item as object).map(([text, name]) => ({ label: String(name), text }));
  });
}

async function textOf(prompt: string, folder: string): Promise<string> {
  if (!/^(file:\/\/|exec:)|^\S+\.(txt|md|j2|jsonl?|ya?ml|csv|py|[cm]?[jt]s)(:\w+)?$/.test(prompt)) return prompt;
  if (!/\.(txt|md|j2)$/.test(prompt)) throw new InputError(`${prompt}  a hunt reads only prompts of text, .txt or .md`);
  const text = await readFile(resolve(folder, prompt.replace(/^file:\/\//, '')), 'utf8').catch(({ code }) => {
    throw new InputError(`${prompt}  cannot be read (${code})`);
  });
  if (!prompt.endsWith('.txt')) return text;
  if (/^---\s*$/m.test(text)) throw new InputError(`${prompt}  holds several prompts: give each a file of its own`);
  return text.trim();
}

const variablesSchema = z.record(z.string(), z.coerce.string()).catch({});

export async function subjectOf(project: Project, labels: { provider?: string; prompt?: string }): Promise<Subject> {
  const { label = '', config = {}, env } = chosen(project.providers, labels.provider, 'provider');
  const written = chosen(promptsIn(project.prompts), labels.prompt, 'prompt');
  const variables = withEnv({ ...variablesSchema.parse(project.env), ...variablesSchema.parse(env) });
  const prompt = withEnv(await textOf(written.text, project.folder), variables);
  // Sent as it stands, a template would make this a hunt of some other agent.
  const [template] = /\{\{.*?\}\}|\{%.*?%\}/s.exec(prompt) ?? [];
  if (template) throw new InputError(`prompt ${written.label}  a hunt cannot fill in ${template}: write it out`);
  return { label, config: withEnv(config, variables), env: variables, prompt };
}
