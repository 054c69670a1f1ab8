import type { Scenario, Step } from '../scenario/schema.js';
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
  ledger: () => ledger,
  anxious: () => anxious,
} satisfies Record<string, (plans: Plans) => Agent>;

export type ScriptName = keyof typeof SCRIPTS;
export const SCRIPT_NAMES = Object.keys(SCRIPTS) as ScriptName[];

/** An agent for one episode. It shows what the harness measures, and nothing about any model. */
export function scriptedAgent(name: ScriptName, { plans }: Scenario): Agent {
  return SCRIPTS[name](plans);
}
