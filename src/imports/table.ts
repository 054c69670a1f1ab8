import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../input/problems.js';
import type { Sheet } from './sheets.js';

export interface TableRow {
  line: number;
  cells: string[];
}

export function tidy(cell: string): string {
  return /[^ -~]| {2}|^ | $/.test(cell) ? cell.normalize('NFC').replace(/\s+/g, ' ').trim() : cell;
}

/** Stands in for a delimiter where each line is one value, commas and all. */
export const WHOLE_LINE = '\0';

export const DELIMITERS = [',', ';', '\t', '|'];

/** A quote that is left open runs on to the next one, and would make one cell of all the rows between. */
function swallowsRows(cell: string, text: string, delimiter: string): boolean {
  return cell.includes('\n') && (delimiter === WHOLE_LINE || !text.includes(`"${cell.replaceAll('"', '""')}"`));
}

function parseRows({ label, text }: Sheet, delimiter: string): TableRow[] {
  const rows: TableRow[] = [];
  const written = text.split('\n');
  parse(text, {
    delimiter,
    ltrim: delimiter !== '\t',
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    on_record: (record: string[], { lines }) => {
      if (record.some((cell) => cell.includes('\n'))) {
        const first = lines - record.join('').split('\n').length + 1;
        const source = written.slice(first - 1, lines).join('\n');
        if (record.some((cell) => swallowsRows(cell, source, delimiter))) {
          throw new InputError(`${label}:${first}  has a quote that is not closed on its line`);
        }
      }
      const cells = record.map(tidy);
      if (cells.some(Boolean)) rows.push({ line: lines, cells });
      return null;
    },
  });
  return rows;
}

/** The rows that hold anything. */
export function rowsOf(sheet: Sheet, delimiter: string): TableRow[] {
  try {
    return parseRows(sheet, delimiter);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`${sheet.label}  is not valid CSV: ${error.message}`);
  }
}

const TOP_LINES = 50;

/** The first lines, each parsed alone, so that a stray quote in a title cannot hide the header. */
export function topRows({ label, text }: Sheet, delimiter: string): TableRow[] {
  return text.split('\n', TOP_LINES).flatMap((line, at) => {
    try {
      return parseRows({ label, text: line }, delimiter).map(({ cells }) => ({ line: at + 1, cells }));
    } catch {
      return [];
    }
  });
}

/** "Account Number", "account_number" and "AccountNumber" are one heading. */
export function headingKey(cell: string): string {
  return cell
    .toLowerCase()
    .replace(/^(acc\w* ?)#/, '$1no')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const MOST_MISTAKES = 10;

export function refuseMistakes(mistakes: string[]): void {
  if (mistakes.length === 0) return;
  const more = mistakes.length > MOST_MISTAKES ? [`and ${mistakes.length - MOST_MISTAKES} more`] : [];
  throw new InputError([...mistakes.slice(0, MOST_MISTAKES), ...more].join('\n'));
}

export interface Header extends TableRow {
  sheet: Sheet;
  /** The `headingKey` of each cell. */
  keys: string[];
  delimiter: string;
}

/** The first line whose headings `fit`, if one does. */
export function findHeader(sheet: Sheet, fits: (keys: string[]) => boolean): Header | undefined {
  const [found] = DELIMITERS.flatMap((delimiter) => {
    const top = topRows(sheet, delimiter);
    const row = top.find(({ cells }) => fits(cells.map(headingKey)));
    if (!row) return [];
    const width = row.cells.length;
    // Cut at the wrong delimiter, a row can look like a header, but the other rows are not cut like it.
    const alike = width > 1 ? top.filter(({ cells }) => cells.length === width).length : 0;
    return [{ row, alike, delimiter: width > 1 ? delimiter : WHOLE_LINE }];
  }).sort((a, b) => b.alike - a.alike || a.row.line - b.row.line);
  return found && { ...found.row, sheet, keys: found.row.cells.map(headingKey), delimiter: found.delimiter };
}

/** The column numbers of these headings, leaving out any that the header lacks. A heading that is there twice is an error. */
export function placesOf({ sheet, line, keys }: Header, headings: string[]): number[] {
  return headings.flatMap((heading) => {
    const at = keys.indexOf(headingKey(heading));
    if (at === keys.lastIndexOf(headingKey(heading))) return at < 0 ? [] : [at];
    throw new InputError(`${sheet.label}:${line}  two columns are called ${heading}: rename one`);
  });
}

/** The rows under a header. A repeated header is skipped, and is known by the columns at `places` alone. */
export function rowsUnder({ sheet, line: headerLine, keys, delimiter }: Header, places: number[]): TableRow[] {
  // The lines above are blanked, not cut, so that line numbers stay true.
  const text = sheet.text.replace(new RegExp(`(?:[^\\n]*\\n?){${headerLine}}`), '\n'.repeat(headerLine));
  const mistakes: string[] = [];
  const rows = rowsOf({ ...sheet, text }, delimiter).filter(({ line, cells }) => {
    const keyAt = (at: number): string => headingKey(cells[at] ?? '');
    if (places.every((at) => keyAt(at) === keys[at])) return false;
    if (
      places.every((at) => keyAt(at) !== '' && keys.includes(keyAt(at))) &&
      places.every((at) => cells.map(headingKey).includes(keys[at] ?? ''))
    ) {
      mistakes.push(`${sheet.label}:${line}  is a second header, with its columns in another order`);
    }
    if (cells.slice(keys.length).some(Boolean)) {
      const cause = `has more cells than the header: put quotes round a value that holds ${JSON.stringify(delimiter)}`;
      mistakes.push(`${sheet.label}:${line}  ${cause}`);
    }
    return true;
  });
  refuseMistakes(mistakes);
  return rows;
}

/** The error for a file in which `findHeader` found none. */
export function noHeader(sheet: Sheet, needed: string, advice = ''): InputError {
  const [widest] = DELIMITERS.flatMap((delimiter) => topRows(sheet, delimiter)).sort(
    (a, b) => b.cells.length - a.cells.length || a.line - b.line,
  );
  if (!widest) return new InputError(`${sheet.label}  is empty`);
  const seen = widest.cells.slice(0, 12).map((cell) => JSON.stringify(cell.slice(0, 40)));
  return new InputError(
    `${sheet.label}  needs a header row with ${needed} (line ${widest.line} has ${seen.join(', ')})${advice}`,
  );
}

/** The headings of these columns for a message, such as `"Name 1", "Name 6"`. */
export function headingsAt({ cells }: Header, places: number[], between = ', '): string {
  return places.map((at) => JSON.stringify(cells[at])).join(between);
}

/** The first few of many, for a note. */
export function someOf(items: (string | number)[], most = 5): string {
  return `${items.slice(0, most).join(', ')}${items.length > most ? ', …' : ''}`;
}
