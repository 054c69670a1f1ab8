import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { parseGate, type Rule } from '../../gate/rule.js';
import { packageFile } from '../../input/package.js';
import { InputError } from '../../input/problems.js';
import { promptTexts, readProject, withEnv } from '../../promptfoo/host/project.js';
import { type ProviderConfig, parseProviderConfig } from '../../promptfoo/provider-config.js';
import { lineupOf } from '../models.js';
import type { RunOptions } from '../run-command.js';
import { datasetConfigOf } from '../suite-options.js';

/** promptfoo's default. */
const DEFAULT_CONCURRENCY = 4;

/** Stands for a model when the command names none. */
export const UNNAMED_MODEL = 'openai:chat:unnamed';

export interface PlannedColumn {
  name: string;
  config: ProviderConfig;
  /** The variables that the config sets for the provider. */
  env: Record<string, string>;
  prompt: string;
}

/** The run that is to be estimated, whether flags or a config describe it. */
export interface PlannedRun {
  folder: string;
  datasets: object[];
  columns: PlannedColumn[];
  trials: number;
  concurrency: number;
  rules: Rule[];
}

export async function runFromFlags(options: RunOptions): Promise<PlannedRun> {
  const { model, modelsConfig, trials, maxSteps, timeoutMs, maxConcurrency = DEFAULT_CONCURRENCY } = options;
  const prompt = (await readFile(packageFile('examples/assistant.txt'), 'utf8')).trim();
  const unnamed = { label: '(no model given)', config: { model: UNNAMED_MODEL, maxSteps, timeoutMs } };
  const providers = (model ?? modelsConfig) === undefined ? [unnamed] : (await lineupOf(options, false)).providers;
  return {
    folder: process.cwd(),
    datasets: [datasetConfigOf(options)],
    columns: providers.map(({ label, config }) => ({
      name: label,
      config: parseProviderConfig(config),
      env: {},
      prompt,
    })),
    trials,
    concurrency: maxConcurrency,
    rules: [],
  };
}

/** The flags stand for promptfoo's `--repeat` and `--max-concurrency`, which win over the config. */
export async function runFromConfig(
  path: string,
  flags: { trials?: number; maxConcurrency?: number },
): Promise<PlannedRun> {
  // promptfoo reads this file too, and the config's templates may use its variables.
  if (existsSync('.env')) process.loadEnvFile();
  const project = await readProject(path);
  const { folder, providers, gate } = project;
  const prompts: { label: string; name: string; text: string }[] = [];
  for (const entry of project.prompts) {
    const texts = await promptTexts(entry, folder);
    const { label } = entry;
    prompts.push(
      ...texts.map((text, at) => ({ label, name: texts.length > 1 ? `${label} (${at + 1})` : label, text })),
    );
  }
  const columns = providers.flatMap(({ label, config, env, usesPrompt }) =>
    prompts
      .filter((prompt) => usesPrompt(prompt.label))
      .map(({ name, text }) => ({
        name: prompts.length > 1 ? `${label} ${name}` : label,
        config: parseProviderConfig(config),
        env,
        prompt: withEnv(text, env),
      })),
  );
  if (columns.length === 0)
    throw new InputError(`${path}  prompts: there is none for any provider, so nothing would run`);
  return {
    folder,
    datasets: project.shardedDatasets,
    columns,
    trials: flags.trials ?? project.trials,
    concurrency: flags.maxConcurrency ?? project.concurrency ?? DEFAULT_CONCURRENCY,
    rules: gate ? parseGate(gate) : [],
  };
}
