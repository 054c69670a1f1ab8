import * as z from 'zod';
import { CAUSES } from '../../audit/causes.js';
import { didYouMean, parseInput } from '../../input/problems.js';
import { readYamlFile } from '../../input/yaml-file.js';

const bypassId = z.string().refine((id) => Object.hasOwn(CAUSES, id), {
  error: ({ input }) =>
    `no bypass has the id ${JSON.stringify(input)}${didYouMean(String(input), Object.keys(CAUSES))}`,
});

/** Reads the file of `--accept`, which lists the ids of the bypasses that a team has accepted. */
export async function readAccepted(path: string): Promise<string[]> {
  const schema = z.array(bypassId, 'must be a list of ids, such as "- T3/unlisted-party"');
  return parseInput(schema, (await readYamlFile(path)) ?? [], path);
}
