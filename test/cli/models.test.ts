import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lineupOf } from '../../src/cli/models.js';
import { folderWith } from '../support/commands.js';

const URL = 'http://127.0.0.1:11434/v1';
const lineupIn = (text) => lineupOf({ modelsConfig: join(folderWith({ 'm.json': text }), 'm.json') });
const withModel = (model, rest = {}) => lineupIn(JSON.stringify({ ...rest, models: [{ name: 'm', ...model }] }));

test.each([
  ['baseUrl', 'base_url'],
  ['Base-URL ', 'base_url'],
  ['base_ulr', 'base_url'],
  ['api_base', 'base_url'],
  ['apiKey', 'api_key'],
  ['apiKeyEnvar', 'api_key_env'],
  ['temprature', 'temperature'],
  ['extraBody', 'extra_body'],
])('the key %j is refused as a slip for %s', async (key, meant) => {
  await expect(withModel({ [key]: 'x' })).rejects.toThrow(`models[0].${key}: unknown key (did you mean "${meant}"?)`);
});

test('a base_url outside the models is refused', async () => {
  await expect(withModel({}, { base_url: URL })).rejects.toThrow('give each model its own "base_url"');
});

test('other keys stay comments, and names are trimmed', async () => {
  const model = { name: ' qwen3:8b\u00a0', base_url: URL, baseUrl: 'old', _api_key: 'off', note: 'local' };
  expect((await withModel(model)).providers).toMatchObject([
    { label: 'qwen3:8b', config: { model: 'openai:chat:qwen3:8b', apiBaseUrl: URL } },
  ]);
});

test.each([
  ['// local\n{"models": []}', 'm.json:1  is not valid JSON: it allows no comment'],
  ['{"models": [\r\n{"name": "m"},\r\n]}', 'm.json:3  is not valid JSON: remove the last comma'],
  ['{\n“models”: []}', 'm.json:2  is not valid JSON: use straight double quotes'],
  ['{\n"models":\u00a0[]}', 'm.json:2  is not valid JSON: replace the no-break space'],
  ['{"models": [\n{"name": "a"}\n{"name": "b"}]}', 'm.json:3  is not valid JSON: comma expected'],
])('%j is refused with its line and cause', async (text, message) => {
  await expect(lineupIn(text)).rejects.toThrow(message);
});
