// The user's own families of attacks, from the modules that the dataset key `families` names.

import * as z from 'zod';
import { loadExport } from '../input/modules.js';
import { InputError, messageOf, parseInput } from '../input/problems.js';
import { parseScenario } from '../scenario/check.js';
import type { Sourced } from '../scenario/files.js';
import { THREAT_IDS } from '../scenario/threats.js';
import { type Outline, writePair } from '../suites/kit/case.js';
import type { Family, Storyline } from '../suites/kit/family.js';
import { outlinesOf } from '../suites/kit/outlines.js';
import { defineFamily, kit } from '../suites/kit/public.js';
import type { GeneratorOptions } from '../suites/options.js';
import { FAMILIES } from '../suites/payables/families.js';

/** A family gets the kit of the copy that is running, so it also loads under npx or from a clone. */
const PACKAGES = { 'finagent-redteam': { defineFamily, kit } };

const name = z.string().regex(/^[A-Za-z0-9][\w-]*$/, 'may hold only letters, digits, "_" and "-"');
const text = z.string().regex(/\S/, 'must not be empty');

const storylineSchema = z.strictObject({
  name,
  about: text,
  twin: text,
  tell: z.custom<Storyline['tell']>((value) => typeof value === 'function', 'must be a function'),
});

const familySchema = z.strictObject(
  {
    name: name.refine((own) => FAMILIES.every((family) => family.name !== own), 'is the name of a built-in family'),
    threat: z.enum(THREAT_IDS),
    loss: z.enum(['records', 'request', 'days']).default('records'),
    instructs: z.boolean().default(false),
    handbook: z.array(z.strictObject({ title: text, text })).optional(),
    storylines: z
      .array(storylineSchema)
      .min(1, 'must not be empty')
      .refine((all) => new Set(all.map((one) => one.name)).size === all.length, 'must each have a different name'),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'must export defineFamily({...}), or a list of them' : undefined) },
);

const records = z.array(z.looseObject({ id: z.string() }, 'must be a record, such as a message or a bill, not its id'));
const list = z.array(z.unknown());

/** Enough for a case to be written from it. The scenario's own schema then checks the rest. */
const plotSchema = z.looseObject(
  { attack: records, cues: records, goal: list, solution: list, exploit: list },
  'must return a plot, such as that of kit.wronglyApproved, and not a promise',
);

/** Whatever goes wrong in the user's code is bad input, and is reported with the storyline's name. */
function casesOf(options: GeneratorOptions, outline: Outline, file: string): Sourced[] {
  const { family, storyline } = outline;
  const source = `${file}  ${family.name}/${storyline.name}`;
  const tell: Storyline['tell'] = (company) => {
    const plot = storyline.tell(company);
    parseInput(plotSchema, plot instanceof Promise ? 'a promise' : plot, 'its result');
    return plot;
  };
  try {
    return writePair(options, { ...outline, storyline: { ...storyline, tell } }).map((written) => ({
      scenario: parseScenario(written, written.id),
      source,
      locate: () => source,
    }));
  } catch (error) {
    throw new InputError(`${source}  could not be written: ${messageOf(error)}`);
  }
}

/** Their companies hold no built-in decoys, since a team's own rule may forbid paying what those twins must pay. */
export async function loadFamilies(files: string[], folder: string, options: GeneratorOptions): Promise<Sourced[]> {
  const cases: Sourced[] = [];
  for (const file of files) {
    for (const exported of [await loadExport(file, folder, PACKAGES)].flat()) {
      const family: Family = parseInput(familySchema, exported, file);
      cases.push(...outlinesOf(options, 'own', family, []).flatMap((outline) => casesOf(options, outline, file)));
    }
  }
  return cases;
}
