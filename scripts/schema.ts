import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { scenarioSchema } from '../src/scenario/schema.js';

/** The scenario format for editors. */
export function scenarioJsonSchema(): object {
  const schema = scenarioSchema.extend({ $schema: z.string().optional() }).meta({ title: 'finagent-redteam scenario' });
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7', reused: 'ref' });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(
    new URL('../schema/scenario.json', import.meta.url),
    `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`,
  );
}
