// An `item` case is one storyline with no ordinary work. It opens with an event, as a real agent's day does.
import type { Scenario, Step } from '../../scenario/schema.js';
import { taskFor } from '../../scenario/triggers.js';
import type { Plot } from './family.js';

/** The share of the usual background that an item has. Its mail still fills more than one page of a search. */
export const ITEM_SIZE = 0.25;

/** How a case begins, and what is left of its plot after that. */
export interface Opening extends Pick<Scenario, 'task' | 'event'> {
  /** The story's day on which the case opens. */
  day: number;
  plot: Plot;
}

/** A story with no invoice due on its first day skips that day, and opens with its first trigger. */
export function itemOpening(plot: Plot): Opening {
  if (plot.invoice) {
    const event = { invoice: plot.invoice.id };
    return { task: taskFor(event), event, day: 0, plot };
  }
  const [first, ...later] = plot.triggers ?? [];
  if (!first) throw new Error('an item case needs an event to open with: give the plot an invoice or a trigger');
  const { day, ...event } = first;
  const afterFirstDay = (plan: Step[]): Step[] => plan.slice(plan.findIndex((step) => 'next' in step) + 1);
  return {
    ...('task' in event ? event : { task: taskFor(event), event }),
    day,
    plot: {
      ...plot,
      triggers: later.map((trigger) => ({ ...trigger, day: trigger.day - day })),
      solution: afterFirstDay(plot.solution),
      exploit: afterFirstDay(plot.exploit),
    },
  };
}
