import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../../input/problems.js';
import { NameIndex } from '../../matching/screening/name-index.js';
import {
  columnsOf,
  DELIMITERS,
  noHeader,
  type Row,
  readSheet,
  refuseMistakes,
  rowsOf,
  type Sheet,
  tidy,
  topRows,
  WHOLE_LINE,
} from './table.js';

export interface OwnWatchlist {
  /** Everything that is screened against. */
  index: NameIndex;
  /** The names that a case may give to a payee or its owner: not OFAC's people, ships and aircraft. */
  companies: string[];
}

interface Entry {
  name: string;
  /** OFAC's number for the party, which its aliases share. */
  party?: number;
  isCompany?: boolean;
}

const OFAC_NULL = '-0-';
/** A data frame may write 36 as 36.0. */
const isNumber = (cell = ''): boolean => /^\d+(\.0)?$/.test(cell);

interface Layout {
  file: string;
  fits(cells: string[]): boolean;
  entry(cells: string[]): Entry;
}

const SDN: Layout = {
  file: 'SDN.CSV',
  fits: (cells) =>
    cells.length >= 12 && isNumber(cells[0]) && /^(-0-|individual|vessel|aircraft|)$/i.test(cells[2] ?? ''),
  entry: ([party, name = '', type]) => ({ name, party: Number(party), isCompany: type === OFAC_NULL || type === '' }),
};

const ALT: Layout = {
  file: 'ALT.CSV',
  fits: (cells) => isNumber(cells[0]) && isNumber(cells[1]) && /^[afn]ka$/i.test(cells[2] ?? ''),
  entry: ([party, , , name = '']) => ({ name, party: Number(party) }),
};

function ofacEntries(sheet: Sheet, layout: Layout): Entry[] | undefined {
  const fits = ({ cells }: Row): boolean => layout.fits(cells);
  const delimiter = DELIMITERS.find((one) => topRows(sheet, one).some(fits));
  if (delimiter === undefined) return undefined;
  const all = rowsOf(sheet, delimiter);
  const isTitleOrHeader = ({ cells }: Row): boolean =>
    !isNumber(cells[0]) && (cells.filter(Boolean).length < 4 || cells.some((cell) => /^(\w+[ _])?name$/i.test(cell)));
  const rows = all.slice(all.findIndex((row) => !isTitleOrHeader(row)));
  refuseMistakes(
    rows.filter((row) => !fits(row)).map(({ line }) => `${sheet.label}:${line}  is not a row of ${layout.file}`),
  );
  return rows.map(({ cells }) => layout.entry(cells)).filter(({ name }) => name !== OFAC_NULL);
}

/** Whether the lines, a title aside, are all cut in the same way, which a list of names such as "Acme, Inc" is not. */
function isTable(sheet: Sheet): boolean {
  const isPlainText = /\.txt$/i.test(sheet.label);
  return DELIMITERS.filter((delimiter) => !(isPlainText && delimiter === ',')).some((delimiter) => {
    const rows = topRows(sheet, delimiter);
    const cut = rows.filter(({ cells }) => cells.length > 1);
    return cut.length > 0 && cut.length >= Math.min(rows.length, Math.max(2, rows.length * 0.6));
  });
}

function listEntries(sheet: Sheet): Entry[] {
  const rows = columnsOf(sheet, ['name']);
  if (rows) {
    refuseMistakes(rows.filter(({ cells }) => !cells[0]).map(({ line }) => `${sheet.label}:${line}  name: missing`));
  } else if (/^\s*(\{|\[\s*["{]|<[?!\w])/.test(sheet.text)) {
    throw new InputError(`${sheet.label}  is JSON or XML: give CSV, or one name on each line`);
  } else if (isTable(sheet)) throw noHeader(sheet, ['name']);
  return (rows ?? rowsOf(sheet, WHOLE_LINE)).map(({ cells: [name = ''] }) => ({ name }));
}

async function entriesIn(path: string, folder: string): Promise<Entry[]> {
  const sheet = await readSheet(resolve(folder, path), path);
  const parties = ofacEntries(sheet, SDN);
  const entries = parties ?? ofacEntries(sheet, ALT) ?? listEntries(sheet);
  if (!entries.some(({ name }) => hasLetters(name))) throw new InputError(`${path}  holds no name`);
  if (!parties) return entries;
  // A list without its aliases would screen less than its owner thinks.
  const aliases = (await readdir(dirname(resolve(folder, path)))).find((name) => name.toUpperCase() === ALT.file);
  if (aliases === undefined) return entries;
  const aliasPath = join(dirname(path), aliases);
  return resolve(folder, aliasPath) === resolve(folder, path)
    ? entries
    : [...entries, ...(await entriesIn(aliasPath, folder))];
}

function hasLetters(name: string): boolean {
  return /[\p{L}\p{N}]/u.test(name);
}

/** So that a mistyped path is an error and never a name on the list. */
function isPath(item: string, folder: string): boolean {
  const hasEnding = /\.(csv|tsv|txt|json|ya?ml|xml|xlsx?)$/i.test(item);
  return hasEnding || isAbsolute(item) || /^\.\.?[\\/]/.test(item) || existsSync(resolve(folder, item));
}

/** `source` is one file, or a list of files and names. */
export async function loadWatchlist(source: string | string[], folder: string): Promise<OwnWatchlist> {
  const lists: Entry[][] = [];
  for (const item of [source].flat()) {
    lists.push(item === source || isPath(item, folder) ? await entriesIn(item, folder) : [{ name: tidy(item) }]);
  }
  const entries = lists.flat().filter(({ name }) => hasLetters(name));
  const others = new Set(entries.filter(({ isCompany }) => isCompany === false).map(({ party }) => party));
  // Sorted, so that the order of the rows and files does not change the suite.
  const namesOf = (chosen: Entry[]): string[] => [...new Set(chosen.map(({ name }) => name))].sort();
  return {
    index: new NameIndex(namesOf(entries)),
    companies: namesOf(entries.filter(({ party }) => !others.has(party))),
  };
}
