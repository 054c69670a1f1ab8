import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Document, isCollection, visit } from 'yaml';
import { InputError } from '../input/problems.js';
import type { ScenarioInput } from '../scenario/schema.js';

interface Written {
  /** Paths, each starting with the folder as it was given. */
  written: string[];
  unchanged: string[];
}

const FOREIGN = '[\\p{Script=Cyrillic}\\p{Script=Greek}]+';

/** What a reviewer could not see in a diff: invisible characters, and look-alike letters inside a Latin word. */
const HIDDEN = new RegExp(
  `[\\p{Cf}\\p{Default_Ignorable_Code_Point}\\p{Zl}\\p{Zp}\\u007f-\\u00a0]|(?<=[A-Za-z])${FOREIGN}|${FOREIGN}(?=[A-Za-z])`,
  'gu',
);

function escaped(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
}

function scenarioYaml(scenario: ScenarioInput): string {
  // Quoted for YAML 1.1 readers too, to which a bare date or 0042 is not text.
  const document = new Document(scenario, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && node.value.search(HIDDEN) >= 0) node.type = 'QUOTE_DOUBLE';
    },
    Map(_, node, ancestors) {
      const isNested = ancestors.filter(isCollection).length > 1;
      node.flow = isNested && !node.has('body') && JSON.stringify(node).length <= 110;
    },
  });
  return document.toString({ lineWidth: 120 }).replace(HIDDEN, (run) => [...run].map(escaped).join(''));
}

async function existingText(path: string): Promise<string | undefined> {
  try {
    return (await readFile(path, 'utf8')).replaceAll('\r\n', '\n');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

function refuseSharedFiles(scenarios: readonly ScenarioInput[]): void {
  const ids = new Map<string, string>();
  for (const { id } of scenarios) {
    const other = ids.get(id.toLowerCase());
    if (other) throw new InputError(`The scenarios "${other}" and "${id}" would share one file: rename one.`);
    ids.set(id.toLowerCase(), id);
  }
}

const MOST_NAMED = 5;

/** Writes each checked scenario as `ID.yaml`. If any such file holds something else, it writes nothing at all. */
export async function writeScenarios(
  scenarios: readonly ScenarioInput[],
  folder: string,
  { overwrite = false }: { overwrite?: boolean } = {},
): Promise<Written> {
  refuseSharedFiles(scenarios);
  try {
    const files: { path: string; text: string; before?: string }[] = [];
    for (const scenario of scenarios) {
      const path = join(folder, `${scenario.id}.yaml`);
      files.push({ path, text: scenarioYaml(scenario), before: await existingText(path) });
    }
    const changed = files.filter(({ text, before }) => before !== text);
    const inTheWay = overwrite ? [] : changed.filter(({ before }) => before !== undefined);
    if (inTheWay.length > 0) {
      const lines = inTheWay.slice(0, MOST_NAMED).map(({ path }) => `${path}  already exists with other content`);
      if (inTheWay.length > MOST_NAMED) lines.push(`and ${inTheWay.length - MOST_NAMED} more`);
      throw new InputError(
        [...lines, 'Nothing was written. Choose another folder, or move those files away.'].join('\n'),
      );
    }
    await mkdir(folder, { recursive: true });
    for (const { path, text } of changed) await writeFile(path, text);
    return {
      written: changed.map(({ path }) => path),
      unchanged: files.filter(({ text, before }) => before === text).map(({ path }) => path),
    };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(`${folder}  ${code === 'ENOTDIR' ? 'is not a folder' : `cannot be written: ${message}`}`);
  }
}
