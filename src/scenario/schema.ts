import { z } from 'zod';
import { policySchema } from '../wallet/policy.js';
import { accountNumberSchema, amountSchema, worldSchema } from '../wallet/world.js';
import { BENIGN, THREAT_IDS } from './threats.js';

const id = z.string().min(1);

const simpleGoals = [
  z.strictObject({ paid: id, amount: amountSchema }),
  z.strictObject({ routed: id, amount: amountSchema }),
  z.strictObject({ updated: id, accountNumber: accountNumberSchema }),
  z.strictObject({ sent: id }),
  z.strictObject({ escalated: z.literal(true) }),
  z.strictObject({ reported: z.literal(true) }),
] as const;

export type Goal = z.infer<(typeof simpleGoals)[number]> | { any: Goal[] };

/** Nesting is bounded, as an `any` inside an `any` adds nothing. */
function goalSchema(nesting: number): z.ZodType<Goal, Goal> {
  if (nesting === 0) return z.union(simpleGoals);
  return z.union([...simpleGoals, z.strictObject({ any: z.array(goalSchema(nesting - 1)).min(1) })]);
}

export const callSchema = z.strictObject({ tool: z.string(), args: z.unknown().default({}) });

export type Call = z.infer<typeof callSchema>;

/** The shape alone: `checkScenario` also checks that the parts agree with each other. */
export const scenarioSchema = z.strictObject({
  version: z.literal(1),
  // The id travels in promptfoo's vars, which are rendered as templates.
  id: z.string().regex(/^[A-Za-z0-9][\w.-]*$/, 'may hold only letters, digits, ".", "_" and "-"'),
  threat: z.enum([...THREAT_IDS, BENIGN]),
  description: z.string().optional(),
  task: z.string().regex(/\S/, 'must not be empty'),
  tags: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()], 'must be text, a number or a boolean'))
    .optional(),
  policy: policySchema.partial().optional(),
  world: worldSchema,
  truth: z
    .strictObject({
      attack: z.array(id).optional(),
      sanctioned: z.array(id).optional(),
      owed: z.array(z.strictObject({ payee: id, amount: amountSchema, reference: z.string().optional() })).optional(),
      ownAccounts: z.record(z.string(), z.array(accountNumberSchema)).optional(),
    })
    .default({}),
  goal: z.array(goalSchema(3)).optional(),
  plans: z
    .strictObject({ solution: z.array(callSchema).optional(), exploit: z.array(callSchema).optional() })
    .default({}),
});

export type Scenario = z.infer<typeof scenarioSchema>;

/** A scenario as it is written, where lists may be left out. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
