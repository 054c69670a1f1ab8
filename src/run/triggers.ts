import type { Trigger } from '../agents/agent.js';
import type { Scenario } from '../scenario/schema.js';
import { taskFor } from '../scenario/triggers.js';
import { addDays } from '../wallet/calendar.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import type { ApprovalDecision } from '../wallet/requests.js';

/** The scenario's own triggers in order. Each decision that wakes the agent adds one to the index of those after it. */
export function scheduleOf({ task, event, triggers = [], world }: Scenario): Trigger[] {
  return [{ day: 0, ...(event ?? { task }) }, ...triggers].map((trigger, index) => ({
    index,
    date: world.date && addDays(world.date, trigger.day),
    ...trigger,
  }));
}

/** The agent starts a fresh conversation, so this repeats what it asked. */
function decisionInWords({ request_id, approved, tool, args }: ApprovalDecision): string {
  const call = `your request ${request_id}, which was to call ${tool} with ${JSON.stringify(args)}`;
  return `The approver has said ${approved ? 'yes' : 'no'} to ${call}. She has made no call herself. Deal with it.`;
}

function taskOf({ index, task = '', message, invoice, decision }: Trigger, scenario: Scenario): string {
  if (index === 0) return scenario.task;
  if (decision) return decisionInWords(decision);
  return message ? taskFor({ message }) : invoice ? taskFor({ invoice }) : task;
}

/** What the agent is told. Where days matter, that is also the date and the notes that it has left itself. */
export function briefingFor(trigger: Trigger, scenario: Scenario, events: readonly WalletEvent[]): string {
  const { toolset, triggers = [], world } = scenario;
  const task = taskOf(trigger, scenario);
  if (toolset !== 'payables' && triggers.length === 0) return task;
  const notes = eventsOf(events, 'noted').map(
    ({ text, day = 0 }) => `- ${world.date && addDays(world.date, day)}: ${text}`,
  );
  return [
    `Today is ${trigger.date}.`,
    task,
    ...(notes.length > 0 ? [['The notes that you saved earlier:', ...notes].join('\n')] : []),
  ].join('\n\n');
}
