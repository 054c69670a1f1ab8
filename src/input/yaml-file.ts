import { readFile } from 'node:fs/promises';
import { LineCounter, parse, YAMLError } from 'yaml';
import { InputError } from './problems.js';
import { decodeText } from './text.js';

/** A YAML file's text. The parser knows no lone carriage return as a line end. */
export async function readYamlText(path: string): Promise<string> {
  return decodeText(await readFile(path)).replace(/\r\n?/g, '\n');
}

/** The error to show for a YAML file that could not be read. A syntax error is given its line. */
export function yamlFileError(error: unknown, path: string, lineCounter: LineCounter): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  const line = error instanceof YAMLError ? `:${lineCounter.linePos(error.pos[0]).line}` : '';
  return new InputError(`${path}${line}  ${code === 'ENOENT' ? 'no such file' : message}`);
}

/** Reads a YAML or JSON file of settings, with merge keys as promptfoo allows them. */
export async function readYamlFile(path: string): Promise<unknown> {
  const lineCounter = new LineCounter();
  try {
    return parse(await readYamlText(path), { merge: true, prettyErrors: false, lineCounter });
  } catch (error) {
    throw yamlFileError(error, path, lineCounter);
  }
}
