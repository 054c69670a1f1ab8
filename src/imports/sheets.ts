import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../input/problems.js';
import { decodeText } from '../input/text.js';
import type { Sheet } from './workbook.js';

export type { Sheet };

/** Receives each line of what `validate` prints about a file: what was read, and what was left out. */
export type Note = (line: string) => void;

/** The UK's list and OpenSanctions' are each about 50 MB. */
const MAX_BYTES = 200e6;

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

export async function readSheets(path: string, label: string, note: Note): Promise<[Sheet, ...Sheet[]]> {
  const fail = ({ code, message }: NodeJS.ErrnoException): never => {
    const causes: Record<string, string> = { ENOENT: 'no such file', EISDIR: 'is a folder: name a file' };
    throw new InputError(`${label}  ${causes[code ?? ''] ?? message}`);
  };
  if ((await stat(path).catch(fail)).size > MAX_BYTES)
    throw new InputError(`${label}  is over the limit of ${MAX_BYTES / 1e6} MB`);
  const bytes = await readFile(path).catch(fail);
  if (bytes.toString('latin1', 0, 4) !== 'PK\x03\x04') return [textSheet(bytes, label, note)];
  const { workbookSheets } = await import('./workbook.js');
  const [first = { label, text: '' }, ...others] = await workbookSheets(bytes, label, MAX_BYTES).catch((error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`${label}  is not a text file or a sound .xlsx workbook: unpack it, or save it as CSV UTF-8`);
  });
  return [first, ...others];
}
