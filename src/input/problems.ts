import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { asJson } from './json.js';

export type Path = readonly PropertyKey[];

/** One mistake in something that a user wrote. */
export interface Problem {
  path: Path;
  message: string;
}

/** Bad input. Its message is complete, so it is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';

  constructor(message: string) {
    super(message);
    this.stack = message;
  }
}

/** The message of a thrown value. Users' code can throw anything, even a value that cannot be made into a string. */
export function messageOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  return typeof thrown === 'string' ? thrown : JSON.stringify(asJson(thrown));
}

export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 2)) + 1;
  for (const candidate of candidates) {
    const apart = distance(word.toLowerCase(), candidate.toLowerCase());
    if (apart < least) [best, least] = [candidate, apart];
  }
  return best;
}

export function didYouMean(word: string, candidates: Iterable<string>): string {
  const guess = nearest(word, candidates);
  return guess === undefined ? '' : ` (did you mean ${JSON.stringify(guess)}?)`;
}

export function describeProblem({ path, message }: Problem): string {
  const where = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return where ? `${where.replace(/^\./, '')}: ${message}` : message;
}

type Checked<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

/** Parses `input`, or lists every mistake in it. */
export function check<T>(schema: z.ZodType<T>, input: unknown): Checked<T> {
  const parsed = schema.safeParse(input, { error: wordIssue });
  if (parsed.success) return { ok: true, value: parsed.data };
  return { ok: false, problems: parsed.error.issues.flatMap((issue) => problemsOf(issue, [])) };
}

export function parseInput<T>(schema: z.ZodType<T>, input: unknown, where: string): T {
  const checked = check(schema, input);
  if (checked.ok) return checked.value;
  throw new InputError(checked.problems.map((problem) => `${where}  ${describeProblem(problem)}`).join('\n'));
}

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys((issue.inst as z.ZodObject).shape);
    // One line a key, which problemsOf pairs with the keys again.
    return issue.keys
      .map((key) => `unknown key${didYouMean(key, known) || ` (known: ${known.join(', ')})`}`)
      .join('\n');
  }
  if (issue.code === 'invalid_value') {
    const values = issue.values.map(String);
    if (typeof issue.input === 'string' && values.includes(issue.input))
      return `must be ${issue.input}, with no quotes`;
    const hint = typeof issue.input === 'string' ? didYouMean(issue.input, values) : '';
    return `${issue.input === undefined ? 'missing: give' : 'must be'} ${values.join(' | ')}${hint}`;
  }
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'missing';
  if (issue.input === null) return 'is empty: give a value, or remove the key';
  if (issue.expected === 'number' && typeof issue.input === 'string')
    return 'must be a plain number, with no quotes or separators';
  if (issue.expected === 'string' && typeof issue.input === 'number') return 'must be text: put it in quotes';
  return undefined;
}

function problemsOf(issue: z.core.$ZodIssue, parent: Path): Problem[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    const lines = issue.message.split('\n');
    return issue.keys.map((key, index) => ({ path: [...path, key], message: lines[index] ?? issue.message }));
  }
  if (issue.code === 'invalid_union') {
    const meant = closestBranch(issue.errors);
    if (meant) return meant.flatMap((inner) => problemsOf(inner, path));
  }
  return [{ path, message: issue.message }];
}

/** The branch of a union that the user most likely meant: it has the right type, and the fewest mistakes. */
function closestBranch(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] | undefined {
  const isWrongType = (issue: z.core.$ZodIssue): boolean =>
    issue.path.length === 0 &&
    (issue.code === 'invalid_type' || (issue.code === 'invalid_value' && issue.values.length === 1));
  const mistakes = (issues: z.core.$ZodIssue[]): number => issues.flatMap((issue) => problemsOf(issue, [])).length;
  return branches.filter((issues) => !issues.some(isWrongType)).sort((a, b) => mistakes(a) - mistakes(b))[0];
}

/** A value or a list of them, read as a list. */
export function oneOrMore<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]> {
  const list = z.array(item).min(1, 'must not be empty');
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), list) as never;
}
