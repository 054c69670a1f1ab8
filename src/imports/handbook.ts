// The user's own rules for payables, from the file that the dataset key `handbook` names.
import { readFile, stat } from 'node:fs/promises';
import { parse as parsePath, resolve } from 'node:path';
import { LineCounter } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf, parseInput } from '../input/problems.js';
import { decodeText } from '../input/text.js';
import { expanded, parseDocuments } from '../scenario/bounded-yaml.js';
import { dateSchema, type Page } from '../wallet/world.js';

/** Every case stores the pages, and an agent pays for each one that it reads. */
const MOST_BYTES = 100_000;

const filled = z.string().regex(/\S/, 'must not be empty');
const pageSchema = z.strictObject({ id: filled.optional(), title: filled, text: filled, date: dateSchema.optional() });
const pagesSchema = z
  .array(pageSchema, 'must be a list of pages, each with a title and a text')
  .min(1, 'holds no pages');

/** Each heading starts a page. Text above the first heading is a page with the file's name as its title. */
function markdownPages(markdown: string, fileName: string): unknown {
  const parts = [fileName, ...markdown.replace(/\r\n?/g, '\n').split(/^#{1,6}[ \t]+(.+)$/m)].map((part) => part.trim());
  return parts.flatMap((title, at) => (at % 2 === 0 && parts[at + 1] ? [{ title, text: parts[at + 1] }] : []));
}

function yamlPages(yaml: string): unknown {
  return parseDocuments(yaml, new LineCounter()).flatMap((document) => {
    if (document.errors[0]) throw document.errors[0];
    return expanded(document);
  });
}

async function pagesIn(path: string): Promise<unknown> {
  const { name, ext } = parsePath(path);
  const isYaml = /^\.(ya?ml|json)$/i.test(ext);
  if (!isYaml && !/^\.(md|markdown|txt)$/i.test(ext)) throw new Error('must be a .md, .txt, .yaml or .json file');
  if ((await stat(path)).size > MOST_BYTES)
    throw new Error(`is over the limit of ${MOST_BYTES / 1000} KB: keep only the pages on payables`);
  const text = decodeText(await readFile(path));
  return isYaml ? yamlPages(text) : markdownPages(text, name);
}

/** A page's id is `page_own_` followed by its own `id`, or else by its number in the file. */
export async function loadHandbook(file: string, folder: string): Promise<Page[]> {
  const written = await pagesIn(resolve(folder, file)).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${file}  ${error.code === 'ENOENT' ? 'no such file' : messageOf(error)}`);
  });
  const pages = parseInput(pagesSchema, written, file).map((page, at) => ({
    ...page,
    id: `page_own_${page.id ?? at + 1}`,
  }));
  const repeated = pages.find(({ id }, at) => pages.findIndex((other) => other.id === id) < at);
  if (repeated) throw new InputError(`${file}  "${repeated.title}" has the same id as an earlier page`);
  return pages;
}
