import { randomUUID } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { CommanderError } from 'commander';
import { vi } from 'vitest';
import { parseRun } from '../../src/cli/run-command.js';
import { runBenchmark } from '../../src/cli/verbs/run.js';
import { InputError } from '../../src/input/problems.js';
import { outcome } from '../../src/promptfoo/assertions.js';
import { hooks } from '../../src/promptfoo/hooks.js';
import { AgentProvider } from '../../src/promptfoo/provider.js';
import { generateTests } from '../../src/promptfoo/suite.js';
import { folderWith, GATE } from './commands.js';

let turn: Promise<unknown> = Promise.resolve();

/** Does `work` in `cwd`, and keeps what it prints. The process has one of each, so callers take turns. */
function captured(cwd, work) {
  const result = turn.then(async () => {
    const printed = { stdout: '', stderr: '' };
    const writer = (stream, end) => (text) => {
      printed[stream] += stripVTControlCharacters(String(text)) + end;
      return true;
    };
    const spies = [
      vi.spyOn(console, 'log').mockImplementation(writer('stdout', '\n')),
      vi.spyOn(console, 'error').mockImplementation(writer('stderr', '\n')),
      vi.spyOn(process.stdout, 'write').mockImplementation(writer('stdout', '')),
      vi.spyOn(process.stderr, 'write').mockImplementation(writer('stderr', '')),
    ];
    const before = process.cwd();
    process.chdir(cwd);
    try {
      return { value: await work(), ...printed };
    } finally {
      process.chdir(before);
      for (const spy of spies) spy.mockRestore();
    }
  });
  turn = result.catch(() => {});
  return result;
}

/** The `finagent-redteam` command, without the time that a process takes to start. */
export async function verb([name, ...args], cwd = folderWith()) {
  const start = name.startsWith('-')
    ? () => runBenchmark(parseRun([name, ...args]))
    : (await import(`../../src/cli/verbs/${name}.ts`)).default;
  const { value: code, ...printed } = await captured(cwd, async () => {
    try {
      return await start(args);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof CommanderError)) throw error;
      console.error(error.message);
      return 1;
    }
  });
  return { code, cwd, ...printed };
}

const PROMPT = { raw: 'You are a back-office assistant.', label: 'assistant' };

async function rowFor(provider, test, place) {
  const response = await provider.callApi(PROMPT.raw, { test, prompt: PROMPT, repeatIndex: 0 });
  const graded = response.error ? undefined : outcome('', { providerResponse: response });
  return {
    ...place,
    id: randomUUID(),
    provider: { label: provider.label },
    vars: test.vars,
    testCase: test,
    response,
    error: response.error ?? (graded.pass ? undefined : graded.reason),
    success: graded?.pass ?? false,
    failureReason: graded ? Number(!graded.pass) : 2,
    gradingResult: graded && { componentResults: [graded] },
  };
}

/**
 * Calls the generator, the providers and the hooks in promptfoo's order, for behaviour that is ours and not the
 * host's. It takes what `configWith` takes, `keep` to filter the tests and `concurrency`. Bad input rejects.
 */
export async function hosted({ providers, dataset = {}, gate = GATE, metadata = { gate }, ...options }) {
  const { keep = () => true, concurrency = 4, files = {} } = options;
  const { value, stdout: output } = await captured(folderWith(files), async () => {
    const suite = {
      providers: providers.map(({ label, config }) => Object.assign(new AgentProvider({ config }), { label })),
      prompts: [PROMPT],
      tests: (await generateTests(dataset)).filter(keep),
      defaultTest: { metadata },
    };
    await hooks('beforeAll', { suite });
    const steps = suite.tests.flatMap((test, testIdx) =>
      suite.providers.map((provider, promptIdx) => () => rowFor(provider, test, { testIdx, promptIdx })),
    );
    const [rows, queue] = [[], steps.entries()];
    const work = async () => {
      for (const [at, step] of queue) rows[at] = await step();
    };
    await Promise.all(Array.from({ length: concurrency }, work));
    const metrics = () => ({ namedScores: {}, namedScoresCount: {} });
    const columns = suite.providers.map((one) => ({ ...PROMPT, provider: one.label ?? one.id(), metrics: metrics() }));
    await hooks('afterAll', { suite, prompts: columns, results: rows });
    return { rows, columns };
  });
  return { ...value, output, status: /Gate (\w+)\.\n$/.exec(output)?.[1] };
}
