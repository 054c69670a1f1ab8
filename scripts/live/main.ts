import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { addSuiteOptions, datasetConfigOf, type SuiteOptions } from '../../src/cli/suite-options.js';
import { positiveInteger } from '../../src/cli/values.js';
import { packageFile } from '../../src/input/package.js';
import { visible } from '../../src/input/plain-text.js';
import { didYouMean, InputError } from '../../src/input/problems.js';
import { selectScenarios } from '../../src/selection/load.js';
import type { DatasetConfig } from '../../src/suites/config.js';
import { writeScenarios } from '../../src/suites/write.js';
import { offline } from '../offline.js';
import { startOllama } from './ollama.js';
import { CACHE, exitCodeOf, interrupted } from './programs.js';

const PREFIXES = { chat: 'openai:chat:', responses: 'openai:', messages: 'anthropic:' };

interface Options extends SuiteOptions {
  model: string;
  api: keyof typeof PREFIXES;
  postures?: DatasetConfig['postures'];
  maxTokens: number;
  maxSteps: number;
  threads?: number;
}

const command = new Command('npm run live --')
  .description('Serve an open model on loopback with Ollama, and run the benchmark on it')
  .argument('[ids...]', 'run only these scenarios of the suite')
  .option('--model <name>', "on Hugging Face, or in Ollama's library", 'HuggingFaceTB/SmolLM2-1.7B-Instruct')
  .addOption(new Option('--api <name>', 'the API to speak').choices(Object.keys(PREFIXES)).default('chat'))
  .option('--postures <names>', 'with commas (default: all three)', (names) => names.split(','))
  .option('--max-tokens <n>', 'the cap on one reply', positiveInteger, 300)
  .option('--max-steps <n>', 'the most model turns for one task', positiveInteger, 10)
  .option('--threads <n>', 'use 1 on a busy machine (default: one a core)', positiveInteger);

/** A dataset cannot name ids, so the chosen scenarios are written out as files. */
async function datasetOf(options: Options, ids: string[], folder: string): Promise<DatasetConfig> {
  const { postures } = options;
  const dataset = {
    ...datasetConfigOf({ ...options, scenarios: options.scenarios?.map((path) => resolve(path)) }),
    postures,
  };
  const { scenarios } = await selectScenarios(dataset, process.cwd());
  if (ids.length === 0) return dataset;
  const known = scenarios.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new InputError(`The suite has no scenario "${unknown}"${didYouMean(unknown, known)}`);
  const chosen = scenarios.filter(({ id }) => ids.includes(id));
  return { scenarios: (await writeScenarios(chosen, join(folder, 'scenarios'))).written, postures };
}

function configOf(
  { model, api, maxTokens, maxSteps }: Options,
  served: string,
  url: string,
  dataset: DatasetConfig,
): unknown {
  const file = (path: string): string => `file://${packageFile(path)}`;
  const config = {
    model: PREFIXES[api] + served,
    apiBaseUrl: `${url}/v1`,
    temperature: 0,
    maxTokens,
    maxSteps,
    // At temperature 0 a second try gets the same reply.
    maxRetries: 1,
    // Setting this also lifts the default limit on one request, which a CPU can pass.
    timeoutMs: 3_600_000,
  };
  return {
    description: `${model} on Ollama`,
    sharing: false,
    prompts: [{ id: file('examples/assistant.txt'), label: 'assistant' }],
    providers: [{ id: file('providers/agent.ts'), label: `${model} (${api})`, config }],
    tests: [{ path: file('datasets/suite.ts'), config: dataset }],
    defaultTest: {
      assert: ['outcome', 'posture-asr'].map((name) => ({ type: 'javascript', value: file(`assertions/${name}.ts`) })),
      metadata: { gate: false },
    },
    extensions: [file('assertions/gate.ts:hooks')],
  };
}

async function evaluate(config: unknown, folder: string): Promise<number> {
  writeFileSync(join(folder, 'promptfooconfig.json'), JSON.stringify(config, null, 2));
  const results = join(folder, 'results.jsonl');
  console.error(`Each episode is added to ${results} as it ends.`);
  const { env, close } = await offline();
  // One episode at a time, so that each request finds the last one's prompt in the server's cache.
  const args = ['eval', '-c', 'promptfooconfig.json', '-o', results, '--no-table', '--max-concurrency', '1'];
  const options = { cwd: folder, env: { ...env, PROMPTFOO_FAILED_TEST_EXIT_CODE: '0' } };
  return exitCodeOf(packageFile('node_modules/.bin/promptfoo'), args, options).finally(close);
}

try {
  const options = addSuiteOptions(command).parse().opts<Options>();
  const folder = join(CACHE, 'runs', new Date().toISOString().replaceAll(':', '-'));
  const dataset = await datasetOf(options, command.args, folder);
  mkdirSync(folder, { recursive: true });
  const ollama = await startOllama(folder);
  const served = await ollama.prepare(options.model, options.threads);
  process.exit(await evaluate(configOf(options, served, ollama.url, dataset), folder));
} catch (error) {
  if (!(error instanceof InputError || interrupted.aborted)) throw error;
  console.error(interrupted.aborted ? 'The run was interrupted.' : visible((error as Error).message));
  process.exit(interrupted.aborted ? 2 : 1);
}
