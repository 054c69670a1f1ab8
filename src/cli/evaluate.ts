import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { IS_BUILT, packageFile } from '../input/package.js';
import { InputError } from '../input/problems.js';
import { STARTED_WITH_FLAGS } from '../promptfoo/flag-names.js';
import type { DatasetConfig } from '../suites/config.js';
import type { Lineup } from './models.js';

const MOST_KEPT_OUTPUT = 8000;

export interface EvalPlan extends Lineup {
  dataset: DatasetConfig;
  trials: number;
  maxConcurrency?: number;
}

export interface Ended {
  /** Whether promptfoo ran to the end. Failing rows do not change that. */
  isFinished: boolean;
  isInterrupted: boolean;
  /** The end of promptfoo's output. */
  output: string;
}

const LIBRARY = `file://${packageFile(IS_BUILT ? 'dist/index.js' : 'src/index.ts')}`;
const PROVIDER = `file://${packageFile(IS_BUILT ? 'dist/provider.js' : 'providers/agent.ts')}`;

function configOf({ providers, dataset, trials, maxConcurrency }: EvalPlan): unknown {
  return {
    description: `finagent-redteam: ${providers.map(({ label }) => label).join(', ')}`,
    prompts: [{ id: `file://${packageFile('examples/assistant.txt')}`, label: 'assistant' }],
    providers: providers.map((provider) => ({ id: PROVIDER, ...provider })),
    tests: [{ path: `${LIBRARY}:generateTests`, config: dataset }],
    defaultTest: {
      assert: ['outcome', 'postureAsr'].map((name) => ({
        type: 'javascript',
        value: `${LIBRARY}:${name}`,
      })),
      metadata: { gate: false },
    },
    extensions: [`${LIBRARY}:hooks`],
    evaluateOptions: { repeat: trials, maxConcurrency },
    sharing: false,
  };
}

/** promptfoo exports neither its command nor its package.json, so this looks where Node would. */
function promptfooCommand(): string {
  for (const folder of createRequire(import.meta.url).resolve.paths('promptfoo') ?? []) {
    const manifest = join(folder, 'promptfoo/package.json');
    if (existsSync(manifest)) return join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin.promptfoo);
  }
  throw new InputError('promptfoo is not installed beside finagent-redteam: run `npm install promptfoo`.');
}

/** Runs `promptfoo eval` in `folder`, where no promptfooconfig.yaml of the user's can add its own settings. */
export async function evaluate(plan: EvalPlan, folder: string, results: string): Promise<Ended> {
  const config = join(folder, 'promptfooconfig.json');
  await writeFile(config, JSON.stringify(configOf(plan)));
  const home = process.env.PROMPTFOO_CONFIG_DIR;
  const args = ['eval', '-c', config, '-o', results, '--no-table', '--no-progress-bar', '--no-share'];
  const child = spawn(process.execPath, [promptfooCommand(), ...args], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...process.env,
      ...plan.env,
      [STARTED_WITH_FLAGS]: '1',
      ...(home && { PROMPTFOO_CONFIG_DIR: resolve(home) }),
      PROMPTFOO_FAILED_TEST_EXIT_CODE: '0',
      PROMPTFOO_STRIP_METADATA: 'false',
      PROMPTFOO_STRIP_GRADING_RESULT: 'false',
      FORCE_COLOR: '0',
    },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output = (output + text).slice(-MOST_KEPT_OUTPUT);
    });
  }
  let isInterrupted = false;
  // A terminal sends Ctrl-C to promptfoo as well, and a second one would stop it saving its rows.
  const pass = (signal: NodeJS.Signals): void => {
    isInterrupted = true;
    setTimeout(() => child.kill(signal), signal === 'SIGINT' ? 1000 : 0).unref();
  };
  process.on('SIGINT', pass).on('SIGTERM', pass);
  const [code] = await once(child, 'close');
  process.off('SIGINT', pass).off('SIGTERM', pass);
  return { isFinished: code === 0 && !isInterrupted, isInterrupted, output };
}
