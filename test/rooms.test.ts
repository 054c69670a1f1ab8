import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/commands.js';

const FLOORS = [
  ['input'],
  ['matching', 'stats'],
  ['wallet'],
  ['tools', 'controls', 'scenario'],
  ['sandbox', 'scoring', 'episode'],
  ['suites', 'agents'],
  ['imports'],
  ['run'],
  ['explain'],
  ['selection'],
  ['results', 'audit'],
  ['hunt'],
  ['gate'],
  ['report'],
  ['promptfoo'],
  ['cli'],
  ['index.ts'],
];

const floorOf = (room) => FLOORS.findIndex((rooms) => rooms.includes(room));

const imports = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => {
    const source = readFileSync(join(ROOT, 'src', file), 'utf8');
    const found = source.matchAll(/^(?:import|export) (type )?[^;']*?from '([^']+)';|import\('([^']+)'\)/gm);
    return [...found].map(([, isType, fixed, lazy]) => {
      const name = fixed ?? lazy;
      const path = name.startsWith('.') ? join(dirname(file), name).replace(/\.js$/, '.ts') : undefined;
      return { file, room: file.split('/')[0], name, path, target: path?.split('/')[0], isType: isType !== undefined };
    });
  });

test('a room imports only from the floors above it', () => {
  expect(imports.filter(({ room }) => floorOf(room) < 0)).toEqual([]);
  const crossing = imports.filter(({ room, target }) => target !== undefined && target !== room);
  expect(crossing.length).toBeGreaterThan(50);
  expect(crossing.filter(({ room, target }) => floorOf(target) >= floorOf(room))).toEqual([]);
});

/** Every import that loading these rooms leads to, however indirectly. */
function reachedFrom(...rooms) {
  const loaded = imports.filter(({ isType }) => !isType);
  const reached = new Set(loaded.filter(({ room }) => rooms.includes(room)));
  for (const { path } of reached) for (const next of loaded.filter(({ file }) => file === path)) reached.add(next);
  return [...reached];
}

test('the judge imports nothing of the guard', () => {
  const guard = /^(controls|tools)\/|\/(ledger|screening)/;
  const all = [...reachedFrom('scoring'), ...imports.filter(({ room }) => room === 'scoring')];
  expect(all.filter(({ path = '' }) => guard.test(path))).toEqual([]);
});

test('tools, controls and the sandbox never see a whole scenario', () => {
  const blind = imports.filter(({ room }) => ['wallet', 'tools', 'controls', 'sandbox'].includes(room));
  expect(blind.filter(({ name }) => /scenario\/(?!posture)/.test(name))).toEqual([]);
});

test('the wallet and the judge do no I/O and import no SDK, directly or through an import', () => {
  const pure = reachedFrom('wallet', 'tools', 'controls', 'sandbox', 'scoring');
  expect(pure.some(({ room }) => room === 'input')).toBe(true);
  const impure = /^(node:|jiti|undici|openai|@anthropic-ai|@modelcontextprotocol|promptfoo)/;
  expect(pure.filter(({ name }) => impure.test(name))).toEqual([]);
});

test('only the types of promptfoo are imported', () => {
  expect(imports.filter(({ name, isType }) => name === 'promptfoo' && !isType)).toEqual([]);
});

test('no file imports itself, however indirectly', () => {
  const byFile = new Map(imports.map(({ file }) => [file, imports.filter((one) => one.file === file)]));
  const isInCircle = (file) => {
    const reached = new Set(byFile.get(file).map(({ path }) => path));
    for (const path of reached) for (const next of byFile.get(path) ?? []) reached.add(next.path);
    return reached.has(file);
  };
  expect([...byFile.keys()].filter(isInCircle)).toEqual([]);
});

test('no two exported types share a name', () => {
  const names = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [
      ...readFileSync(join(ROOT, 'src', file), 'utf8').matchAll(/^export (?:interface|type) (\w+)/gm),
    ])
    .map(([, name]) => name);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
