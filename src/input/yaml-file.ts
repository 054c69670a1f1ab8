import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { InputError } from './problems.js';

/** Reads a YAML or JSON file of settings, with merge keys as promptfoo allows them. */
export async function readYamlFile(path: string): Promise<unknown> {
  try {
    return parse(await readFile(path, 'utf8'), { merge: true, prettyErrors: true });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(`${path}  ${code === 'ENOENT' ? 'no such file' : message}`);
  }
}
