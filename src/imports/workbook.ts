import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { InputError } from '../input/problems.js';

/** A user's text file, or one sheet of a workbook as CSV. `label` is what a message calls it. */
export interface Sheet {
  label: string;
  text: string;
  /** The values that a workbook stores as numbers, which have lost any leading zeros. */
  numbers?: Set<string>;
}

/** A real workbook unpacks to about ten times its size, and fills most of the rectangle that its cells span. */
const MOST = { growth: 50, emptiness: 50 };
/** Any workbook may take this many bytes once unpacked, and span this many cells. */
const ALLOWED = { bytes: 10e6, cells: 500_000 };

/** Cells and rows that are only formatted, which may reach to the sheet's last corner. */
const EMPTY_CELL = /<(?:\w+:)?c\s(?=[^<>]*\br=)[^<>]*(?:\/>|>\s*<\/(?:\w+:)?c>)/g;
const EMPTY_ROW = /<(?:\w+:)?row\s(?=[^<>]*\br=)[^<>]*(?:\/>|>\s*<\/(?:\w+:)?row>)/g;
const ADDRESS = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br\s*=\s*["']([^"'\d]*)([^"']*)/g;

/** The library allocates every cell up to the farthest one, so a stray cell in a far corner would take gigabytes. */
function withoutEmptyCells(parts: Record<string, Uint8Array>, label: string): Record<string, Uint8Array> {
  let [spanned, filled] = [0, 0];
  const cleaned = Object.entries(parts).map(([path, bytes]) => {
    const xml = strFromU8(bytes).replace(EMPTY_CELL, '').replace(EMPTY_ROW, '');
    const before = spanned;
    let [rows, columns] = [1, 1];
    for (const { 1: letters = '', 2: digits, index } of xml.matchAll(ADDRESS)) {
      rows = Math.max(rows, Number(digits));
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
      spanned = before + rows * columns;
      if (!(spanned <= ALLOWED.cells + MOST.emptiness * filled++)) {
        const cell = /[A-Z]+\d+(?=["'])/.exec(xml.slice(index, index + 500))?.[0];
        const place = cell ? `the cell ${cell}` : `row ${digits}`;
        throw new InputError(
          `${label}  has something in ${place}, far from its table: delete it, or save the table as CSV UTF-8`,
        );
      }
    }
    return [path, strToU8(xml)];
  });
  return Object.fromEntries(cleaned);
}

/** Each sheet of an .xlsx file that holds anything, as CSV. */
export async function workbookSheets(bytes: Buffer, label: string, mostBytes: number): Promise<Sheet[]> {
  const limit = Math.min(mostBytes, Math.max(ALLOWED.bytes, bytes.length * MOST.growth));
  const refuseOverLimit = (size: number): void => {
    if (size <= limit) return;
    throw new InputError(
      `${label}  is over the limit of ${Math.round(limit / 1e6)} MB once it is unpacked: save the table as CSV UTF-8`,
    );
  };
  let [unpacked, written] = [0, 0];
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      refuseOverLimit(unpacked);
      return /\.(xml|rels)$/i.test(name);
    },
  });
  const numbers = new Set<string>();
  const parseNumber = (digits: string): string => {
    // A spreadsheet keeps 15 digits, so a longer number is shown as what it is.
    const shown = Number(digits) < 1e15 ? String(Number(digits)) : Number(digits).toExponential().toUpperCase();
    numbers.add(shown);
    return shown;
  };
  const quoted = (cell: unknown): string => {
    const text = `${cell ?? ''}`;
    // One long text is stored once, however many cells show it.
    written += text.length;
    refuseOverLimit(written);
    return text && `"${text.replace(/\s+/g, ' ').replaceAll('"', '""')}"`;
  };
  const checked = Buffer.from(zipSync(withoutEmptyCells(parts, label), { level: 0 }));
  const sheets = (await readWorkbook(checked, { parseNumber })).filter(({ data }) => data.length > 0);
  return sheets.map(({ sheet, data }) => ({
    label: sheets.length > 1 ? `${label}[${sheet}]` : label,
    text: data.map((row) => row.map(quoted).join(',')).join('\n'),
    numbers,
  }));
}
