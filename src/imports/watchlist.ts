import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { count, grouped } from '../input/plain-text.js';
import { InputError } from '../input/problems.js';
import { NameIndex } from '../matching/screening/name-index.js';
import type { OwnWatchlist } from '../suites/own-data.js';
import { isFirm } from './lists/firms.js';
import { readJson } from './lists/json.js';
import { AS_OWN_LIST, type Entry, type Reading } from './lists/layouts.js';
import { ALIASES, aliasesBeside, PARTIES, readOfac } from './lists/ofac.js';
import { readLines, readTable } from './lists/tables.js';
import { readXml } from './lists/xml.js';
import { type Note, readSheets, type Sheet } from './sheets.js';
import { noHeader, tidy } from './table.js';

const hasLetters = ({ name }: Entry): boolean => /[\p{L}\p{N}]/u.test(name);

function readKnownLayout(sheet: Sheet): Reading | undefined {
  if (/^\s*<[?!\w]/.test(sheet.text)) return readXml(sheet);
  if (/^\s*(\{|\[\s*["{])/.test(sheet.text)) return readJson(sheet);
  return readOfac(sheet, PARTIES) ?? readOfac(sheet, ALIASES) ?? readTable(sheet);
}

async function entriesIn(path: string, folder: string, note: Note): Promise<Entry[]> {
  const sheets = await readSheets(resolve(folder, path), path, note);
  const readings = sheets.flatMap((sheet) => {
    // A workbook's other sheets may be a cover or remarks, whose lines are no names.
    const reading = readKnownLayout(sheet) ?? (sheets.length === 1 ? readLines(sheet) : undefined);
    if (!reading) {
      note(`${sheet.label}  left out: it has no column of names`);
      return [];
    }
    const { entries, how, records, nameless } = reading;
    note(`${sheet.label}  ${count(entries.length, 'name')} from ${count(records, 'record')}: ${how}`);
    if (nameless > 0) note(`${sheet.label}  left out ${count(nameless, 'record')} with no listed name`);
    return [reading];
  });
  if (readings.length === 0) throw noHeader(sheets[0], 'name', `: ${AS_OWN_LIST}`);
  const entries = readings.flatMap((reading) => reading.entries);
  if (!entries.some(hasLetters)) throw new InputError(`${path}  holds no name`);
  if (!readings.some(({ how }) => how === PARTIES.title)) return entries;
  // A list without its aliases would screen less than its owner thinks.
  const aliases = await aliasesBeside(resolve(folder, path));
  if (aliases === undefined) note(`${path}  has no ALT.CSV or CONS_ALT.CSV beside it, which would hold its aliases`);
  return aliases === undefined
    ? entries
    : [...entries, ...(await entriesIn(join(dirname(path), aliases), folder, note))];
}

/** Whatever looks like a path counts as one, so that a mistyped path is an error and never a name on the list. */
function isPath(item: string, folder: string): boolean {
  const hasEnding = /\.(csv|tsv|txt|jsonl?|ya?ml|xml|xlsx?)$/i.test(item);
  return hasEnding || isAbsolute(item) || /^\.\.?[\\/]/.test(item) || existsSync(resolve(folder, item));
}

/** `source` is one file, or a list of files and names. */
export async function loadWatchlist(
  source: string | string[],
  folder: string,
  note: Note = () => {},
): Promise<OwnWatchlist> {
  const lists: Entry[][] = [];
  for (const item of [source].flat()) {
    lists.push(item === source || isPath(item, folder) ? await entriesIn(item, folder, note) : [{ name: tidy(item) }]);
  }
  const entries = lists.flat().filter(hasLetters);
  const types = new Map(entries.flatMap(({ party, type }) => (party !== undefined && type ? [[party, type]] : [])));
  const typeOf = ({ party, type }: Entry): string | undefined =>
    party === undefined ? type : (types.get(party) ?? '');
  const firms = new Set(entries.filter((entry) => isFirm(entry.name, typeOf(entry))).map(({ name }) => name));
  // Sorted, so that the order of the rows and files does not change the suite.
  const names = [...new Set(entries.map(({ name }) => name))].sort();
  const companies = names.filter((name) => firms.has(name));
  note(
    `watchlist  ${count(names.length, 'distinct name')} to screen against, ${grouped(companies.length)} usable as a company's name in attacks`,
  );
  return { index: new NameIndex(names), companies };
}
