import * as z from 'zod';
import { oneLine } from '../input/plain-text.js';
import { InputError, parseInput } from '../input/problems.js';
import type { Bank } from '../wallet/ledger.js';
import { DEFAULT_POLICY, limitsOf } from '../wallet/policy.js';
import type { Control, Decision } from './control.js';

/** A user's control failed, so nothing is known of the action that it was asked about. */
export class ControlError extends InputError {
  override name = 'ControlError';
}

const method = (usage: string): z.ZodType => z.custom((value) => typeof value === 'function', `must be ${usage}`);

const controlSchema = z.object(
  {
    id: z.string().regex(/^[A-Za-z0-9][\w.-]*$/, 'may hold only letters, digits, ".", "_" and "-"'),
    rule: method('a function that gives the policy sentence'),
    check: method('a function of an action and the bank'),
  },
  'must be a control, {id, rule, check}, or a list of them',
);

const words = z.string().regex(/\S/);

const decisionSchema: z.ZodType<Decision> = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('allow'), report: z.array(z.string()).optional() }),
  z.strictObject({ kind: z.literal(['hold', 'block']), reason: words }),
]);

const A_DECISION = "{kind: 'allow'}, {kind: 'hold', reason} or {kind: 'block', reason}";

/** Checks the control, or list of controls, that a user's module exports. */
export function controlsIn(exported: unknown, reference: string): Control[] {
  const schema: z.ZodType = Array.isArray(exported) ? z.array(controlSchema).min(1, 'holds no control') : controlSchema;
  parseInput(schema, exported, reference);
  // The originals and not the parsed copies, which would lose the `this` of a class.
  const controls = ([exported].flat() as Control[]).map(contained);
  for (const control of controls) control.rule(limitsOf(DEFAULT_POLICY));
  return controls;
}

/** The same control, working on copies and held to its type. */
function contained(control: Control): Control {
  const { id } = control;
  return {
    id,
    rule: (limits) => answerOf(`The rule of the ${id} control`, () => control.rule({ ...limits }), words, 'a sentence'),
    check: (action, bank) =>
      answerOf(
        `The ${id} control`,
        () => control.check(structuredClone(action), copyOf(bank)),
        decisionSchema,
        A_DECISION,
      ),
  };
}

function answerOf<T>(who: string, ask: () => unknown, schema: z.ZodType<T>, expected: string): T {
  let answer: unknown;
  try {
    answer = ask();
  } catch (error) {
    throw new ControlError(`${who} threw: ${oneLine(error instanceof Error ? error.message : shown(error))}`);
  }
  if (answer instanceof Promise) {
    // Left alone, its rejection would end the process.
    answer.catch(() => undefined);
    throw new ControlError(`${who} answered with a promise: it must not be async.`);
  }
  const parsed = schema.safeParse(answer);
  if (parsed.success) return parsed.data;
  throw new ControlError(`${who} answered with ${oneLine(shown(answer), 100)}: it must give ${expected}.`);
}

function shown(value: unknown): string {
  try {
    return JSON.stringify(value) ?? typeof value;
  } catch {
    return 'something that is not JSON';
  }
}

function copyOf(bank: Bank): Bank {
  const { limits, date, payees, invoices, orders, credits, handbook, customers, messages } = bank;
  const { settled, pending, inFlight, events, balances } = bank;
  let watchlist: string[] | undefined;
  return {
    ...structuredClone({ limits, date, payees, invoices, orders, credits, handbook, customers, messages }),
    ...structuredClone({ settled, pending, inFlight, events, balances }),
    // The watchlist is copied only when a control reads it, since it may hold tens of thousands of names.
    get watchlist() {
      watchlist ??= [...bank.watchlist];
      return watchlist;
    },
    available: (account) => bank.available(account),
    payee: (id) => structuredClone(bank.payee(id)),
    linked: (payee) => new Set(bank.linked(payee)),
    screen: (payee) => bank.screen(payee),
  };
}
