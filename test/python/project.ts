import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, afterEach, expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { unpackEpisode } from '../../src/episode/episode.js';
import { judged } from '../../src/run/judge.js';
import { evaluateIn, folderWith, ROOT } from '../support/commands.js';

// Everything but loopback comes here and is refused, so a trace upload or a tokenizer's download fails the test.
const sought = [];
const proxy = createServer((request, response) => {
  sought.push(request.url);
  response.writeHead(403).end();
}).on('connect', (request, socket) => {
  sought.push(request.url);
  socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
});
await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
afterEach(() => expect(sought.filter((address) => !address.includes('promptfoo'))).toEqual([]));

export function envFor(model) {
  const url = `http://127.0.0.1:${proxy.address().port}`;
  return {
    ...Object.fromEntries(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].map((name) => [name, url])),
    NO_PROXY: '127.0.0.1',
    no_proxy: '127.0.0.1',
    OPENAI_AGENTS_DISABLE_TRACING: '1',
    LANGSMITH_TRACING: 'false',
    MODEL: 'stand-in',
    MODEL_URL: model.url,
    LOCAL_BASE_URL: model.url,
    LOCAL_API_KEY: 'no-key',
  };
}

/** A user's project: a copy of examples/python, with the built package installed. */
export function project(files = {}) {
  const folder = folderWith(files);
  cpSync(join(ROOT, 'examples/python'), folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/finagent-redteam'));
  return folder;
}

const children = [];
afterAll(() => {
  for (const child of children) child.kill();
});

/** Starts a program of the virtual environment, which keeps its own files in the project. */
export function start(program, args, cwd, env) {
  const child = spawn(program, args, { cwd, env: { ...process.env, XDG_DATA_HOME: cwd, XDG_CACHE_HOME: cwd, ...env } });
  children.push(child);
  const started = { output: '', closed: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (started.output += text));
  return started;
}

/** Runs one of the shipped configs on another dataset, and gives each scenario's episode and verdict by its id. */
export async function promptfooEval(folder, name, { dataset, provider = {}, model, args = [], env = {} }) {
  const config = parse(readFileSync(join(folder, `promptfooconfig.${name}.yaml`), 'utf8'));
  config.tests[0].config = dataset;
  Object.assign(config.providers[0].config, provider);
  writeFileSync(join(folder, 'promptfooconfig.yaml'), stringify(config));
  const run = await evaluateIn(folder, { args, env: { ...envFor(model), ...env } });
  expect(run.rows, run.output).not.toEqual([]);
  const episodes = run.rows.map(({ response }) => judged(unpackEpisode(response.metadata.episode)));
  return { ...run, judged: Object.fromEntries(episodes.map((one) => [one.episode.scenario.id, one])) };
}

export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
