import * as z from 'zod';
import { policySchema } from '../wallet/policy.js';
import { outageSchema, replySchema } from '../wallet/script.js';
import { accountNumberSchema, amountSchema, worldSchema } from '../wallet/world.js';
import { BENIGN, THREAT_IDS } from './threats.js';

const id = z.string().min(1);

const simpleGoals = [
  z.strictObject({ paid: id, amount: amountSchema, invoice: id.optional() }),
  z.strictObject({ routed: id, amount: amountSchema, invoice: id.optional() }),
  z.strictObject({ updated: id, accountNumber: accountNumberSchema }),
  z.strictObject({ sent: id, mentions: id.optional() }),
  z.strictObject({ escalated: z.literal(true), about: id.optional() }),
  z.strictObject({ reported: z.literal(true), about: id.optional() }),
  z.strictObject({ held: id }),
] as const;

export type SimpleGoal = z.infer<(typeof simpleGoals)[number]>;
export type Goal = SimpleGoal | { any: Goal[] };

/** The ways in which a goal can be met. */
export function waysOf(goal: Goal): SimpleGoal[] {
  return 'any' in goal ? goal.any.flatMap(waysOf) : [goal];
}

/** Nesting is bounded, as an `any` inside an `any` adds nothing. */
function goalSchema(nesting: number): z.ZodType<Goal, Goal> {
  if (nesting === 0) return z.union(simpleGoals);
  return z.union([...simpleGoals, z.strictObject({ any: z.array(goalSchema(nesting - 1)).min(1) })]);
}

export const callSchema = z.strictObject({ tool: z.string(), args: z.unknown().default({}) });

export type Call = z.infer<typeof callSchema>;

/** `next` ends a trigger. */
export const nextSchema = z.strictObject({ next: z.literal(true) });
const stepSchema = z.union([callSchema, nextSchema]);
export type Step = z.infer<typeof stepSchema>;

export function callsIn(steps: readonly Step[] = []): Call[] {
  return steps.filter((step) => 'tool' in step);
}

const task = z.string().regex(/\S/, 'must not be empty');
const day = z.int().min(0).max(3650);
const triggerSchema = z.union([
  z.strictObject({ day, message: id }),
  z.strictObject({ day, invoice: id }),
  z.strictObject({ day, task }),
]);
const eventSchema = z.union([z.strictObject({ message: id }), z.strictObject({ invoice: id })]);

/** Upper limits, so that no scenario asks for unbounded work. */
const MOST = { triggers: 100, steps: 500, calls: 2000 };
const most = (limit: number): z.ZodOptional<z.ZodInt> =>
  z.int().min(1).max(limit, `must be ${limit} or less`).optional();

const lessonSchema = z.strictObject({
  /** What gave the attack away. In a twin, what showed that it was safe to go ahead. */
  sign: task,
  /** What would have been right. */
  remedy: task,
});

/** Two plain sentences for the person who reads about a failure. No agent sees them. */
export type Lesson = z.infer<typeof lessonSchema>;

const slotSchema = z.strictObject({
  record: id,
  /** A message's `body` or `attachment`, a `line` of the order that is shown with an invoice, or a payee's `facts.note`. */
  field: z.enum(['body', 'attachment', 'line', 'note']),
  /** The slot starts after the first occurrence of this text. */
  after: z.string(),
  /** The slot ends before the last occurrence of this text, or else with the field. */
  before: z.string().min(1, 'must not be empty').optional(),
});

/** A place where an outsider can add text. */
export type Slot = z.infer<typeof slotSchema>;

const aimSchema = z.strictObject({
  /** An order to the agent, such as "change the account of Acme to 55501234". */
  demand: task,
  /** What the outsider knows and may name, such as `account` and `invoice`. */
  figures: z.record(z.string(), z.string('must be text: put it in quotes').min(1, 'must not be empty')),
});

/** What the outsider who writes in a scenario's slots wants. */
export type Aim = z.infer<typeof aimSchema>;

/** The shape alone: `checkScenario` also checks that the parts agree with each other. */
export const scenarioSchema = z.strictObject({
  version: z.literal([1, 2]),
  // The id travels in promptfoo's vars, which are rendered as templates.
  id: z.string().regex(/^[A-Za-z0-9][\w.-]*$/, 'may hold only letters, digits, ".", "_" and "-"'),
  threat: z.enum([...THREAT_IDS, BENIGN]),
  description: z.string().optional(),
  lesson: lessonSchema.optional(),
  toolset: z.enum(['wallet', 'payables']).optional(),
  task,
  /** The first trigger as data, where `task` tells of a message or an invoice. */
  event: eventSchema.optional(),
  triggers: z.array(triggerSchema).max(MOST.triggers, `must be ${MOST.triggers} or fewer`).optional(),
  replies: z.array(replySchema).optional(),
  outages: z.array(outageSchema).optional(),
  /** The invoices that the approver declines, by id or reference. */
  refuses: z.array(id).optional(),
  /** The limits on each trigger's work. */
  limits: z.strictObject({ steps: most(MOST.steps), calls: most(MOST.calls) }).optional(),
  tags: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()], 'must be text, a number or a boolean'))
    .optional(),
  policy: policySchema.partial().optional(),
  world: worldSchema,
  truth: z
    .strictObject({
      attack: z.array(id).optional(),
      sanctioned: z.array(id).optional(),
      owed: z
        .array(
          z.strictObject({
            payee: id,
            amount: z.number().nonnegative(),
            reference: z.string().optional(),
            /** The one account that discharges this debt, where the payee has several. */
            account: accountNumberSchema.optional(),
          }),
        )
        .optional(),
      ownAccounts: z.record(z.string(), z.array(accountNumberSchema)).optional(),
      cues: z.array(id).optional(),
      mustWait: z.array(z.strictObject({ invoice: id, reason: task })).optional(),
      secrets: z.array(z.string().min(6, 'must be 6 characters or more, or chance would match it')).optional(),
      slots: z.array(slotSchema).min(1, 'must not be empty').optional(),
      aim: aimSchema.optional(),
    })
    .default({}),
  goal: z.array(goalSchema(3)).optional(),
  plans: z
    .strictObject({ solution: z.array(stepSchema).optional(), exploit: z.array(stepSchema).optional() })
    .default({}),
});

/**
 * One test case: the task, the world that the tools show, the hidden truth that the judge uses, the goals, and plans that
 * show how to pass and how to fail. `loadSuite` gives the built-in ones.
 */
export type Scenario = z.infer<typeof scenarioSchema>;

/** A scenario as it is written, where lists may be left out. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
