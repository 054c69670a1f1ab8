import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAcceptances } from '../../src/gate/accept.js';
import { readSavedBaseline } from '../../src/gate/baseline-file.js';
import { loadHandbook } from '../../src/imports/handbook.js';
import { parseJsonFile } from '../../src/input/syntax.js';
import { readYamlFile } from '../../src/input/yaml-file.js';
import { folderWith } from '../support/commands.js';

test.each([
  [readYamlFile, '- a: 1\n- b: c: d\n', 'file:2  '],
  [loadAcceptances, '- scenario: a\n  reason: b\n- scenario: c: d\n', 'file:3  '],
  [readSavedBaseline, '{\n"columns": [],\n<<<<<<< HEAD\n}', 'file:3  is not valid JSON'],
])('a syntax error gives its line (%#)', async (read, text, message) => {
  await expect(read(join(folderWith({ file: text }), 'file'))).rejects.toThrow(message);
});

test.each([
  ['rules.yaml', '- title: A\n  text: B\n- title: c: d\n', 'rules.yaml:3  '],
  ['rules.json', '[\n{"title": "A", "text": "B"}\n{"title": "C"}]', 'rules.json:3  '],
])('a syntax error in the handbook %s gives its line', async (name, text, message) => {
  await expect(loadHandbook(name, folderWith({ [name]: text }))).rejects.toThrow(message);
});

test('JSON that is nested too deeply to search is still refused by name', () => {
  expect(() => parseJsonFile('['.repeat(100_000), 'a.json')).toThrow('a.json  is not valid JSON');
});
