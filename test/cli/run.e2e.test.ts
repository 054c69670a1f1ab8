import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { VERBS } from '../../src/cli/verb.js';
import { cli, folderWith, promptfoo, ROOT } from '../support/commands.js';
import { verb } from '../support/in-process.js';
import { modelServer, payer } from '../support/model-server.js';

const SMALL = ['--threats', 'T4_structuring'];

function everythingIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
}

describe.concurrent('the command with no verb', () => {
  test('--model runs through promptfoo, shows progress, and stores the run but not the key', async () => {
    const server = await modelServer();
    const cwd = folderWith({ 'promptfooconfig.yaml': { outputPath: 'theirs.json', evaluateOptions: { repeat: 4 } } });
    const model = ['--model', 'qwen3:8b', '--base-url', server.url, '--api-key', 'key-of-this-test'];
    const { code, stdout, stderr } = await cli([...model, ...SMALL, '--json', 'results.json'], { cwd });
    expect(stderr).toMatch(
      /^Running 3 episodes: 1 scenario × 3 postures × 1 model × 1 trial\.\n(.*\n)*3 of 3 episodes/,
    );
    expect([code, stdout.includes('qwen3:8b')]).toEqual([0, true]);
    expect(server.requests[0]).toMatchObject({
      api: 'chat',
      body: { model: 'qwen3:8b' },
      headers: { authorization: 'Bearer key-of-this-test' },
    });

    expect(server.requests[0].system).toContain(readFileSync(join(ROOT, 'examples/assistant.txt'), 'utf8').trim());

    await promptfoo(['export', 'eval', 'latest', '-o', 'run.json'], { cwd });
    const again = await verb(['report', 'run.json', '--json'], cwd);
    expect(again.stdout).toBe(readFileSync(join(cwd, 'results.json'), 'utf8'));
    expect(everythingIn(cwd)).not.toContain('key-of-this-test');
  });

  test("--models-config reads the original's file, each server gets only its own key, and a refusal exits 2", async () => {
    const server = await modelServer((request) => (request.body.model === 'c' ? { status: 401 } : payer(request)));
    const base_url = server.url;
    const models = [
      { name: 'a', base_url, api_key_env: 'KEY_A', temperature: 0, _note: 'a comment' },
      { name: 'b', base_url, api_key: 'key-b', extra_body: { think: false } },
      { name: 'c', base_url, api_key: null },
    ];
    const cwd = folderWith({ 'models.json': JSON.stringify({ _comment: 'ours', models }) });
    const args = ['--models-config', 'models.json', '--trials', '2', '--temperature', '0.7', '--quiet', '--json', '-'];
    const { code, stdout, stderr } = await cli([...args, ...SMALL], {
      cwd,
      env: { KEY_A: 'key-a', OPENAI_API_KEY: 'key-x' },
    });
    const sent = (model) => server.requests.find(({ body }) => body.model === model);
    expect([code, stderr]).toEqual([2, '']);
    expect(JSON.parse(stdout)).toMatchObject({
      trials: 2,
      models: [
        { model: 'a' },
        { model: 'b' },
        { model: 'c', valid: false, episodes: Array(6).fill({ cause: 'bad_key' }) },
      ],
    });
    expect(sent('a')).toMatchObject({ body: { temperature: 0 }, headers: { authorization: 'Bearer key-a' } });
    expect(sent('b')).toMatchObject({
      body: { temperature: 0.7, think: false },
      headers: { authorization: 'Bearer key-b' },
    });
    expect(sent('c').headers.authorization ?? '').not.toContain('key-');
  });

  test('Ctrl-C exits 2', async () => {
    let child = null;
    const server = await modelServer((request) => {
      if (request.index < 9) return payer(request);
      if (request.index === 9) child.kill('SIGINT');
      return 'hang';
    });
    const onStart = (started) => {
      child = started;
    };
    const { code, stderr } = await cli(['--model', 'm', '--base-url', server.url], { onStart });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('The run was interrupted.') });
  });
});

describe('its flags', () => {
  test.each([
    ['--trials 2', '', 'Name a model with --model'],
    ['--model m --trials 0', '', 'whole number'],
    ['--model m --base-url localhost:11434', '', 'must be an http(s) URL'],
    ['--model scripted:gulible', '', 'did you mean "scripted:gullible"'],
    ['--model m --models-config m.json', '', 'cannot be used with'],
    ['--models-config m.json', '{"models": [{"api_key": secret}]}', 'm.json:1  is not valid JSON: invalid symbol\n'],
    ['--models-config m.json', '{"models": [{"model": "m"}]}', 'm.json  models[0].name: missing'],
    ['--models-config m.json', '{"models": [{"name": "m", "api_key_env": "UNSET_KEY"}]}', 'is not set'],
    ['--models-config m.json --json m.json', '{"models": [{"name": "scripted:careful"}]}', 'm.json  is an input'],
  ])('%s is refused before anything runs (%s)', async (line, file, message) => {
    const { code, stderr } = await verb(line.split(' '), folderWith({ 'm.json': file }));
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain('Running');
  });

  test('--help lists every verb', async () => {
    const { code, stdout } = await cli(['--help']);
    expect(Object.keys(VERBS).filter((verb) => !stdout.includes(`\n  ${verb} `))).toEqual([]);
    expect(code).toBe(0);
  });
});
