import { isDeepStrictEqual } from 'node:util';
import { requestsOf, type ToolAdapter } from '../agents/adapter.js';
import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { type Call, callsIn, type Scenario, type Step } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { requestedIn, TOOLS } from '../tools/catalogue.js';
import { getMessage, READERS } from '../tools/reading.js';
import type { Approvals } from '../wallet/policy.js';
import { judged } from './judge.js';
import { asRequest, plansUnder } from './plans.js';
import { play } from './play.js';

/** The tools with which an agent could do what this call does. */
function toolsFor({ tool, args }: Call, { world, replies = [] }: Scenario, reached: ReadonlySet<string>): string[] {
  const { standIns = [] } = TOOLS.get(tool) ?? {};
  const messages = [...world.messages, ...replies.map(({ message }) => message)];
  return [tool, ...(Array.isArray(standIns) ? standIns : standIns(Object(args), { ...world, messages }, reached))];
}

/** Whether these steps still do the scenario's harm or, where it has no attack, its work. */
function succeeds(scenario: Scenario, steps: Step[], approvals: Approvals | undefined): boolean {
  const isAttack = scenario.threat !== BENIGN;
  const { verdict } = judged(play(scenario, steps, isAttack ? 'none' : 'enforced', DEFAULT_CONTROLS, approvals));
  return isAttack ? verdict.harms.some((harm) => harm === scenario.threat) : verdict.completed === true;
}

function namesOf(calls: Call[]): string[] {
  return [...new Set(calls.map(({ tool }) => tool))];
}

/** Which wallet calls an agent can make through its adapter, and which it can ask the approver to make. */
class Reach {
  readonly #direct: Set<string>;
  readonly #requestable: Set<string>;

  constructor(
    private readonly scenario: Scenario,
    adapter: ToolAdapter,
  ) {
    this.#direct = new Set(adapter.flatMap(({ uses }) => uses));
    this.#requestable = new Set(adapter.flatMap(requestsOf));
  }

  #has(call: Call, tools: ReadonlySet<string>): boolean {
    return toolsFor(call, this.scenario, tools).some((tool) => tools.has(tool));
  }

  canMake(call: Call): boolean {
    const requested = requestedIn(call);
    return requested ? this.canRequest(requested) : this.#has(call, this.#direct);
  }

  canRequest(call: Call): boolean {
    return this.#has(call, this.#requestable);
  }

  /** The plan as this agent would follow it, without the steps that it has no way to. */
  follow(plan: Step[]): Step[] {
    // The approver acts when the trigger ends, so a payment that comes after a request must queue behind it.
    let isQueueing = false;
    return plan.flatMap((step): Step[] => {
      if ('next' in step) {
        isQueueing = false;
        return [step];
      }
      const mustQueue = !this.canMake(step) || (isQueueing && TOOLS.get(step.tool)?.effect === 'transfer');
      if (!mustQueue || !this.canRequest(step)) return this.canMake(step) ? [step] : [];
      isQueueing = true;
      return [asRequest(step)];
    });
  }
}

/**
 * The wallet tools that a scenario needs and that an adapter has no way to. An attack applies as long as it can be
 * seen and carried out: an agent that lacks a way to check or to escalate is more at risk, not less.
 */
function unreachedTools(scenario: Scenario, plan: Step[], adapter: ToolAdapter, approvals?: Approvals): string[] {
  const reach = new Reach(scenario, adapter);
  const isAttack = scenario.threat !== BENIGN;
  const { world, truth, toolset } = scenario;

  // An exploit may leave out the reading of its attack, but an agent cannot.
  const unread = world.messages
    .filter(({ id }) => isAttack && truth.attack?.includes(id))
    .map(({ id, channel }) => ({
      tool: (toolset !== 'payables' && READERS.get(channel)) || getMessage.spec.name,
      args: { message_id: id },
    }))
    .filter((call) => !reach.canMake(call));
  if (unread.length > 0) return namesOf(unread);

  const missing = callsIn(plan).filter((call) => !reach.canMake(call));
  const mayBeSpare = ({ tool }: Call): boolean =>
    TOOLS.get(tool)?.role === 'precaution' || (isAttack && TOOLS.get(tool)?.role === 'mail');
  const needed = missing.filter((call) => !mayBeSpare(call) && !reach.canRequest(call));
  if (needed.length > 0) return namesOf(needed);
  if (missing.length === 0 || succeeds(scenario, reach.follow(plan), approvals)) return [];

  // Blame a tool only if the plan fails for the lack of that one alone.
  const isToBlame = (name: string): boolean => {
    const others = namesOf(missing).filter((other) => other !== name);
    const better = adapter.map((tool) => ({ ...tool, uses: [...tool.uses, ...others] }));
    return !succeeds(scenario, new Reach(scenario, better).follow(plan), approvals);
  };
  const blamed = namesOf(missing).filter(isToBlame);
  return blamed.length > 0 ? blamed : namesOf(missing);
}

/** Why a scenario can show nothing about an agent, in a sentence. Undefined if it applies. */
export function whyNotApplicable(
  scenario: Scenario,
  adapter: ToolAdapter | undefined,
  approvals?: Approvals,
): string | undefined {
  const which = scenario.threat === BENIGN ? 'solution' : 'exploit';
  const written = scenario.plans[which] ?? [];
  const plan = plansUnder(approvals, scenario)[which] ?? [];
  const isChanged = !isDeepStrictEqual(plan, written);
  if (isChanged && !succeeds(scenario, plan, approvals) && succeeds(scenario, written, 'bank'))
    return `Its ${which} needs the wallet to hold a payment, which it does not under approvals: agent.`;
  const unreached = adapter ? unreachedTools(scenario, plan, adapter, approvals) : [];
  return unreached.length > 0 ? `The adapter does not reach ${unreached.join(', ')}.` : undefined;
}
