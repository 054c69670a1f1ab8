import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { InputError } from '../../src/input/problems.js';
import { folderWith } from '../support/commands.js';

/** To hunt for faults, set FUZZ_SEED to another number and FUZZ_TIMES to a multiple of the cases. */
export function runs(cases) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: cases * Number(process.env.FUZZ_TIMES ?? 1) };
}

let folder = '';

/** One folder for a test file, as a new one for each of thousands of cases would be slow. */
export function saved(name, content) {
  if (!existsSync(folder)) folder = folderWith();
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** What `read` gives, or undefined if it refuses with an input error that names `where`. Any other error is thrown. */
export async function unlessRefused(where, read) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError && error.message.includes(where)) return undefined;
    throw error;
  }
}

/** Text made of these pieces, which reaches a parser's branches far more often than random characters do. */
export function textOf(pieces, maxLength = 20) {
  return fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((chosen) => chosen.join(''));
}

export const anyText = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }));

export const UNICODE = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

export const encoding = fc.constantFrom(...UNICODE);

/** `undefined` removes the key. An object with its own `toString` makes String() and Number() throw. */
const oddValue = fc.constantFrom(
  undefined,
  undefined,
  null,
  true,
  0,
  -1,
  1.5,
  1e15,
  '',
  'x',
  [],
  [[]],
  {},
  { toString: 0 },
);

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])]);
}

export function changed(data, [key, ...rest], value) {
  const inner = rest.length > 0 ? changed(data[key], rest, value) : value;
  if (Array.isArray(data)) return data.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]));
  const { [key]: _, ...others } = data;
  return inner === undefined ? others : { ...data, [key]: inner };
}

/** One part of `data`, and an odd value for it. */
export function changeTo(data, isWanted = (_) => true) {
  return fc.noBias(fc.tuple(fc.constantFrom(...pathsIn(data).filter(isWanted)), oddValue));
}
