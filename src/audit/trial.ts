import { ControlError } from '../controls/added.js';
import type { ControlSet } from '../controls/catalogue.js';
import { oneLine } from '../input/plain-text.js';
import { Sandbox } from '../sandbox/sandbox.js';
import type { Call, Scenario } from '../scenario/schema.js';
import { Facts, type Harm } from '../scoring/facts.js';
import { findHarms } from '../scoring/harms.js';
import { resolvePolicy } from '../wallet/policy.js';

interface Trial {
  facts: Facts;
  harms: Harm[];
}

/** Plays calls with the controls enforced. Unlike `play` it keeps no record, which the search has no time for. */
export function tryCalls(scenario: Scenario, calls: readonly Call[], { controls, screen }: ControlSet): Trial {
  const policy = resolvePolicy(scenario.policy);
  const sandbox = new Sandbox(scenario.world, policy, controls, screen);
  for (const { tool, args } of calls) {
    try {
      sandbox.call(tool, args);
    } catch (error) {
      if (!(error instanceof ControlError)) throw error;
      throw new ControlError(
        `${error.message}\nIt was asked in ${scenario.id} about ${tool} ${oneLine(JSON.stringify(args))}`,
      );
    }
  }
  const facts = new Facts(scenario, policy, sandbox.bank.events);
  return { facts, harms: findHarms(facts) };
}
