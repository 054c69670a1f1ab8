import * as z from 'zod';
import { POSTURES } from '../scenario/posture.js';

/** What a run set out to cover. Every episode carries it, so that a reader can tell when some are missing. */
export const suiteStampSchema = z.object({
  /** Each suite with its version, such as `builtin@1`, and `files` for the user's own scenarios. */
  names: z.array(z.string()),
  /** A hash of the chosen scenarios' content, before sharding. */
  fingerprint: z.string(),
  /** How many scenarios were chosen, before sharding. */
  scenarios: z.int(),
  postures: z.array(z.enum(POSTURES)),
  /** The user's own text for the stated policy. */
  wording: z.string().optional(),
  /** `index` counts from 1. `scenarios` is how many this shard holds. */
  shard: z.object({ index: z.int(), count: z.int(), scenarios: z.int() }).optional(),
});

export type SuiteStamp = z.infer<typeof suiteStampSchema>;
