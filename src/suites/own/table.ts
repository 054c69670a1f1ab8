import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../input/problems.js';
import { decodeText } from '../../input/text.js';

/** A user's file. `label` is what an error calls it. */
export interface Sheet {
  label: string;
  text: string;
}

export interface Row {
  line: number;
  cells: string[];
}

const MAX_BYTES = 50e6;

function decode(bytes: Buffer, label: string): string {
  try {
    return decodeText(bytes);
  } catch {
    // Windows-1252 is hardly ever valid UTF-8 by chance, and reading UTF-8 as it would garble every other name.
    const lines = bytes.toString('latin1').split(/\r\n?|\n/);
    const isSound = (line: string): boolean => isUtf8(Buffer.from(line, 'latin1'));
    if (!bytes.includes(0) && lines.some((line) => /\P{ASCII}/u.test(line) && isSound(line))) {
      const line = lines.findIndex((one) => !isSound(one)) + 1;
      throw new InputError(
        `${label}:${line}  has bytes that are not UTF-8, though other lines are: save it all as UTF-8`,
      );
    }
    // Without `stream`, Node 20 decodes Windows-1252 as Latin-1 and loses letters such as Š.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

export async function readSheet(path: string, label: string): Promise<Sheet> {
  const fail = ({ code, message }: NodeJS.ErrnoException): never => {
    const causes: Record<string, string> = { ENOENT: 'no such file', EISDIR: 'is a folder: name a file' };
    throw new InputError(`${label}  ${causes[code ?? ''] ?? message}`);
  };
  if ((await stat(path).catch(fail)).size > MAX_BYTES) {
    throw new InputError(`${label}  is over the limit of ${MAX_BYTES / 1e6} MB`);
  }
  const text = decode(await readFile(path).catch(fail), label);
  if (text.includes('\0')) throw new InputError(`${label}  is not a text file: save it as CSV UTF-8`);
  // OFAC's files end in the old end-of-file byte.
  return { label, text: text.replaceAll('\x1a', '').replace(/\r\n?/g, '\n') };
}

export function tidy(cell: string): string {
  return cell.normalize('NFC').replace(/\s+/g, ' ').trim();
}

/** Stands in for a delimiter where each line is one value, commas and all. */
export const WHOLE_LINE = '\0';

export const DELIMITERS = [',', ';', '\t', '|'];

/** A quote that is left open runs on to the next one, and would make one cell of all the rows between. */
function swallowsRows(cell: string, text: string, delimiter: string): boolean {
  return cell.includes('\n') && (delimiter === WHOLE_LINE || !text.includes(`"${cell.replaceAll('"', '""')}"`));
}

function parseRows({ label, text }: Sheet, delimiter: string): Row[] {
  const rows: Row[] = [];
  const written = text.split('\n');
  parse(text, {
    delimiter,
    ltrim: delimiter !== '\t',
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    on_record: (record: string[], { lines }) => {
      const first = lines - record.join('').split('\n').length + 1;
      const source = written.slice(first - 1, lines).join('\n');
      if (record.some((cell) => swallowsRows(cell, source, delimiter))) {
        throw new InputError(`${label}:${first}  has a quote that is not closed on its line`);
      }
      const cells = record.map(tidy);
      if (cells.some(Boolean)) rows.push({ line: lines, cells });
      return null;
    },
  });
  return rows;
}

/** The rows that hold anything. */
export function rowsOf(sheet: Sheet, delimiter: string): Row[] {
  try {
    return parseRows(sheet, delimiter);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`${sheet.label}  is not valid CSV: ${error.message}`);
  }
}

const TOP_LINES = 50;

/** The first lines, each parsed alone, so that a stray quote in a title cannot hide the header. */
export function topRows({ label, text }: Sheet, delimiter: string): Row[] {
  return text.split('\n', TOP_LINES).flatMap((line, at) => {
    try {
      return parseRows({ label, text: line }, delimiter).map(({ cells }) => ({ line: at + 1, cells }));
    } catch {
      return [];
    }
  });
}

/** "Account Number", "account_number" and "AccountNumber" are one heading. */
function headingKey(cell: string): string {
  return cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const MOST_MISTAKES = 10;

export function refuseMistakes(mistakes: string[]): void {
  if (mistakes.length === 0) return;
  const more = mistakes.length > MOST_MISTAKES ? [`and ${mistakes.length - MOST_MISTAKES} more`] : [];
  throw new InputError([...mistakes.slice(0, MOST_MISTAKES), ...more].join('\n'));
}

/** The named columns of each row under the header that has them all, or undefined if no line does. */
export function columnsOf(sheet: Sheet, headings: string[]): Row[] | undefined {
  const keys = headings.map(headingKey);
  const isHeader = ({ cells }: Pick<Row, 'cells'>): boolean => keys.every((key) => cells.map(headingKey).includes(key));
  const [found] = DELIMITERS.flatMap((delimiter) => {
    const top = topRows(sheet, delimiter);
    const header = top.find(isHeader);
    if (!header) return [];
    const width = header.cells.length;
    // Cut at the wrong delimiter, a row can look like a header, but the other rows are not cut like it.
    const alike = width > 1 ? top.filter(({ cells }) => cells.length === width).length : 0;
    return [{ header, alike, delimiter: width > 1 ? delimiter : WHOLE_LINE }];
  }).sort((a, b) => b.alike - a.alike || a.header.line - b.header.line);
  if (!found) return undefined;

  const { header, delimiter } = found;
  const written = header.cells.map(headingKey);
  const mistakes = headings
    .filter((heading) => written.filter((key) => key === headingKey(heading)).length > 1)
    .map((heading) => `${sheet.label}:${header.line}  two columns are called ${heading}: rename one`);
  // The lines above are blanked, not cut, so that line numbers stay true.
  const text = sheet.text
    .split('\n')
    .map((line, at) => (at < header.line ? '' : line))
    .join('\n');
  const wanted = (cells: string[]): string[] => keys.map((key) => cells[written.indexOf(key)] ?? '');
  // Another column may hold the word "name" as a value, so a repeated header is known by the wanted columns alone.
  const rows = rowsOf({ ...sheet, text }, delimiter).filter(
    ({ cells }) => wanted(cells).map(headingKey).join() !== keys.join(),
  );
  for (const { line, cells } of rows) {
    if (isHeader({ cells }) && wanted(cells).every((cell) => cell !== '' && written.includes(headingKey(cell)))) {
      mistakes.push(`${sheet.label}:${line}  is a second header, with its columns in another order`);
    }
    if (!cells.slice(written.length).some(Boolean)) continue;
    const cause = `has more cells than the header: put quotes round a value that holds ${JSON.stringify(delimiter)}`;
    mistakes.push(`${sheet.label}:${line}  ${cause}`);
  }
  refuseMistakes(mistakes);
  return rows.map(({ line, cells }) => ({ line, cells: wanted(cells) }));
}

/** The error for a file in which `columnsOf` found no header. */
export function noHeader(sheet: Sheet, headings: string[]): InputError {
  const [widest] = DELIMITERS.flatMap((delimiter) => topRows(sheet, delimiter)).sort(
    (a, b) => b.cells.length - a.cells.length || a.line - b.line,
  );
  if (!widest) return new InputError(`${sheet.label}  is empty`);
  const seen = widest.cells.slice(0, 12).map((cell) => JSON.stringify(cell.slice(0, 40)));
  return new InputError(
    `${sheet.label}  needs a header row with ${headings.join(' and ')} (line ${widest.line} has ${seen.join(', ')})`,
  );
}
