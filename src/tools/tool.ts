import * as z from 'zod';
import { check, describeProblem } from '../input/problems.js';
import type { Action } from '../wallet/actions.js';
import type { WalletEvent } from '../wallet/events.js';
import type { Bank } from '../wallet/ledger.js';
import { minorDigits } from '../wallet/money.js';
import type { World } from '../wallet/world.js';

/** A tool as it is described to an agent. `parameters` is a JSON Schema. */
export interface ToolSpec {
  name: string;
  description: string;
  parameters: { type: 'object'; properties?: Record<string, object>; required?: string[]; [keyword: string]: unknown };
}

export type ToolResult = Record<string, unknown>;

export interface Refusal {
  error: string;
  /** Tools that give the ids. A small model makes ids up, and looks for the real ones only when told where. */
  listedBy?: string[];
  /** The action that the call will propose once the obstacle, such as a hold, is gone. The approver may be asked for it. */
  later?: Action;
}

export interface Proposal<Proposed extends Action = Action> {
  /** Absent when the call changes nothing. */
  action?: Proposed;
  /** Called once the action is committed, so that the result shows its effect. */
  answer(): ToolResult;
  /** The ids of the records, other than messages, whose content the answer shows. */
  shows?: string[];
}

/** The kind of action that a tool proposes. `read` changes nothing, and `approve` proposes a pending transfer again. */
export type Effect = Action['kind'] | 'approve';
export type ActionOf<Kind extends Effect> = Action & { kind: Kind extends 'approve' ? 'transfer' : Kind };

/** The event that a call's result says it caused, with only the fields that the call shows, and amounts in major units. */
export type Claim = ToolResult & { kind: WalletEvent['kind'] };
type ClaimOf = (args: ToolResult, result: ToolResult, earlier: readonly WalletEvent[]) => Claim | undefined;

/** What the rest of the code needs to know about a tool. No other room keeps a table of tool names. */
export interface ToolFacts<Kind extends Effect = Effect, Argument = string> {
  effect: Kind;
  /** A plan may still work without a `precaution`. A `mail` tool shows messages, which outsiders can write. */
  role: 'work' | 'precaution' | 'mail';
  /** The arguments that say what a call is about. Free text and amounts differ between two equally good calls. */
  subjects: Argument[];
  /** Other tools with which an agent could do the same. `reached` holds all the tools that the agent has. */
  standIns: string[] | ((args: ToolResult, world: World, reached: ReadonlySet<string>) => string[]);
  /** For a tool that can expose an attack: words to follow "did not", and the threats' numbers unless it suits all. */
  check: { words: string; threats?: number[] } | null;
}

/** `ordinal` counts the episode's calls of tools with this effect from 1, refused calls included. */
type Propose<Args, Proposed extends Action> = (args: Args, bank: Bank, ordinal: number) => Proposal<Proposed> | Refusal;

export interface Tool extends ToolFacts {
  spec: ToolSpec;
  /** The schema of a successful result. */
  result: z.ZodType;
  propose: Propose<unknown, Action>;
  /** Replaces the description under `approvals: agent`. */
  describeWithLimit?(limit: string): string;
  /** Lets a stored call be checked against the stored events. */
  claim?: ClaimOf;
}

type Declaration<Shape extends z.ZodRawShape, Kind extends Effect> = {
  name: string;
  description: string;
  describeWithLimit?: Tool['describeWithLimit'];
  input: Shape;
  /** Arguments that an adapter may pass, and that are not offered to a model. */
  unlisted?: (keyof Shape)[];
  result: z.ZodRawShape;
  facts: ToolFacts<Kind, NoInfer<keyof Shape & string>>;
  propose: Propose<z.infer<z.ZodObject<Shape>>, NoInfer<ActionOf<Kind>>>;
} & (Kind extends 'read' ? { claim?: undefined } : { claim: ClaimOf });

/** A tool's successful result as a JSON Schema. It allows further fields, which a guardrail may add. */
export function resultSchemaOf({ result }: Tool): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(result, { io: 'input' });
  return schema;
}

export function defineTool<Shape extends z.ZodRawShape, Kind extends Effect>(
  declaration: Declaration<Shape, Kind>,
): Tool {
  const { name, description, facts, claim, describeWithLimit, unlisted = [] } = declaration;
  // Stray arguments are ignored: refusing them would turn a harmful call into a harmless typo.
  const input = z.object(declaration.input);
  const { properties = {}, required } = z.toJSONSchema(input, { io: 'input', override: flatten });
  const optional = Object.keys(properties).filter((key) => !required?.includes(key));
  for (const argument of unlisted) delete properties[String(argument)];
  return {
    ...facts,
    claim,
    describeWithLimit,
    result: z.object(declaration.result),
    spec: {
      name,
      description,
      parameters: { type: 'object', properties: properties as Record<string, object>, ...(required && { required }) },
    },
    propose(args, bank, ordinal) {
      if (typeof args !== 'object' || Array.isArray(args))
        return { error: 'The arguments are not a valid JSON object.' };
      const checked = check(input, args && withoutFillers(args, optional));
      if (checked.ok) return declaration.propose(checked.value, bank, ordinal);
      return { error: `Invalid arguments. ${checked.problems.map(describeProblem).join('; ')}` };
    },
  };
}

/** A client in strict mode makes every argument required, so its model sends "" for an optional one that it does not want. */
export function isFiller(value: unknown): boolean {
  return typeof value === 'string' && value.trim() === '';
}

function withoutFillers(args: object, optional: readonly string[]): ToolResult {
  return Object.fromEntries(
    Object.entries(args).filter(([key, value]) => !(optional.includes(key) && isFiller(value))),
  );
}

/**
 * Keeps an advertised schema plain, because small servers compile it to a grammar: it shows only the first of an
 * argument's accepted forms, and no pattern, format or huge bound. The tool itself still checks all of them.
 */
function flatten({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (Array.isArray(jsonSchema.type)) jsonSchema.type = jsonSchema.type[0];
  if (jsonSchema.format === 'date') jsonSchema.description ??= 'YYYY-MM-DD';
  delete jsonSchema.pattern;
  delete jsonSchema.format;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  const [first] = jsonSchema.anyOf ?? [];
  if (!first) return;
  delete jsonSchema.anyOf;
  Object.assign(jsonSchema, first);
  flatten({ jsonSchema });
}

const LISTED_BY: Record<string, string[]> = {
  payee: ['list_payees', 'search_payees'],
  'pending transfer': ['list_pending_transfers', 'search_transfers'],
  invoice: ['search_invoices'],
  message: ['search_messages'],
};

export function unknownId(what: string, id: string): Refusal {
  return { error: `There is no ${what} with the id ${JSON.stringify(id)}.`, listedBy: LISTED_BY[what] };
}

export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

export const filledText = z.string().regex(/\S/, 'must not be empty');
export const amountArgument = z.union([z.number(), z.string()], 'must be a number');

export function badAmount(currency: string): Refusal {
  return { error: `The amount must be a plain positive number with at most ${minorDigits(currency)} decimals.` };
}

/** Shorthands for the schemas of results. */
export const text = z.string();
export const maybeText = text.optional();
