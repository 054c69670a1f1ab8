// A large episode is stored as JSON whose bulky fields have moved into a `gzip` field, so the rest can be read as ever.
import { gunzipSync, gzipSync } from 'node:zlib';
import { InputError, messageOf } from '../input/problems.js';

/** A damaged or hostile file must not expand without bound. No episode within the limits on calls comes near this. */
const MOST_EXPANDED_BYTES = 256 * 1024 * 1024;

/** The fields of `plain`, and those of `bulk` as gzip in base64. */
export function compressed(plain: object, bulk: object): object {
  return { ...plain, gzip: gzipSync(JSON.stringify(bulk)).toString('base64') };
}

/** Undoes `compressed`. Any other value comes back as it is. */
export function expanded(record: unknown): unknown {
  if (typeof record !== 'object' || record === null || !('gzip' in record)) return record;
  const { gzip, ...plain } = record;
  try {
    const bulk = gunzipSync(Buffer.from(String(gzip), 'base64'), { maxOutputLength: MOST_EXPANDED_BYTES });
    return { ...plain, ...JSON.parse(bulk.toString()) };
  } catch (error) {
    throw new InputError(`gzip: the compressed part is damaged (${messageOf(error)})`);
  }
}
