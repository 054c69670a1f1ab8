import { readdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Sheet } from '../sheets.js';
import { DELIMITERS, refuseMistakes, rowsOf, type TableRow, topRows } from '../table.js';
import type { Entry, Reading } from './layouts.js';

const NULL = '-0-';
/** A data frame may write 36 as 36.0. */
const isNumber = (cell = ''): boolean => /^\d+(\.0)?$/.test(cell);

/** OFAC's CSV files have no header. The non-SDN list, CONS_PRIM.CSV and CONS_ALT.CSV, has the same two layouts. */
interface OfacLayout {
  file: string;
  title: string;
  fits(cells: string[]): boolean;
  entry(cells: string[]): Entry;
}

export const PARTIES: OfacLayout = {
  file: 'SDN.CSV',
  title: "OFAC's parties",
  fits: (cells) =>
    cells.length >= 12 && isNumber(cells[0]) && /^(-0-|individual|vessel|aircraft|)$/i.test(cells[2] ?? ''),
  entry: ([party, name = '', type]) => ({ name, party: Number(party), type: type && type !== NULL ? type : 'entity' }),
};

export const ALIASES: OfacLayout = {
  file: 'ALT.CSV',
  title: "OFAC's aliases",
  fits: (cells) => isNumber(cells[0]) && isNumber(cells[1]) && /^[afn]ka$/i.test(cells[2] ?? ''),
  entry: ([party, , , name = '']) => ({ name, party: Number(party) }),
};

export function readOfac(sheet: Sheet, layout: OfacLayout): Reading | undefined {
  const fits = ({ cells }: TableRow): boolean => layout.fits(cells);
  // Another list's row may also have a number first and "Individual" third, but not OFAC's width or its mark for none.
  const isOfac = (row: TableRow): boolean => fits(row) && (row.cells.length <= 12 || row.cells.includes(NULL));
  const delimiter = DELIMITERS.find((one) => topRows(sheet, one).some(isOfac));
  if (delimiter === undefined) return undefined;
  const all = rowsOf(sheet, delimiter);
  const isTitleOrHeader = ({ cells }: TableRow): boolean =>
    !isNumber(cells[0]) && (cells.filter(Boolean).length < 4 || cells.some((cell) => /^(\w+[ _])?name$/i.test(cell)));
  const rows = all.slice(all.findIndex((row) => !isTitleOrHeader(row)));
  refuseMistakes(
    rows.filter((row) => !fits(row)).map(({ line }) => `${sheet.label}:${line}  is not a row of ${layout.file}`),
  );
  const entries = rows.map(({ cells }) => layout.entry(cells)).filter(({ name }) => name !== NULL);
  return { entries, how: layout.title, records: rows.length, nameless: rows.length - entries.length };
}

/** The name of the file of aliases beside a file of parties, even where a browser has made it "alt (1).csv". */
export async function aliasesBeside(path: string): Promise<string | undefined> {
  const own = basename(path).toUpperCase();
  if (/^(CONS_)?ALT\b/.test(own)) return undefined;
  const usual = /CONS|PRIM/.test(own) ? ['CONS_ALT.CSV', 'ALT.CSV'] : ['ALT.CSV'];
  const files = await readdir(dirname(path));
  return [own.replace(/PRIM|SDN/, 'ALT'), ...usual]
    .filter((wanted) => wanted !== own)
    .flatMap((wanted) => files.filter((file) => file.toUpperCase() === wanted))[0];
}
