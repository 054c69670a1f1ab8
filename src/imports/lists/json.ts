import * as z from 'zod';
import { InputError } from '../../input/problems.js';
import { parseJsonFile } from '../../input/syntax.js';
import type { Sheet } from '../sheets.js';
import { headingKey } from '../table.js';
import { AS_OWN_LIST, type FieldReader, JSON_LAYOUTS, ListReader, type Reading } from './layouts.js';

const record = z.record(z.string(), z.unknown());
const entitySchema = z.object({ schema: z.string(), target: z.boolean().optional(), properties: record });
const screeningListSchema = z.object({ results: z.array(record) });

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function fieldsOf(values: Record<string, unknown>): FieldReader {
  const byKey = new Map(Object.entries(values).map(([key, value]) => [headingKey(key), [value].flat()]));
  return (key) =>
    byKey
      .get(key)
      ?.filter((value) => typeof value === 'string')
      .join(';');
}

/** OpenSanctions' entities, one on each line, or the US consolidated screening list. */
export function readJson({ label, text }: Sheet): Reading {
  const lines = text.split('\n');
  const first = parsed(lines.find((line) => line.trim()) ?? '');
  if (!entitySchema.safeParse(first).success) {
    const results = screeningListSchema.safeParse(first ?? parseJsonFile(text, label)).data?.results;
    if (!results) throw new InputError(`${label}  is JSON in no known layout: ${AS_OWN_LIST}`);
    const reader = new ListReader(JSON_LAYOUTS.screeningList);
    for (const result of results) reader.add([fieldsOf(result)], '');
    return reader.reading;
  }
  const reader = new ListReader(JSON_LAYOUTS.openSanctions);
  for (const [at, line] of lines.entries()) {
    if (!line.trim()) continue;
    const entity = entitySchema.safeParse(parsed(line)).data;
    if (!entity) throw new InputError(`${label}:${at + 1}  is not an OpenSanctions entity: download the file again`);
    // The export also holds addresses, documents and unlisted relatives of those who are listed.
    reader.add(entity.target === false ? [] : [fieldsOf({ ...entity.properties, schema: entity.schema })]);
  }
  return reader.reading;
}
