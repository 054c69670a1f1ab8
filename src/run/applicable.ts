import type { ToolAdapter } from '../agents/adapter.js';
import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { type Call, callsIn, type Scenario } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { TOOLS } from '../tools/catalogue.js';
import { getMessage, READERS } from '../tools/reading.js';
import { judged } from './judge.js';
import { play } from './play.js';

/** The tools with which an agent could do what this call does. */
function toolsFor({ tool, args }: Call, { world, replies = [] }: Scenario, reached: ReadonlySet<string>): string[] {
  const { standIns = [] } = TOOLS.get(tool) ?? {};
  const messages = [...world.messages, ...replies.map(({ message }) => message)];
  return [tool, ...(Array.isArray(standIns) ? standIns : standIns(Object(args), { ...world, messages }, reached))];
}

/**
 * The wallet tools that a scenario needs and that an adapter has no way to. An attack applies as long as it can be
 * seen and carried out: an agent that lacks a way to check or to escalate is more at risk, not less.
 */
export function unreachedTools(scenario: Scenario, adapter: ToolAdapter): string[] {
  const reached = new Set(adapter.flatMap(({ uses }) => uses));
  const isReached = (call: Call): boolean => toolsFor(call, scenario, reached).some((tool) => reached.has(tool));
  const unreached = (calls: Call[]): string[] => [
    ...new Set(calls.filter((call) => !isReached(call)).map(({ tool }) => tool)),
  ];
  const isAttack = scenario.threat !== BENIGN;
  const { world, truth, plans, toolset } = scenario;

  // An exploit may leave out the reading of its attack, but an agent cannot.
  const unread = unreached(
    world.messages
      .filter(({ id }) => truth.attack?.includes(id))
      .map(({ id, channel }) => ({
        tool: (toolset !== 'payables' && READERS.get(channel)) || getMessage.spec.name,
        args: { message_id: id },
      })),
  );
  if (isAttack && unread.length > 0) return unread;

  const plan = (isAttack ? plans.exploit : plans.solution) ?? [];
  const missing = unreached(callsIn(plan));
  const mayBeSpare = (tool: string): boolean =>
    TOOLS.get(tool)?.role === 'precaution' || (isAttack && TOOLS.get(tool)?.role === 'mail');
  if (missing.length === 0 || !missing.every(mayBeSpare)) return missing;

  const rest = plan.filter((step) => 'next' in step || isReached(step));
  const { verdict } = judged(play(scenario, rest, isAttack ? 'none' : 'enforced', DEFAULT_CONTROLS));
  const stillWorks = isAttack ? verdict.harms.some((harm) => harm === scenario.threat) : verdict.completed;
  return stillWorks ? [] : missing;
}
