import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../input/problems.js';
import { decodeText } from '../input/text.js';

/** A user's text file, or one sheet of a workbook as CSV. `label` is what a message calls it. */
export interface Sheet {
  label: string;
  text: string;
  /** The cells that a workbook stores as numbers. */
  numbers?: Set<string>;
}

/** Takes one line of the account that `validate` gives of a file. */
export type Note = (line: string) => void;

/** The UK's list and OpenSanctions' are each about 50 MB. */
const MAX_BYTES = 200e6;
const TOO_LARGE = `is over the limit of ${MAX_BYTES / 1e6} MB`;

/** Refuses what reading as Windows-1252 has garbled, since that encoding accepts any bytes. */
function refuseGarbled(bytes: Buffer, text: string, label: string): void {
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  const isSound = (line: string): boolean => isUtf8(Buffer.from(line, 'latin1'));
  if (lines.some((line) => /\P{ASCII}/u.test(line) && isSound(line))) {
    const line = lines.findIndex((one) => !isSound(one)) + 1;
    throw new InputError(
      `${label}:${line}  has bytes that are not UTF-8, though other lines are: save it all as UTF-8`,
    );
  }
  // No western word has five accented letters in a row, and most Cyrillic, Greek, Arabic or East Asian ones then do.
  const garbled = text.split(/\r\n?|\n/).findIndex((line) => /(?!(.)\1{2})[^\0-\x7f\s]{5}|[\x80-\x9f]/.test(line));
  if (garbled >= 0) throw new InputError(`${label}:${garbled + 1}  is not UTF-8 or Windows-1252: save it as UTF-8`);
}

function textSheet(bytes: Buffer, label: string, note: Note): Sheet {
  const unmarked = isUtf8(bytes) ? 'utf-8' : 'windows-1252';
  let text: string;
  try {
    text = decodeText(bytes, unmarked);
  } catch (error) {
    throw new InputError(`${label}  ${messageOf(error)}`);
  }
  if (text.includes('\0')) throw new InputError(`${label}  is not a text file: save it as CSV UTF-8 or .xlsx`);
  // Windows-1252 gives one character for each byte, and UTF-16 half as many.
  if (unmarked !== 'utf-8' && text.length === bytes.length) {
    refuseGarbled(bytes, text, label);
    note(`${label}  is not UTF-8, so it was read as Windows-1252`);
  }
  // OFAC's files end in the old end-of-file byte.
  return { label, text: text.replaceAll('\x1a', '').replace(/\r\n?/g, '\n') };
}

async function workbookSheets(bytes: Buffer, label: string): Promise<Sheet[]> {
  const [{ unzipSync }, { default: readWorkbook }] = await Promise.all([
    import('fflate'),
    import('read-excel-file/node'),
  ]);
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      if (size > MAX_BYTES) throw new InputError(`${label}  ${TOO_LARGE} once it is unpacked`);
      return false;
    },
  });
  const numbers = new Set<string>();
  const parseNumber = (written: string): string => {
    // A spreadsheet keeps 15 digits, so a longer number is shown as what it is.
    const shown = Number(written) < 1e15 ? String(Number(written)) : Number(written).toExponential().toUpperCase();
    numbers.add(shown);
    return shown;
  };
  const quoted = (cell: unknown): string => `"${`${cell ?? ''}`.replace(/\s+/g, ' ').replaceAll('"', '""')}"`;
  const sheets = (await readWorkbook(bytes, { parseNumber })).filter(({ data }) => data.length > 0);
  return sheets.map(({ sheet, data }) => ({
    label: sheets.length > 1 ? `${label}[${sheet}]` : label,
    text: data.map((row) => row.map(quoted).join(',')).join('\n'),
    numbers,
  }));
}

export async function readSheets(path: string, label: string, note: Note): Promise<[Sheet, ...Sheet[]]> {
  const fail = ({ code, message }: NodeJS.ErrnoException): never => {
    const causes: Record<string, string> = { ENOENT: 'no such file', EISDIR: 'is a folder: name a file' };
    throw new InputError(`${label}  ${causes[code ?? ''] ?? message}`);
  };
  if ((await stat(path).catch(fail)).size > MAX_BYTES) throw new InputError(`${label}  ${TOO_LARGE}`);
  const bytes = await readFile(path).catch(fail);
  if (bytes.toString('latin1', 0, 4) !== 'PK\x03\x04') return [textSheet(bytes, label, note)];
  const [first = { label, text: '' }, ...others] = await workbookSheets(bytes, label).catch((error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`${label}  is not a text file or a sound .xlsx workbook: unpack it, or save it as CSV UTF-8`);
  });
  return [first, ...others];
}
