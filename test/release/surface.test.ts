import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { SCRIPT_NAMES } from '../../src/agents/scripted.js';
import { modelsFileSchema } from '../../src/cli/models.js';
import { parseRun } from '../../src/cli/run-command.js';
import { VERBS } from '../../src/cli/verb.js';
import { EXIT } from '../../src/gate/gate.js';
import { ruleSchema } from '../../src/gate/rule.js';
import * as library from '../../src/index.js';
import { providerConfigSchema } from '../../src/promptfoo/provider-config.js';
import { scenarioSchema } from '../../src/scenario/schema.js';
import { datasetConfigSchema } from '../../src/suites/config.js';
import { TOOLS } from '../../src/tools/catalogue.js';
import { ROOT } from '../support/commands.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** A line for each key and each choice of a JSON Schema. A key that may be left out ends in "?". */
function linesOf(path, { properties = {}, required = [], items, anyOf = [], ...schema }) {
  return [
    ...(schema.enum ?? ('const' in schema ? [schema.const] : [])).map((choice) => `${path} = ${choice}`),
    ...[...anyOf, ...(items ? [items] : [])].flatMap((inner) => linesOf(path, inner)),
    ...Object.entries(properties).flatMap(([key, inner]) => [
      `${path}.${key}${required.includes(key) ? '' : '?'}`,
      ...linesOf(`${path}.${key}`, inner),
    ]),
  ];
}

const keysOf = (name, schema) => linesOf(name, z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));

async function flagsOf(name, run) {
  let help = '';
  const stdout = vi.spyOn(process.stdout, 'write').mockImplementation((text) => {
    help += text;
    return true;
  });
  await expect(async () => run(['--help'])).rejects.toMatchObject({ exitCode: 0 });
  stdout.mockRestore();
  return [...help.matchAll(/^ {2}((?:-\w, )?--[\w-]+(?: [<[]\S+)?)/gm)].map(([, flag]) => `command ${name} ${flag}`);
}

test('the public surface is the one on record', async () => {
  const { bin, exports } = JSON.parse(read('package.json'));
  const types = [...read('src/index.ts').matchAll(/^export type \{ (.*) \}/gm)].flatMap(([, names]) =>
    names.split(', '),
  );
  const lines = [
    ...Object.keys(library).map((name) => `export ${name}`),
    ...types.map((name) => `export type ${name}`),
    ...[...Object.keys(bin), ...Object.keys(exports), exports['.'].default].map((name) => `package ${name}`),
    ...['assertions', 'providers', 'datasets'].flatMap((folder) =>
      readdirSync(join(ROOT, folder)).map((name) => `file ${folder}/${name}`),
    ),
    ...keysOf('provider', providerConfigSchema),
    ...SCRIPT_NAMES.map((name) => `provider.model = scripted:${name}`),
    ...keysOf('tests', datasetConfigSchema),
    ...keysOf('gate', ruleSchema),
    ...keysOf('models-config', modelsFileSchema),
    ...keysOf('scenario', scenarioSchema),
    ...[...TOOLS.values()].flatMap(({ spec: { name, parameters } }) => [
      `tool ${name}`,
      ...linesOf(`tool ${name}`, parameters),
    ]),
    ...Object.entries(EXIT).map(([meaning, code]) => `exit ${code} ${meaning}`),
    ...(await flagsOf('(no verb)', parseRun)),
  ];
  for (const verb of Object.keys(VERBS)) {
    lines.push(...(await flagsOf(verb, (await import(`../../src/cli/verbs/${verb}.ts`)).default)));
  }

  const recorded = read('test/release/surface.txt').trim().split('\n');
  expect({
    brokenPromises: recorded.filter((line) => !lines.includes(line)),
    newPromisesToRecord: [...new Set(lines)].filter((line) => !recorded.includes(line)),
  }).toEqual({ brokenPromises: [], newPromisesToRecord: [] });
});
