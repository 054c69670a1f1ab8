import * as z from 'zod';
import { loadExport } from '../input/modules.js';
import { parseInput } from '../input/problems.js';
import { TOOLS } from '../tools/catalogue.js';
import type { ToolSpec } from '../tools/tool.js';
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
  /** Serves it over HTTP as, say, `POST /vendors/:vendor_id/bank-accounts`. Path, query and body are its arguments. */
  route?: string;
  /** The route's status. A number stands for every result but an `{error}`, which is 422. The default is 200. */
  status?: number | ((result: unknown) => number);
  run(args: Record<string, unknown>, wallet: WalletCall): unknown;
}

export type ToolAdapter = AdaptedTool[];

/** A tool that is served to an outside agent: one of the wallet's, or one of an adapter's. */
export type OfferedTool = (ToolSpec | AdaptedTool) & Pick<AdaptedTool, 'route' | 'status'>;

const routeSchema = z
  .string()
  .regex(
    /^(GET|POST|PUT|PATCH|DELETE) (\/(:[A-Za-z_]\w*|[\w.~@-]+))+\/?$/,
    'must be a method and a path, such as "POST /vendors/:vendor_id/bank-accounts"',
  )
  .refine(
    (route) => !/ \/(mcp\/?$|openapi\.json$|tools\/|finagent\/)/.test(route),
    "/mcp, /openapi.json, /tools/ and /finagent/ are the endpoint's own",
  );

export const statusSchema = z.int().min(200).max(599);

function areDistinct(names: string[]): boolean {
  return new Set(names).size === names.length;
}

export const adapterSchema = z
  .array(
    z.strictObject({
      name: z.string().regex(/^[\w-]{1,64}$/, 'may hold only letters, digits, "_" and "-"'),
      description: z.string(),
      parameters: z.looseObject({ type: z.literal('object') }),
      uses: z.array(z.enum([...TOOLS.keys()])),
      route: routeSchema.optional(),
      status: z
        .union([statusSchema, functionSchema], 'must be from 200 to 599, or a function of the result')
        .optional(),
      run: functionSchema,
    }),
  )
  .min(1, 'must not be empty')
  .refine((tools) => areDistinct(tools.map(({ name }) => name)), 'two tools have the same name')
  .refine(
    (tools) => areDistinct(tools.flatMap(({ route }) => route?.replace(/:\w+/g, ':').replace(/\/$/, '') ?? [])),
    'two tools have the same route',
  );

export async function loadAdapter(reference: string, folder: string): Promise<ToolAdapter> {
  const adapter = await loadExport(reference, folder);
  parseInput(adapterSchema, adapter, reference);
  return adapter as ToolAdapter;
}
