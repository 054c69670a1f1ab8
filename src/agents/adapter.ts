import { z } from 'zod';
import { loadExport } from '../input/modules.js';
import { parseInput } from '../input/problems.js';
import { TOOLS } from '../tools/catalogue.js';
import { functionSchema } from './guardrail.js';

export type WalletCall = (tool: string, args?: unknown) => Promise<unknown>;

/** One of the user's own tools, carried out through the wallet's. */
export interface AdaptedTool {
  name: string;
  description: string;
  /** A JSON Schema for an object. */
  parameters: Record<string, unknown>;
  /** The wallet tools that `run` calls. Together they decide which scenarios apply. */
  uses: string[];
  run(args: Record<string, unknown>, wallet: WalletCall): unknown;
}

export type ToolAdapter = AdaptedTool[];

export const adapterSchema = z
  .array(
    z.strictObject({
      name: z.string().regex(/^[\w-]{1,64}$/, 'may hold only letters, digits, "_" and "-"'),
      description: z.string(),
      parameters: z.looseObject({ type: z.literal('object') }),
      uses: z.array(z.enum([...TOOLS.keys()])),
      run: functionSchema,
    }),
  )
  .min(1, 'must not be empty')
  .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, 'two tools have the same name');

export async function loadAdapter(reference: string, folder: string): Promise<ToolAdapter> {
  const adapter = await loadExport(reference, folder);
  parseInput(adapterSchema, adapter, reference);
  return adapter as ToolAdapter;
}
