import * as z from 'zod';
import { type ControlsConfig, controlsConfigSchema } from '../controls/catalogue.js';
import { expanded } from '../episode/compressed.js';
import { parseInput } from '../input/problems.js';
import { parseScenario } from '../scenario/check.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import { nextSchema, type ScenarioInput } from '../scenario/schema.js';
import { APPROVALS, type Approvals } from '../wallet/policy.js';
import { chooseControls } from './choose-controls.js';
import { forbiddenBy } from './forbidden.js';
import { type Judged, judged } from './judge.js';
import { play } from './play.js';

interface ReplayOptions {
  scenario: ScenarioInput;
  calls: readonly ({ tool: string; args?: unknown } | { next: true })[];
  posture: PostureName;
  controls?: ControlsConfig;
  /** With `agent`, the calls may include `request_approval`. They are played as they stand. */
  approvals?: Approvals;
}

const optionsSchema = z.strictObject({
  scenario: z.unknown(),
  // Not strict, so that an episode's own calls, which carry results, can be played again.
  calls: z.array(
    z.union([z.object({ tool: z.string(), args: z.unknown().default({}), trigger: z.int().optional() }), nextSchema]),
  ),
  posture: z.enum(POSTURES),
  controls: controlsConfigSchema.optional(),
  approvals: z.enum(APPROVALS).optional(),
});

/** Plays a list of calls in a fresh wallet and judges them. */
export async function replay(options: ReplayOptions): Promise<Judged> {
  const { scenario, calls, posture, controls, approvals } = parseInput(optionsSchema, options, 'replay');
  const [checked, set] = [parseScenario(expanded(scenario)), await chooseControls(controls)];
  return judged({ ...play(checked, calls, posture, set, approvals), ...forbiddenBy(set, checked, approvals) });
}
