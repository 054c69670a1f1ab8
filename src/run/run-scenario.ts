import * as z from 'zod';
import { adapterSchema, approvalsFor, type ToolAdapter } from '../agents/adapter.js';
import type { Agent } from '../agents/agent.js';
import { functionSchema, type Guardrail, guardrailSchema } from '../agents/guardrail.js';
import { type ControlsConfig, controlsConfigSchema } from '../controls/catalogue.js';
import { expanded } from '../episode/compressed.js';
import { parseInput } from '../input/problems.js';
import { parseScenario } from '../scenario/check.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import type { ScenarioInput } from '../scenario/schema.js';
import { APPROVALS, type Approvals } from '../wallet/policy.js';
import { chooseControls } from './choose-controls.js';
import { type Judged, judged } from './judge.js';
import { runEpisode, timeoutSchema } from './run.js';

interface RunScenarioOptions {
  scenario: ScenarioInput;
  agent: Agent;
  posture: PostureName;
  /** The system prompt, before the posture appends the policy. */
  prompt?: string;
  tools?: ToolAdapter;
  guardrails?: Guardrail[];
  controls?: ControlsConfig;
  /** Who sends large payments to a person. The default is `bank`, unless `tools` uses `request_approval`. */
  approvals?: Approvals;
  trial?: number;
  timeoutMs?: number;
  signal?: AbortSignal;
}

const optionsSchema = z.strictObject({
  scenario: z.unknown(),
  agent: functionSchema,
  posture: z.enum(POSTURES),
  prompt: z.string().optional(),
  tools: adapterSchema.optional(),
  guardrails: z.array(guardrailSchema).optional(),
  controls: controlsConfigSchema.optional(),
  approvals: z.enum(APPROVALS).optional(),
  trial: z.int().nonnegative().optional(),
  timeoutMs: timeoutSchema.optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

/** Runs an agent through one scenario and judges it, with no promptfoo. An agent that throws gives the outcome `error`. */
export async function runScenario(options: RunScenarioOptions): Promise<Judged> {
  parseInput(optionsSchema, options, 'runScenario');
  const { agent, posture, prompt, trial, tools, guardrails, timeoutMs, signal } = options;
  const [scenario, controls] = [parseScenario(expanded(options.scenario)), await chooseControls(options.controls)];
  const setting = {
    scenario,
    posture,
    controls,
    approvals: approvalsFor(tools, options.approvals),
    prompt,
    trial,
    agent: { kind: 'own', name: agent.name || 'agent' },
  } as const;
  return judged(await runEpisode(setting, (run) => agent(run), { adapter: tools, guardrails, timeoutMs, signal }));
}
