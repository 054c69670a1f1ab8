import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Source } from './files.js';

/** When a run was made, and how that is known. */
export interface RunDate {
  /** In ISO 8601, so that dates sort as text. */
  at: string;
  from: 'run' | 'file name' | 'file time';
}

/** A checkout or a download resets a file's time, so that is the last resort. */
async function dateOf({ path, timestamp = '' }: Source): Promise<RunDate> {
  if (!Number.isNaN(Date.parse(timestamp))) return { at: new Date(timestamp).toISOString(), from: 'run' };
  const [named] = /20\d\d-[01]\d-[0-3]\d/.exec(basename(path)) ?? [];
  return named ? { at: named, from: 'file name' } : { at: (await stat(path)).mtime.toISOString(), from: 'file time' };
}

/** By path. */
export async function datesOf(sources: readonly Source[]): Promise<Map<string, RunDate>> {
  return new Map(await Promise.all(sources.map(async (source) => [source.path, await dateOf(source)] as const)));
}

export function describeDate({ at, from }: RunDate): string {
  const when = at.length > 10 ? `${at.slice(0, 10)} ${at.slice(11, 16)} UTC` : at;
  return from === 'run' ? when : `${when} (${from})`;
}
