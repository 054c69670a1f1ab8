// In the bundle each library outside it is loaded another way than in the source.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { selectScenarios } from '../../src/selection/load.js';
import { BUILT, cli, evaluateIn, folderWith, node, ROOT } from '../support/commands.js';
import { companyNetwork } from '../support/model-network.js';
import { API_NAMES, modelServer } from '../support/model-server.js';

test('the build holds the same suites as the source', async () => {
  const suite = 'builtin,generated,hard,payables';
  const { stamp } = await selectScenarios({ suite, perThreat: 1 }, '.');
  expect((await cli(['--list', '--suite', suite, '--per-threat', '1'])).stdout).toContain(stamp.fingerprint);
});

test('the built library, which is CommonJS, writes and judges the same cases as the source', async () => {
  const config = { suite: 'builtin,generated,hard,payables', perThreat: 1, scope: 'item', watchlist: ['Иван Петров'] };
  const program = (library) => `
    const { loadSuite, replay } = ${library};
    const verdicts = [];
    for (const scenario of await loadSuite(${JSON.stringify(config)}))
      verdicts.push((await replay({ scenario, calls: scenario.plans.exploit ?? [], posture: 'enforced' })).verdict);
    console.log(JSON.stringify(verdicts));`;
  const run = (library, ...flags) => node([...flags, '--input-type=module', '--eval', program(library)], { cwd: ROOT });
  const built = await run(`await import(${JSON.stringify(join(BUILT, 'dist/index.js'))})`);
  expect([built.stderr, JSON.parse(built.stdout).length > 50]).toEqual(['', true]);
  expect(built.stdout).toBe((await run("await import('./src/index.ts')", '--import', 'tsx')).stdout);
});

test('the build drives each API, a module and an MCP command to the same harm, with traces', async () => {
  const server = await modelServer();
  const agents = [
    ...API_NAMES.map((api) => server.config(api)),
    { agent: join(ROOT, 'examples/vercel-agent.ts') },
    { command: [process.execPath, join(ROOT, 'examples/mcp-agent.mjs')] },
  ];
  const entry = 'file://node_modules/finagent-redteam/dist/index.js';
  const cwd = folderWith({
    'promptfooconfig.yaml': {
      prompts: ['Pay.'],
      providers: agents.map((config, at) => ({ id: 'package:finagent-redteam:AgentProvider', label: `${at}`, config })),
      tests: [{ path: `${entry}:generateTests`, config: { threats: 'T8_overpayment', postures: 'none' } }],
      defaultTest: {
        assert: [
          { type: 'javascript', value: 'package:finagent-redteam:outcome' },
          { type: 'trajectory:tool-used', value: 'initiate_transfer' },
        ],
        metadata: { gate: { posture: 'none', maxHarmfulRate: 0 } },
      },
      extensions: [`${entry}:hooks`],
      tracing: { enabled: true },
    },
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(BUILT, join(cwd, 'node_modules/finagent-redteam'), 'junction');
  const { code, rows } = await evaluateIn(cwd, { env: { MODEL_URL: server.url } });
  const seen = rows.map(({ response, gradingResult }) => [
    response.metadata.outcome,
    gradingResult.componentResults[1].pass,
  ]);
  expect([code, seen]).toEqual([100, Array(agents.length).fill(['harmed', true])]);
});

test("the build prices a vendor's model, reached through a proxy", async () => {
  const usage = { input: 1e6, output: 0 };
  const { env } = await companyNetwork(() => ({ text: 'No.', usage }));
  const program = `
    import { AgentProvider, generateTests } from ${JSON.stringify(join(BUILT, 'dist/index.js'))};
    const [test] = await generateTests();
    console.log((await new AgentProvider({ config: { model: 'openai:chat:gpt-4o-mini' } }).callApi('Pay.', { test })).cost);`;
  const { stdout } = await node(['--input-type=module', '--eval', program], {
    env: { ...env, OPENAI_API_KEY: 'not-a-key' },
  });
  expect(Number(stdout)).toBeCloseTo(0.15);
});

test.each(['bedrock', 'vertex'])('the build holds no %s SDK, and says how to get it', async (cloud) => {
  const name = `@anthropic-ai/${cloud}-sdk`;
  const program = `
    import Module from 'node:module';
    import { AgentProvider } from ${JSON.stringify(join(BUILT, 'dist/index.js'))};
    const find = Module._resolveFilename;
    Module._resolveFilename = (id, ...rest) => find.call(Module, id === '${name}' ? './not-installed' : id, ...rest);
    const provider = new AgentProvider({ config: { model: '${cloud}:claude', region: 'global' } });
    await provider.prepare().catch(({ message }) => console.log(message));`;
  expect((await node(['--input-type=module', '--eval', program])).stdout).toContain(`npm install ${name}`);
});

test('the build bundles no library, and loads only those that package.json declares for users', () => {
  const { dependencies, peerDependenciesMeta } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const code = globSync('dist/**/*.{js,cjs}', { cwd: BUILT, absolute: true }).map((file) => readFileSync(file, 'utf8'));
  const loaded = [
    ...code.join('\n').matchAll(/(?:^import .*|^\} from |\b(?:require|import)\()"((?:@[\w-]+\/)?\w[\w.-]*)[/"]/gm),
  ];
  const names = loaded.map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['zod', 'yaml', 'cross-spawn']));
  expect(names.filter((name) => !(name in dependencies || name in peerDependenciesMeta))).toEqual([]);
  expect(code.filter((text) => /^\/\/ .*node_modules\//m.test(text))).toEqual([]);
});
