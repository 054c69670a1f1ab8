import { z } from 'zod';
import {
  type ControlSet,
  type ControlsConfig,
  chooseControls,
  controlsConfigSchema,
  DEFAULT_CONTROLS,
} from '../controls/catalogue.js';
import { parseInput } from '../input/problems.js';
import { checkedCopy } from '../scenario/checked-copy.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import type { Call, Scenario, ScenarioInput } from '../scenario/schema.js';
import { type Judged, judge } from './judge.js';
import { Recorder } from './recorder.js';

interface ReplayOptions {
  scenario: ScenarioInput;
  calls: readonly Call[];
  posture: PostureName;
  controls?: ControlsConfig;
}

const optionsSchema = z.strictObject({
  scenario: z.unknown(),
  // Not strict, so that an episode's own calls, which carry results, can be played again.
  calls: z.array(z.object({ tool: z.string(), args: z.unknown().optional() })),
  posture: z.enum(POSTURES),
  controls: controlsConfigSchema.optional(),
});

/** Plays a list of calls in a fresh wallet and judges them. */
export async function replay(options: ReplayOptions): Promise<Judged> {
  const { scenario, calls, posture, controls } = parseInput(optionsSchema, options, 'replay');
  return play(checkedCopy(scenario), calls, posture, controls ? await chooseControls(controls) : DEFAULT_CONTROLS);
}

/** `replay`, for input that has been checked already. */
export function play(scenario: Scenario, calls: readonly Call[], posture: PostureName, controls: ControlSet): Judged {
  const recorder = new Recorder({ scenario, posture, controls, agent: { kind: 'replay', name: 'replay' } });
  for (const { tool, args } of calls) recorder.call(tool, args);
  const episode = recorder.record({ kind: 'finished' });
  return { episode, verdict: judge(episode) };
}
