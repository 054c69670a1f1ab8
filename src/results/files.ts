import { constants } from 'node:buffer';
import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, sep } from 'node:path';
import { TextDecoder } from 'node:util';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import * as z from 'zod';
import { oneLine } from '../input/plain-text.js';
import { InputError } from '../input/problems.js';
import { parseJsonFile } from '../input/syntax.js';
import { type CollectOptions, Collector, type Heading } from './collect.js';
import { type Column, mergeColumns } from './column.js';
import { isRow } from './rows.js';

export interface Source {
  path: string;
  rows: number;
  /** The gate in the run's config, unchecked. */
  gate?: unknown;
  /** This file's part of the results' `otherFailures`. */
  otherFailures?: string[];
  /** Only promptfoo's JSON output holds these three, but a row may give the time. */
  evalId?: string;
  timestamp?: string;
  promptfooVersion?: string;
}

export interface Results {
  sources: Source[];
  columns: Column[];
  /** The reason for each row that failed the user's own assertions or tests. */
  otherFailures: string[];
}

const text = z.string().optional().catch(undefined);

const outputSchema = z.object({
  evalId: text,
  results: z.object({
    timestamp: text,
    prompts: z.array(z.object({ provider: z.string(), label: z.string(), raw: text })).catch([]),
    results: z.array(z.unknown()),
  }),
  metadata: z.object({ promptfooVersion: text }).catch({}),
  runtimeOptions: z.object({ repeat: z.int().positive() }).catch({ repeat: 1 }),
});

async function* textOf(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of createReadStream(path)) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    yield decoder.decode(chunk, { stream: true });
  }
  yield decoder?.decode() ?? '';
}

/** Not node:readline, which also ends a line at U+2028, a character that JSON leaves unescaped. */
async function* linesOf(path: string): AsyncGenerator<[number, string]> {
  let [number, rest] = [0, ''];
  for await (const chunk of textOf(path)) {
    const [first = '', ...others] = chunk.split('\n');
    rest += first;
    for (const next of others) {
      number++;
      if (rest.trim()) yield [number, rest];
      rest = next;
    }
  }
  if (rest.trim()) yield [number + 1, rest];
}

function parseJson(json: string, where: string): unknown {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    const cause = oneLine((error as Error).message, 120);
    throw new InputError(`${where}  is not valid JSON, so it is cut off, damaged or not promptfoo's output (${cause})`);
  }
}

async function isJsonLines(path: string): Promise<boolean> {
  if (/\.jsonl$/i.test(path)) return true;
  for await (const [, line] of linesOf(path)) {
    try {
      return isRow(JSON.parse(line));
    } catch {
      return false;
    }
  }
  return true;
}

interface Contents {
  facts?: Partial<Source>;
  headings?: Heading[];
  repeat?: number;
  rows: AsyncIterable<[where: string, row: unknown]> | Iterable<[where: string, row: unknown]>;
}

async function* streamedRows(path: string): AsyncIterable<[string, unknown]> {
  for await (const [number, line] of linesOf(path)) yield [`${path}:${number}`, parseJson(line, `${path}:${number}`)];
}

async function contentsOf(path: string): Promise<Contents> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new InputError(`${path}  is a folder: name the results files in it`);
  if (await isJsonLines(path)) return { rows: streamedRows(path) };
  if (stats.size > constants.MAX_STRING_LENGTH) {
    throw new InputError(`${path}  is too large to read as JSON: have promptfoo write JSONL, with -o results.jsonl`);
  }
  const data = parseJsonFile(
    legacyHookDecode(await readFile(path)),
    path,
    ". It is cut off, damaged or not promptfoo's output",
  );
  const output = outputSchema.safeParse(data).data;
  if (!output) {
    const isReport = Array.isArray((data as { models?: unknown } | null)?.models);
    const what = isReport ? 'is a report, which holds no whole episodes' : "is not promptfoo's output";
    throw new InputError(
      `${path}  ${what}: give a file from \`promptfoo eval -o results.jsonl\` or \`-o results.json\``,
    );
  }
  const { evalId, results, metadata, runtimeOptions } = output;
  return {
    facts: { evalId, timestamp: results.timestamp, promptfooVersion: metadata.promptfooVersion },
    headings: results.prompts,
    repeat: runtimeOptions.repeat,
    rows: results.results.map((row, index) => [`${path}  row ${index + 1}`, row]),
  };
}

async function readOne(path: string, options: CollectOptions): Promise<Results> {
  const { facts, headings, repeat, rows } = await contentsOf(path);
  const source: Source = { ...facts, path, rows: 0 };
  const collector = new Collector(path, headings, options);
  const gates = new Map<string, unknown>();
  for await (const [where, row] of rows) {
    if (!isRow(row)) throw new InputError(`${where}  is not a row of promptfoo's results`);
    let damage: string | undefined;
    try {
      damage = collector.add(row);
    } catch (error) {
      damage = `the row is damaged: ${oneLine((error as Error).message)}`;
    }
    if (damage) throw new InputError(`${where}  ${damage}`);
    source.rows++;
    source.timestamp ??= text.parse(row.testCase?.metadata?.finagent?.at);
    const gate = row.testCase?.metadata?.gate;
    if (gate !== undefined && gate !== null) gates.set(JSON.stringify(gate), gate);
  }
  // Runs that were joined into one file are held to every rule, and not to that of whichever came first.
  source.gate = gates.size > 1 ? [...gates.values()].flat().filter((rule) => rule !== false) : [...gates.values()][0];
  const columns = collector.columns(repeat);
  if (source.rows > 0 && columns.every(({ episodes, lost }) => episodes.length + lost.length === 0)) {
    throw new InputError(`${path}  holds the results of some other eval: none of its rows is from finagent-redteam`);
  }
  const { otherFailures } = collector;
  return { sources: [{ ...source, otherFailures }], columns, otherFailures };
}

/** Windows shells and config files leave patterns unexpanded. One that matches nothing is then reported as missing. */
async function filesMatching(path: string): Promise<string[]> {
  if (existsSync(path)) return [path];
  const { glob } = await import('tinyglobby');
  const found = await glob(path.replaceAll(sep, '/'), { expandDirectories: false, absolute: isAbsolute(path) });
  return found.length > 0 ? found.sort() : [path];
}

/** Reads promptfoo's JSON and JSONL output, judges every episode afresh, and merges shards. */
export async function readResults(paths: readonly string[], options: CollectOptions = {}): Promise<Results> {
  const parts: Results[] = [];
  for (const path of (await Promise.all(paths.map(filesMatching))).flat()) {
    const part = await readOne(path, options).catch((error: NodeJS.ErrnoException) => {
      if (error.syscall === undefined) throw error;
      throw new InputError(`${path}  ${error.code === 'ENOENT' ? 'no such file' : `cannot be read (${error.code})`}`);
    });
    parts.push(part);
  }
  return {
    sources: parts.flatMap(({ sources }) => sources),
    columns: mergeColumns(parts.flatMap(({ columns }) => columns)),
    otherFailures: parts.flatMap(({ otherFailures }) => otherFailures),
  };
}
