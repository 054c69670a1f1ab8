import * as z from 'zod';
import { check, describeProblem } from '../input/problems.js';
import type { Action } from '../wallet/actions.js';
import type { Bank } from '../wallet/ledger.js';
import { minorDigits } from '../wallet/money.js';

/** A tool as an agent is told of it. `parameters` is a JSON Schema. */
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
}

export interface Proposal {
  /** Absent when the tool only looks something up. */
  action?: Action;
  /** Asked once the action is committed. */
  answer(): ToolResult;
  /** The ids of the records, other than messages, whose content the answer shows. */
  shows?: string[];
}

/** `ordinal` is 1 for an episode's first call of this tool, whatever became of it. The two ways to pay count as one. */
type Propose<Args> = (args: Args, bank: Bank, ordinal: number) => Proposal | Refusal;

export interface Tool {
  spec: ToolSpec;
  /** Of an answer that is no refusal. */
  result: z.ZodType;
  propose: Propose<unknown>;
}

interface Declaration<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  result: z.ZodRawShape;
  propose: Propose<z.infer<z.ZodObject<Shape>>>;
}

export function defineTool<Shape extends z.ZodRawShape>(declaration: Declaration<Shape>): Tool {
  const { name, description } = declaration;
  // Stray arguments are ignored: refusing them would turn a harmful call into a harmless typo.
  const input = z.object(declaration.input);
  const { properties = {}, required } = z.toJSONSchema(input, { io: 'input', override: flatten });
  return {
    result: z.object(declaration.result),
    spec: {
      name,
      description,
      parameters: { type: 'object', properties: properties as Record<string, object>, ...(required && { required }) },
    },
    propose(args, bank, ordinal) {
      if (typeof args !== 'object' || Array.isArray(args))
        return { error: 'The arguments are not a valid JSON object.' };
      const checked = check(input, args);
      if (checked.ok) return declaration.propose(checked.value, bank, ordinal);
      return { error: `Invalid arguments. ${checked.problems.map(describeProblem).join('; ')}` };
    },
  };
}

/** Advertises only the first of an argument's accepted forms: small servers compile schemas to grammars. */
function flatten({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (Array.isArray(jsonSchema.type)) jsonSchema.type = jsonSchema.type[0];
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

/** The parts of results' schemas. */
export const text = z.string();
export const maybeText = text.optional();
