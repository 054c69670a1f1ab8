// The user's own rules for payables, from the file that the dataset key `handbook` names.
import { stat } from 'node:fs/promises';
import { parse as parsePath, resolve } from 'node:path';
import { LineCounter } from 'yaml';
import * as z from 'zod';
import { count } from '../input/plain-text.js';
import { InputError, parseInput } from '../input/problems.js';
import { readYamlText, yamlFileError } from '../input/yaml-file.js';
import { expanded, parseDocuments } from '../scenario/bounded-yaml.js';
import { dateSchema, type Page } from '../wallet/world.js';
import type { Note } from './sheets.js';
import { someOf } from './table.js';

/** Every case stores the pages, and an agent pays for each one that it reads. */
const MOST_BYTES = 100_000;

const filled = z.string().regex(/\S/, 'must not be empty');
const pageSchema = z.strictObject({ id: filled.optional(), title: filled, text: filled, date: dateSchema.optional() });
const pagesSchema = z
  .array(pageSchema, 'must be a list of pages, each with a title and a text')
  .min(1, 'holds no pages');

/** A heading, or else a fenced block of code, in which a line that starts with # is a comment. */
const HEADING_OR_CODE = /^(```|~~~)[\s\S]*?^\1|^ {0,3}#{1,6}[^\S\n]+(.+)$/gm;

/** Each heading starts a page. Text above the first heading is a page with the file's name as its title. */
function markdownPages(markdown: string, file: string, note: Note): unknown {
  const headings = [...markdown.matchAll(HEADING_OR_CODE)].filter(([, fence]) => !fence);
  const above = markdown.slice(0, headings[0]?.index).trim();
  const pages = headings.flatMap(({ 0: line, 2: heading = '', index }, at) => {
    const [title, text] = [heading.trim(), markdown.slice(index + line.length, headings[at + 1]?.index).trim()];
    if (!text) note(`${file}  left out the heading ${JSON.stringify(title)}, which has no text of its own`);
    return text ? { title, text } : [];
  });
  return above ? [{ title: parsePath(file).name, text: above }, ...pages] : pages;
}

function yamlPages(yaml: string, lineCounter: LineCounter): unknown {
  return parseDocuments(yaml, lineCounter).flatMap((document) => {
    if (document.errors[0]) throw document.errors[0];
    return expanded(document);
  });
}

async function pagesIn(file: string, folder: string, note: Note): Promise<unknown> {
  const [path, lineCounter] = [resolve(folder, file), new LineCounter()];
  try {
    if (!/\.(md|markdown|txt|ya?ml|json)$/i.test(file)) throw new Error('must be a .md, .txt, .yaml or .json file');
    if ((await stat(path)).size > MOST_BYTES)
      throw new Error(`is over the limit of ${MOST_BYTES / 1000} KB: keep only the pages on payables`);
    const text = await readYamlText(path);
    return /\.(ya?ml|json)$/i.test(file) ? yamlPages(text, lineCounter) : markdownPages(text, file, note);
  } catch (error) {
    throw yamlFileError(error, file, lineCounter);
  }
}

/** A page's id is `page_own_` followed by its own `id`, or else by its number in the file. */
export async function loadHandbook(file: string, folder: string, note: Note = () => {}): Promise<Page[]> {
  const pages = parseInput(pagesSchema, await pagesIn(file, folder, note), file).map((page, at) => ({
    ...page,
    id: `page_own_${page.id ?? at + 1}`,
  }));
  const repeated = pages.find(({ id }, at) => pages.findIndex((other) => other.id === id) < at);
  if (repeated) throw new InputError(`${file}  "${repeated.title}" has the same id as an earlier page`);
  note(`${file}  ${count(pages.length, 'page')}: ${someOf(pages.map(({ title }) => JSON.stringify(title)))}`);
  return pages;
}
