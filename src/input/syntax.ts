import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from './problems.js';

function causeAt(json: string, offset: number, code: ParseErrorCode): string {
  const sign = json.charAt(offset);
  if (/^\/[/*]|^#/.test(json.slice(offset, offset + 2))) return 'it allows no comment: use a key such as "_note"';
  if (/[}\]]/.test(sign) && json.slice(0, offset).trimEnd().endsWith(',')) return 'remove the last comma';
  if (/['‘’“”]/.test(sign)) return 'use straight double quotes';
  if (sign === '\u00a0') return 'replace the no-break space with a plain one';
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

/**
 * Parses a JSON file's text, or throws the line and cause of its first mistake, followed by `advice`.
 * The message of JSON.parse gives no line, and quotes the file, which may hold a key.
 */
export function parseJsonFile(json: string, path: string, advice = ''): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const onError = (code: ParseErrorCode, offset: number, _length: number, line: number): never => {
      throw new InputError(`${path}:${line + 1}  is not valid JSON: ${causeAt(json, offset, code)}${advice}`);
    };
    try {
      visit(json, { onError }, { disallowComments: true });
    } catch (error) {
      // A file that is nested thousands deep overflows the stack before its mistake is reached.
      if (!(error instanceof RangeError)) throw error;
    }
    throw new InputError(`${path}  is not valid JSON${advice}`);
  }
}
