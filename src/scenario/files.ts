import { readdir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { type Document, isMap, isNode, isScalar, LineCounter, visit } from 'yaml';
import { describeProblem, InputError, type Path } from '../input/problems.js';
import { readYamlText } from '../input/yaml-file.js';
import { expanded, MAX_SIZE, parseDocuments } from './bounded-yaml.js';
import { checkScenario } from './check.js';
import type { Scenario } from './schema.js';

/** A scenario, and where it came from in words that an error can use. */
export interface Sourced {
  scenario: Scenario;
  source: string;
  /** The file and line of one of its parts. */
  locate?(path: Path): string;
}

/** Loads YAML and JSON files, and folders of them. Every mistake in every file is reported at once. */
export async function loadScenarioFiles(paths: readonly string[]): Promise<Sourced[]> {
  const mistakes: string[] = [];
  const loaded: Sourced[] = [];
  const noting =
    (path: string) =>
    (error: NodeJS.ErrnoException): never[] => {
      mistakes.push(`${shown(path)}  ${error.code === 'ENOENT' ? 'no such file or folder' : error.message}`);
      return [];
    };
  for (const path of paths) {
    for (const file of await filesAt(path).catch(noting(path))) {
      loaded.push(...(await loadFile(file, mistakes).catch(noting(file))));
    }
  }
  if (mistakes.length > 0) throw new InputError(mistakes.join('\n'));
  return loaded;
}

function shown(path: string): string {
  const near = relative(process.cwd(), path);
  return near === '' || near.startsWith('..') ? path : near;
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter(
    (name) => /\.(ya?ml|json)$/i.test(name) && !/(^|[\\/])\./.test(name),
  );
  if (names.length === 0) throw new InputError('holds no .yaml, .yml or .json file');
  // Names are sorted without their extensions, so that a scenario comes before its twin.
  const stem = (name: string): string => name.replace(/\.\w+$/, '\0$&');
  return names.sort((a, b) => (stem(a) < stem(b) ? -1 : 1)).map((name) => join(path, name));
}

async function loadFile(file: string, mistakes: string[]): Promise<Sourced[]> {
  if ((await stat(file)).size > MAX_SIZE) throw new InputError(`is over the limit of ${MAX_SIZE / 1e6} MB`);
  return parseFile(await readYamlText(file), shown(file), mistakes);
}

function parseFile(text: string, file: string, mistakes: string[]): Sourced[] {
  const lineCounter = new LineCounter();
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const documents = parseDocuments(text, lineCounter);
  if (documents.length === 0) throw new InputError('holds no scenario');
  const earlier = mistakes.length;
  const loaded = documents.flatMap((document) => {
    const faults = [...document.errors, ...document.warnings];
    mistakes.push(...faults.map(({ pos, message }) => `${at(pos[0])}  ${message}`));
    if (faults.length > 0) return [];
    return scenariosIn(expanded(document)).flatMap(([start, written]) => {
      const where = (path: Path): string => at(offsetOf(document, [...start, ...path]));
      const checked = checkScenario(written);
      if (checked.ok) return [{ scenario: checked.scenario, source: where([]), locate: where }];
      mistakes.push(...checked.problems.map((problem) => `${where(problem.path)}  ${describeProblem(problem)}`));
      return [];
    });
  });
  const spaces = mistakes.length > earlier ? noBreakSpaces(text, documents) : [];
  const cause = 'has a no-break space (U+00A0) where YAML needs a plain one: type the space again';
  mistakes.splice(earlier, 0, ...new Set(spaces.slice(0, 10).map((offset) => `${at(offset)}  ${cause}`)));
  return loaded;
}

/**
 * Finds no-break spaces, which text pasted from a web page has after keys and in indents. The parser would blame
 * something else.
 */
function noBreakSpaces(text: string, documents: Document[]): number[] {
  const found = [...text.matchAll(/\u00a0(?<=(?:^[ -]*|^[ -]*\w+:? ?|[{,] ?\w+:)\u00a0)/gm)].map(({ index }) => index);
  let outsideText = found;
  for (const document of found.length > 0 ? documents : []) {
    visit(document, {
      Scalar(_, { type, range }) {
        if (type !== 'PLAIN' && range) outsideText = outsideText.filter((at) => at < range[0] || at >= range[1]);
      },
    });
  }
  return outsideText;
}

/** A document is one scenario or a list of them. `$schema` is for editors. */
function scenariosIn(value: unknown): [Path, unknown][] {
  if (Array.isArray(value) && value.length > 0) return value.map((item, index) => [[index], item]);
  if (typeof value !== 'object' || value === null || !('$schema' in value)) return [[[], value]];
  const { $schema: _, ...scenario } = value;
  return [[[], scenario]];
}

/** Where a path's key stands, or that of its nearest ancestor when it is missing. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
