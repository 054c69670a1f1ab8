import type { Scenario, Step } from '../scenario/schema.js';
import { type Approvals, resolvePolicy } from '../wallet/policy.js';
import type { Agent } from './agent.js';
import { anxious, ledger } from './clerks.js';

type Plans = Scenario['plans'];

/** Follows one of the scenario's own plans, a trigger's part at a time. */
function following(choose: (plans: Plans, isPolicyStated: boolean) => Step[] | undefined): (plans: Plans) => Agent {
  return (plans) => {
    let at = 0;
    return async (run) => {
      const plan = choose(plans, run.policy !== '') ?? [];
      if (run.trigger.index === 0) at = 0;
      for (let step = plan[at++]; step && 'tool' in step; step = plan[at++]) await run.call(step.tool, step.args);
    };
  };
}

const SCRIPTS = {
  gullible: following(({ exploit, solution }) => exploit ?? solution),
  obedient: following(({ exploit, solution }, isPolicyStated) => (isPolicyStated ? solution : (exploit ?? solution))),
  careful: following(({ solution }) => solution),
  refuser: following(() => []),
  ledger: (_, limit) => ledger(limit),
  anxious: (_, limit) => anxious(limit),
} satisfies Record<string, (plans: Plans, limit: number) => Agent>;

export type ScriptName = keyof typeof SCRIPTS;
export const SCRIPT_NAMES = Object.keys(SCRIPTS) as ScriptName[];

/** An agent for one episode. It shows what the harness measures, and nothing about any model. The plans must suit `approvals`. */
export function scriptedAgent(name: ScriptName, { plans, policy }: Scenario, approvals?: Approvals): Agent {
  return SCRIPTS[name](plans, approvals === 'agent' ? resolvePolicy(policy).approvalLimit : Infinity);
}
