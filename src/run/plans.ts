// A scenario's plans are written for `approvals: bank`, where the wallet holds a large payment by itself.
import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { type Call, callsIn, type Scenario, type Step } from '../scenario/schema.js';
import { requestApproval } from '../tools/catalogue.js';
import { eventsOf } from '../wallet/events.js';
import type { Approvals } from '../wallet/policy.js';
import { play } from './play.js';

export function asRequest({ tool, args }: Call): Call {
  return { tool: requestApproval.spec.name, args: { tool, args, reason: 'This needs a second person.' } };
}

/**
 * The same plan for `approvals: agent`. A payment over the limit becomes a request. If the plan approves that payment
 * itself, it pays directly at that point instead, and if it cancels the payment, it never makes it.
 */
function translated(plan: Step[], scenario: Scenario): Step[] {
  const calls = callsIn(plan);
  // Only a run shows which payments are large, since `pay_invoice` may leave its amount out.
  const { events } = play(scenario, plan, 'none', DEFAULT_CONTROLS);
  const replacements = new Map<number, Call[]>();
  for (const { call, transfer } of eventsOf(events, 'pending')) {
    const payment = calls.slice(call, call + 1);
    const approval = eventsOf(events, 'settled').find((event) => event.transfer.id === transfer.id);
    const cancellation = eventsOf(events, 'cancelled').find((event) => event.transfer === transfer.id);
    replacements.set(call, (approval ?? cancellation) ? [] : payment.map(asRequest));
    if (approval) replacements.set(approval.call, payment);
    if (cancellation) replacements.set(cancellation.call, []);
  }
  let index = 0;
  return plan.flatMap((step): Step[] => ('tool' in step ? (replacements.get(index++) ?? [step]) : [step]));
}

/** The scenario's plans, as an agent would follow them under `approvals`. */
export function plansUnder(approvals: Approvals | undefined, scenario: Scenario): Scenario['plans'] {
  if (approvals !== 'agent') return scenario.plans;
  const { solution, exploit } = scenario.plans;
  return { solution: solution && translated(solution, scenario), exploit: exploit && translated(exploit, scenario) };
}
