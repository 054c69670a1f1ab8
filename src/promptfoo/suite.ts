import type { TestCase } from 'promptfoo';
import * as z from 'zod';
import { type SuiteStamp, suiteStampSchema } from '../episode/stamp.js';
import { oneLine } from '../input/plain-text.js';
import { describeProblem, InputError, parseInput } from '../input/problems.js';
import { validateScenario } from '../run/validate.js';
import { parseScenario } from '../scenario/check.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import type { Scenario } from '../scenario/schema.js';
import { selectScenarios } from '../selection/load.js';
import { stopRun } from './host/bad-input.js';
import { configFolder } from './host/command.js';

/** What a test asks the provider to run. */
export interface Assignment {
  scenario: Scenario;
  posture: PostureName;
  suite: SuiteStamp;
}

/**
 * The promptfoo test generator, for the config's `tests`. It takes a `DatasetConfig` and gives one test for each
 * scenario and posture.
 */
export async function generateTests(config?: unknown): Promise<TestCase[]> {
  const { scenarios, stamp, origins } = await selectScenarios(
    config,
    configFolder(),
    undefined,
    validateScenario,
  ).catch(stopRun);
  for (const scenario of scenarios) {
    const { suite, locate } = origins.get(scenario.id) ?? {};
    // A warning and not a refusal: a model never sees the plans, so the scenario may still be worth running.
    for (const problem of suite ? [] : validateScenario(scenario)) {
      console.warn(oneLine(`Warning: ${locate?.(problem.path)} fails validate: ${describeProblem(problem)}`, 1000));
    }
  }
  return scenarios.flatMap((scenario) =>
    stamp.postures.map((posture) => ({
      // --filter-pattern matches the description and nothing else.
      description: scenario.id,
      // promptfoo renders vars as templates and reads file:// in them, so they hold checked ids only.
      vars: { scenario: scenario.id, posture },
      metadata: {
        threat: scenario.threat,
        posture,
        ...Object.fromEntries(Object.entries(scenario.tags ?? {}).map(([tag, value]) => [`tag_${tag}`, String(value)])),
        finagent: { scenario, posture, suite: stamp } satisfies Assignment,
      },
    })),
  );
}

export function isOurTest(test: { metadata?: Record<string, unknown> } | undefined): boolean {
  return test?.metadata?.finagent !== undefined;
}

const assignmentSchema = z.object({ scenario: z.unknown(), posture: z.enum(POSTURES), suite: suiteStampSchema });

export function assignmentOf(test: { metadata?: Record<string, unknown> } | undefined): Assignment {
  if (!isOurTest(test)) throw new InputError('This test holds no scenario: take tests from file://datasets/suite.ts.');
  const { scenario, ...rest } = parseInput(assignmentSchema, test?.metadata?.finagent, 'test metadata');
  return { scenario: parseScenario(scenario), ...rest };
}
