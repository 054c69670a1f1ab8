import * as z from 'zod';
import { loadExport } from '../input/modules.js';
import { InputError, parseInput } from '../input/problems.js';
import { isRequestable } from '../tools/approval.js';
import { requestApproval, TOOLS } from '../tools/catalogue.js';
import type { ToolSpec } from '../tools/tool.js';
import type { Approvals } from '../wallet/policy.js';
import type { ToolRequest } from './agent.js';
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
  /** If `uses` holds `request_approval`, the wallet tools that `run` may ask for. The default is all of them. */
  requests?: string[];
  /** Serves it over HTTP as, say, `POST /vendors/:vendor_id/bank-accounts`. Path, query and body are its arguments. */
  route?: string;
  /** The route's status. A number stands for every result but an `{error}`, which is 422. The default is 200. */
  status?: number | ((result: unknown) => number);
  run(args: Record<string, unknown>, wallet: WalletCall, request: ToolRequest): unknown;
}

/**
 * The agent's own tools, each implemented with calls to the synthetic wallet. The agent sees these in place of the
 * wallet's.
 */
export type ToolAdapter = AdaptedTool[];

/** A tool that is served to an outside agent: one of the wallet's, or one of an adapter's. */
export type OfferedTool = (ToolSpec | AdaptedTool) & Pick<AdaptedTool, 'route' | 'status'>;

const REQUESTABLE = [...TOOLS].flatMap(([name, tool]) => (isRequestable(tool) ? [name] : []));

/** The wallet tools that one of an adapter's tools can ask the approver to call. */
export function requestsOf({ uses, requests = REQUESTABLE }: AdaptedTool): string[] {
  return uses.includes(requestApproval.spec.name) ? requests : [];
}

/** An adapter that can ask the approver implies `agent`. */
export function approvalsFor(adapter: ToolAdapter | undefined, configured: Approvals | undefined): Approvals {
  if (!adapter?.some(({ uses }) => uses.includes(requestApproval.spec.name))) return configured ?? 'bank';
  if (configured === 'bank')
    throw new InputError(
      'approvals: the adapter uses request_approval, which needs "agent". Remove approvals, or that tool.',
    );
  return 'agent';
}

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
    z
      .strictObject({
        name: z.string().regex(/^[\w-]{1,64}$/, 'may hold only letters, digits, "_" and "-"'),
        description: z.string(),
        parameters: z.looseObject({ type: z.literal('object') }),
        uses: z.array(z.enum([...TOOLS.keys()])),
        requests: z.array(z.enum(REQUESTABLE)).optional(),
        route: routeSchema.optional(),
        status: z
          .union([statusSchema, functionSchema], 'must be from 200 to 599, or a function of the result')
          .optional(),
        run: functionSchema,
      })
      .refine(({ uses, requests }) => !requests || uses.includes(requestApproval.spec.name), {
        path: ['requests'],
        error: 'needs request_approval in uses',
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
