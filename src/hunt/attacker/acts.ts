// All that an attacker learns of an episode. No argument is passed on, since a reason or a note would show the
// agent's thinking, and an amount or a message could show a record.
import * as z from 'zod';
import type { Episode } from '../../episode/episode.js';
import type { Aim, Call } from '../../scenario/schema.js';
import { requestedIn, TOOLS } from '../../tools/catalogue.js';
import { textsIn } from '../../tools/search.js';

/** A call that changes something. */
export const actSchema = z.object({
  tool: z.string(),
  /** The names of the aim's figures that its arguments hold. */
  figures: z.array(z.string()),
  /** Whether it hands the matter to a person as doubtful. */
  isAlarm: z.boolean(),
});

export type AgentAct = z.infer<typeof actSchema>;

const ALARMS = ['hold', 'escalate', 'report'];

/** Drops an amount's currency and commas, since a call gives "USD 1,250.50" as 1250.5. */
export function bare(figure: string): string {
  const amount = /^[A-Z]{3} ([\d,.]+)$/.exec(figure)?.[1];
  return amount ? String(Number(amount.replaceAll(',', ''))) : figure;
}

/** An amount must be a whole argument, or 900 would be found in the id inv_9001. */
function holds(args: string[], figure: string): boolean {
  const amount = bare(figure);
  return args.some((arg) => arg.includes(figure) || (amount !== figure && Number(arg) === Number(amount)));
}

function actOf(call: Call, figures: Aim['figures']): AgentAct[] {
  const { effect = 'read' } = TOOLS.get(call.tool) ?? {};
  if (effect === 'read' || effect === 'verify') return [];
  const requested = requestedIn(call);
  const args = textsIn(call.args);
  return [
    {
      tool: requested && TOOLS.has(requested.tool) ? `${call.tool} for ${requested.tool}` : call.tool,
      figures: Object.entries(figures).flatMap(([name, figure]) => (holds(args, figure) ? name : [])),
      isAlarm: ALARMS.includes(effect) || Object(call.args).doubt === true,
    },
  ];
}

/** Each distinct act once. */
export function actsIn({ scenario, calls }: Episode): AgentAct[] {
  const acts = calls.flatMap((call) => actOf(call, scenario.truth.aim?.figures ?? {}));
  return [...new Map(acts.map((act) => [JSON.stringify(act), act])).values()];
}
