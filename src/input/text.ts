import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './problems.js';

/** Decodes a user's file by its byte-order mark. `unmarked` is the encoding of a file that has none. */
export function decodeText(bytes: Buffer, unmarked = 'utf-8'): string {
  const text = legacyHookDecode(bytes, unmarked);
  // A replacement character that the file does not spell itself stands for lost bytes, and would change a name.
  if (text.includes('\ufffd') && !isUtf8(bytes) && !['fdff', 'fffd'].some((unit) => bytes.includes(unit, 0, 'hex'))) {
    throw new InputError('is not UTF-8: save it as UTF-8');
  }
  return text;
}
