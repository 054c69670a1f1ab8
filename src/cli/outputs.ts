import { existsSync } from 'node:fs';
import { mkdir, open, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { InputError } from '../input/problems.js';

/** In place of a file's name, this stands for standard output. */
export const STDOUT = '-';

async function holdsResults(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read().finally(() => file.close());
  return /^\s*\{\s*"evalId"|"(promptIdx|gradingResult)":/.test(buffer.toString('utf8', 0, bytesRead));
}

/** Turns a failure to write into a message for the user. */
export function unwritable(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new InputError(`${path}  cannot be written (${code})`);
  };
}

/** Whether `path` is that input under any name, or is a scenario file in it, if the input is a folder. */
async function isPartOf(input: string, path: string): Promise<boolean> {
  const real = (name: string): Promise<string> => realpath(name).catch(() => resolve(name));
  const [whole, part] = await Promise.all([real(input.replace(/^file:\/\//, '')), real(path)]);
  return whole === part || (part.startsWith(whole + sep) && /\.(ya?ml|json)$/i.test(part) && existsSync(part));
}

/** Finds out before the work is done that a report could not be saved, or would replace what it is made from. */
export async function checkOutputs(outputs: readonly string[], inputs: readonly string[] = []): Promise<void> {
  const places = outputs.map((path) => resolve(path));
  for (const [index, path] of outputs.entries()) {
    if (path === '') throw new InputError('The name of a report file is empty.');
    if (places.indexOf(resolve(path)) < index) throw new InputError(`${path}  is named for two reports`);
    if (path === STDOUT) continue;
    await mkdir(dirname(path), { recursive: true }).catch(unwritable(path));
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw new InputError(`${path}  is a folder: name a file for the report`);
    const isInput = (await Promise.all(inputs.map((input) => isPartOf(input, path)))).includes(true);
    if (isInput || (existing?.isFile() && (await holdsResults(path).catch(unwritable(path))))) {
      throw new InputError(
        `${path}  ${isInput ? 'is an input' : "holds promptfoo's results"}: give the report another name`,
      );
    }
  }
}

export async function writeOutput(path: string, text: string | Iterable<string>): Promise<void> {
  if (path !== STDOUT) return writeFile(path, text).catch(unwritable(path));
  for (const piece of typeof text === 'string' ? [text] : text) process.stdout.write(piece);
}
