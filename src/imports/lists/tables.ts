import { InputError } from '../../input/problems.js';
import type { Sheet } from '../sheets.js';
import {
  DELIMITERS,
  findHeader,
  type Header,
  headingKey,
  headingsAt,
  noHeader,
  placesOf,
  refuseMistakes,
  rowsOf,
  rowsUnder,
  type TableRow,
  topRows,
  WHOLE_LINE,
} from '../table.js';
import { AS_OWN_LIST, type Layout, ListReader, type Reading, TABLE_LAYOUTS } from './layouts.js';

const markOf = ({ names }: Layout): string => names[0]?.at(-1) ?? '';
const layoutOf = (keys: string[]): Layout | undefined =>
  TABLE_LAYOUTS.find((layout) => keys.includes(headingKey(markOf(layout))));

/** A value such as "Primary name" can pass for a heading, but then the real header stands above it, as wide. */
function unlessUnderAnother(header: Header | undefined): Header | undefined {
  if (!header || header.cells.length < 3) return header;
  const isFull = ({ line, cells }: TableRow): boolean =>
    line < header.line && cells.filter(Boolean).length >= header.cells.length;
  return topRows(header.sheet, header.delimiter).some(isFull) ? undefined : header;
}

/** Undefined if no line is the header of a known layout. */
export function readTable(sheet: Sheet): Reading | undefined {
  const header =
    findHeader(sheet, (keys) => keys.includes('name')) ??
    unlessUnderAnother(findHeader(sheet, (keys) => layoutOf(keys) !== undefined));
  const layout = header && layoutOf(header.keys);
  if (!header || !layout) return undefined;
  const [mark = 0] = placesOf(header, [markOf(layout)]);
  const rows = rowsUnder(header, [mark]);
  const reader = new ListReader(layout);
  const places = new Map(header.keys.map((key) => [key, header.keys.indexOf(key)]));
  const mistakes: string[] = [];
  for (const { line, cells } of rows) {
    if (!layout.isSparse && !cells[mark]) mistakes.push(`${sheet.label}:${line}  ${markOf(layout)}: missing`);
    reader.add([(key) => (places.has(key) ? (cells[places.get(key) ?? 0] ?? '') : undefined)]);
  }
  if (rows.length > 0 && rows.every(({ cells }) => !cells[mark]))
    mistakes.push(`${sheet.label}  ${markOf(layout)}: is empty in every row`);
  refuseMistakes(mistakes);
  const present = (headings: string[]): number[] => headings.flatMap((one) => places.get(headingKey(one)) ?? []);
  const columns = Object.entries({
    names: present(layout.names.flat()),
    aliases: present(layout.aliases ?? []),
    types: present(layout.types).slice(0, 1),
  }).map(([what, found]) => (found.length > 0 ? `${what} in ${headingsAt(header, found)}` : `no column of ${what}`));
  const said = layout.aliases ? columns : columns.toSpliced(1, 1);
  return { ...reader.reading, how: `${layout.title}, with ${said.join('; ')}` };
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

export function readLines(sheet: Sheet): Reading {
  const code = /^[^\S\n]*(?:```|[{[]\s*(?:$|[{"])|<[?!/]?\w.*>)/m.exec(sheet.text);
  if (code) {
    const line = sheet.text.slice(0, code.index).split('\n').length;
    throw new InputError(
      `${sheet.label}:${line}  is JSON, XML or Markdown, not a name: remove any comment or fence around the list`,
    );
  }
  if (isTable(sheet)) throw noHeader(sheet, 'name', `: ${AS_OWN_LIST}`);
  const entries = rowsOf(sheet, WHOLE_LINE).map(({ cells: [name = ''] }) => ({ name }));
  return { entries, how: 'one name on each line', records: entries.length, nameless: 0 };
}
