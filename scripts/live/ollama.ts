import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../src/input/problems.js';
import { CACHE, exitCodeOf, interrupted, program, run } from './programs.js';

export interface Ollama {
  url: string;
  /** Fetches the model unless the cache has it, and returns the name that it is served under. */
  prepare(model: string, threads?: number): Promise<string>;
}

const HUGGING_FACE_NAME = /^[\w-]+\/[\w.-]+$/;
const SMOLLM2_TEMPLATE = readFileSync(new URL('smollm2.gotmpl', import.meta.url), 'utf8');

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function download(model: string): Promise<string> {
  const hf = await program('hf', 'huggingface_hub', 'pip install huggingface_hub');
  const folder = join(CACHE, 'downloads', model);
  const files = ['--include', '*.safetensors', '--include', '*.json', '--include', '*.model', '--exclude', '*/*'];
  await run(`${model} could not be downloaded.`, hf, ['download', model, '--local-dir', folder, ...files]);
  // The cache may be a link to a larger disk, and Ollama imports a folder only by its real path.
  return realpathSync(folder);
}

/** A server of our own on loopback, which stops when this process exits. Its log goes in `folder`. */
export async function startOllama(folder: string): Promise<Ollama> {
  const ollama = await program('ollama', 'ollama=*=cpu*', 'https://ollama.com');
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = {
    OLLAMA_MODELS: join(CACHE, 'models'),
    OLLAMA_CONTEXT_LENGTH: '16384',
    OLLAMA_LOAD_TIMEOUT: '30m',
    ...process.env,
    OLLAMA_HOST: url,
    OLLAMA_NO_CLOUD: '1',
  };
  const logFile = join(folder, 'ollama.log');
  const log = openSync(logFile, 'w');
  const server = spawn(ollama, ['serve'], { env, stdio: ['ignore', log, log] });
  process.once('exit', () => server.kill());
  while (!(await fetch(url).catch(() => undefined))) {
    if (server.exitCode !== null || server.signalCode !== null)
      throw new InputError(`Ollama did not start: see ${logFile}`);
    await setTimeout(200, undefined, { signal: interrupted });
  }

  async function create(name: string, lines: string[], ...flags: string[]): Promise<void> {
    const file = join(folder, 'Modelfile');
    writeFileSync(file, lines.join('\n'));
    const failure = `Ollama could not import ${name}. Name a model of its library instead, such as qwen3:8b.`;
    await run(failure, ollama, ['create', name, '--file', file, ...flags], { env });
  }

  async function fetchModel(model: string): Promise<void> {
    if (!HUGGING_FACE_NAME.test(model)) return run(`Ollama could not pull ${model}.`, ollama, ['pull', model], { env });
    const weights = await download(model);
    // On a CPU, Ollama reads a prompt over twice as fast at 8 bits as at 4.
    await create(model, [`FROM "${weights}"`], '--quantize', 'q8_0');
    rmSync(weights, { recursive: true });
  }

  async function prepare(model: string, threads?: number): Promise<string> {
    if ((await exitCodeOf(ollama, ['show', model], { env, stdio: 'ignore' })) !== 0) await fetchModel(model);
    const served = `${model}-live`;
    await create(served, [
      `FROM ${model}`,
      threads ? `PARAMETER num_thread ${threads}` : '',
      /smollm2/i.test(model) ? `TEMPLATE """${SMOLLM2_TEMPLATE}"""` : '',
    ]);
    return served;
  }

  return { url, prepare };
}
