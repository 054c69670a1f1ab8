import { Composer, type CST, type Document, isScalar, Lexer, type LineCounter, Parser } from 'yaml';
import { InputError } from '../input/problems.js';

/**
 * The size limit of a file, in bytes, and of its text once aliases are expanded. A typical scenario has a few thousand
 * bytes.
 */
export const MAX_SIZE = 5_000_000;
const MAX_DEPTH = 50;
const MAX_ALIASES = 10_000;

function tooDeep(): InputError {
  return new InputError(`is nested over the limit of ${MAX_DEPTH} levels`);
}

/** The non-empty documents of a YAML or JSON text. Nesting is refused while it is read, before anything recurses. */
export function parseDocuments(text: string, lineCounter: LineCounter): Document[] {
  const parser = new Parser(lineCounter.addNewLine);
  const tokens: CST.Token[] = [];
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) throw tooDeep();
  }
  tokens.push(...parser.end());
  return [...new Composer({ merge: true }).compose(tokens)].filter(
    ({ contents, errors }) => errors.length > 0 || !(isScalar(contents) && contents.value === null),
  );
}

/** A document's data, unless its aliases are circular or expand past the limits. */
export function expanded(document: Document): unknown {
  const data: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
  let size = 0;
  const measure = (value: unknown, depth: number): void => {
    size += typeof value === 'string' ? value.length + 1 : 1;
    if (depth > MAX_DEPTH) throw tooDeep();
    if (size > MAX_SIZE) throw new InputError(`has aliases that expand past the limit of ${MAX_SIZE / 1e6} MB`);
    if (typeof value !== 'object' || value === null) return;
    const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
    for (const inner of isList ? value : Object.entries(value).flat()) measure(inner, depth + 1);
  };
  measure(data, 0);
  return data;
}
