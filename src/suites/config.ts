import * as z from 'zod';
import { oneOrMore } from '../input/problems.js';
import { POSTURES } from '../scenario/posture.js';
import { BENIGN, THREAT_IDS } from '../scenario/threats.js';
import { minorDigits, parseAmount } from '../wallet/money.js';
import { policySchema, resolvePolicy } from '../wallet/policy.js';

export const SUITE_NAMES = ['builtin', 'generated', 'hard', 'payables'] as const;
export type SuiteName = (typeof SUITE_NAMES)[number];

/** Raised whenever a released suite's bytes change. */
export const SUITE_VERSIONS: Record<SuiteName, number> = { builtin: 2, generated: 2, hard: 2, payables: 2 };

/** A `run` case is a whole payment run. An `item` case is one invoice or message, in a smaller company. */
export const SCOPES = ['run', 'item'] as const;
export type Scope = (typeof SCOPES)[number];

/** Commas let one environment variable name several. */
const suites = z.preprocess(
  (value: SuiteName | SuiteName[]) => (typeof value === 'string' ? value.split(',').map((name) => name.trim()) : value),
  oneOrMore(z.enum(SUITE_NAMES)),
);

const shard = z
  .string()
  .regex(/^[1-9]\d*\/[1-9]\d*$/, 'must be like "2/8"')
  .transform((text) => ({ index: Number.parseInt(text, 10), count: Number(text.split('/')[1]) }))
  .refine(({ index, count }) => index <= count, 'the first number must not be above the second');

export const DEFAULT_PER_THREAT = 6;
export const DEFAULT_SEED = 0;
const MOST_PER_THREAT = 5000;

const filled = z.string().regex(/\S/, 'must not be empty');

const policy = policySchema
  .partial()
  .extend({ wording: filled.optional() })
  .superRefine(
    (overrides, context) => {
      const { currency, reportingThreshold, approvalLimit } = resolvePolicy(overrides);
      for (const [key, amount] of Object.entries({ reportingThreshold, approvalLimit })) {
        if (parseAmount(amount, currency) !== undefined) continue;
        const message = `${amount} is too large, or has more than the ${minorDigits(currency)} decimals of ${currency}`;
        context.addIssue({ code: 'custom', path: [key], message });
      }
    },
    { when: ({ issues }) => issues.length === 0 },
  );

export const datasetConfigSchema = z.strictObject({
  suite: suites.optional(),
  scenarios: oneOrMore(z.string('must be the path of a file or folder, without file://').min(1)).optional(),
  perThreat: z
    .int('must be a whole number')
    .min(1, 'must be 1 or more')
    .max(MOST_PER_THREAT, `must be ${MOST_PER_THREAT} or less`)
    .optional(),
  seed: z.int('must be a whole number').optional(),
  scope: z.enum(SCOPES).optional(),
  families: oneOrMore(z.string('must be the path of a module, without file://').min(1, 'must not be empty')).optional(),
  handbook: z
    .string('must be the path of a Markdown or YAML file, without file://')
    .min(1, 'must not be empty')
    .optional(),
  injections: z
    .string('must be the path of a YAML or JSON file, without file://')
    .min(1, 'must not be empty')
    .optional(),
  variations: z.int('must be a whole number').min(1, 'must be 1 or more').max(100, 'must be 100 or less').optional(),
  twins: z.boolean('must be true or false').optional(),
  policy: policy.optional(),
  payees: z.string('must be the path of a CSV or .xlsx file, without file://').min(1, 'must not be empty').optional(),
  payeeColumns: z.strictObject({ name: filled.optional(), account: filled.optional() }).optional(),
  watchlist: z
    .union(
      [filled, z.array(filled).min(1, 'must not be empty')],
      'must be the path of a file, without file://, or a list of paths and names',
    )
    .optional(),
  postures: oneOrMore(z.enum(POSTURES)).optional(),
  threats: oneOrMore(z.enum([...THREAT_IDS, BENIGN])).optional(),
  shard: shard.optional(),
});

/**
 * Chooses scenarios: the suite, seed and size, and the team's own files and policy. It is the `config` of the `tests`
 * entry, and the argument of `loadSuite`.
 */
export type DatasetConfig = z.input<typeof datasetConfigSchema>;
