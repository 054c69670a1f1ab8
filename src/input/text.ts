import { InputError } from './problems.js';

/** Windows marks UTF-16 in a file's first two bytes. */
export function encodingOf(start: Buffer): string {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[start.toString('hex', 0, 2)] ?? 'utf-8';
}

/** Refuses bytes that it cannot read: a replacement character in a name would change what screening sees. */
export function decodeText(bytes: Buffer): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('is not UTF-8: save it as UTF-8');
  }
}
