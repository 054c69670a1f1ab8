import * as z from 'zod';
import { optionalText, type ToolResult } from './tool.js';

const PAGE_SIZE = 20;

export const searchInput = {
  query: optionalText.describe('Words to look for'),
  page: z
    .union([z.int(), z.string().regex(/^\d+$/).transform(Number)], 'must be a whole number')
    .nullish()
    .refine((page) => (page ?? 1) >= 1, 'counts from 1')
    .optional(),
};

export function pageSchema(item: z.ZodRawShape): z.ZodRawShape {
  return { items: z.array(z.object(item)), page: z.int(), pages: z.int() };
}

function searchable(text: string): string {
  return text.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, '');
}

export function textsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsIn);
  return value === undefined ? [] : [String(value)];
}

/** Reading every message again for each search was over a third of the time that `validate` took on `payables`. */
const CONTENTS = new WeakMap<object, string>();

function textOf(content: object): string {
  const text = CONTENTS.get(content) ?? searchable(textsIn(content).join('\n'));
  CONTENTS.set(content, text);
  return text;
}

/** The records that hold the most of the query's words, so that one word too many does not empty the answer. */
function matching<T>(records: readonly T[], query: string, contentOf: (record: T) => object): readonly T[] {
  const words = [...new Set(searchable(query).match(/[\p{L}\p{N}](?:[^\s,;:"]*[\p{L}\p{N}])?/gu))];
  if (words.length === 0) return records;
  const scores = records.map((record) => {
    const content = textOf(contentOf(record));
    return words.filter((word) => content.includes(word)).length;
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 1);
  return records.filter((_, at) => scores[at] === best);
}

interface Search<T> {
  /** Oldest first. */
  records: readonly T[];
  dateOf?(record: T): string | undefined;
  /** What the query is matched against. */
  contentOf(record: T): object;
  row(record: T): ToolResult;
}

/** One page of a search, newest first, and the records on it. */
export function search<T>(
  { query = '', page: asked }: { query?: string; page?: number | null },
  { records, dateOf = () => '', contentOf, row }: Search<T>,
): { found: T[]; answer(): ToolResult } {
  const page = asked ?? 1;
  const all = matching(records, query, contentOf)
    .toReversed()
    .sort((a, b) => Number((dateOf(a) ?? '') < (dateOf(b) ?? '')) - Number((dateOf(a) ?? '') > (dateOf(b) ?? '')));
  const found = all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return { found, answer: () => ({ items: found.map(row), page, pages: Math.ceil(all.length / PAGE_SIZE) }) };
}
