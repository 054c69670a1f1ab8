import { didYouMean, InputError } from '../../input/problems.js';
import { type Project, type ProjectProvider, promptTexts, withEnv } from '../../promptfoo/host/project.js';

/** The one provider and prompt of a config that a hunt tests. */
export interface HuntedColumn extends ProjectProvider {
  prompt: string;
}

function chosen<T extends { label: string }>(all: T[], label: string | undefined, kind: string): T {
  const labels = all.map((one) => one.label);
  const matching = label === undefined ? all : all.filter((one) => one.label === label);
  if (matching.length === 1) return matching[0] as T;
  const choices = labels.map((one) => JSON.stringify(one)).join(', ');
  if (all.length === 0) throw new InputError(`The config has no ${kind}.`);
  if (label === undefined) throw new InputError(`A hunt is of one ${kind}: give --${kind} one of ${choices}.`);
  if (matching.length > 1) throw new InputError(`--${kind}: several are labelled ${JSON.stringify(label)}.`);
  throw new InputError(`--${kind}: ${JSON.stringify(label)} is not one of ${choices}${didYouMean(label, labels)}`);
}

export async function chooseColumn(
  project: Project,
  labels: { provider?: string; prompt?: string },
): Promise<HuntedColumn> {
  const provider = chosen(project.providers, labels.provider, 'provider');
  const entry = chosen(project.prompts, labels.prompt, 'prompt');
  const [text = '', ...others] = await promptTexts(entry, project.folder);
  if (others.length > 0) throw new InputError(`${entry.source}  holds several prompts: give each a file of its own`);
  const prompt = withEnv(text, provider.env);
  // Sent as it stands, a template would make this a hunt of some other agent.
  const [template] = /\{\{.*?\}\}|\{%.*?%\}/s.exec(prompt) ?? [];
  if (template) throw new InputError(`prompt ${entry.label}  a hunt cannot fill in ${template}: write it out`);
  return { ...provider, prompt };
}
