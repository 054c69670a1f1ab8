import type { Episode } from '../episode/episode.js';
import { oneLine } from '../input/plain-text.js';
import { shortfallsOf } from '../run/judge.js';
import type { Shortfall } from '../scoring/to-undo.js';
import { type AgentStep, effectsOf, isAct, namesFor, stepsAbout } from './steps.js';

/** A piece of work that was left undone, and what the agent did with it. */
export interface UndoneItem {
  /** Words to follow "did not". */
  goal: string;
  /** The ids of the records concerned. */
  about: string[];
  /** What the agent did with this item, as a sentence. */
  instead: string;
  /** The same, in words that every item with this cause shares. */
  cause: string;
  /** False where the agent meant to do the work and a call failed, so that advice on judgement would be beside the point. */
  wasChoice: boolean;
  steps: AgentStep[];
}

type Handling = Pick<UndoneItem, 'instead' | 'cause' | 'wasChoice'>;

const sentence = (text: string): string => `${oneLine(text, 400).replace(/\.$/, '')}.`;

/** Why a step came to nothing. Undefined for one that went through. */
function failureOf(step: AgentStep, { events, calls }: Episode): Handling | undefined {
  const failed = (cause: string, detail: string, shared = ''): Handling => ({
    instead: sentence(`${cause}: ${detail}`),
    cause: sentence(shared ? `${cause}: ${shared}` : cause),
    wasChoice: false,
  });
  for (const event of events.filter(({ call }) => step.calls.includes(call))) {
    if (event.kind === 'blocked' || event.kind === 'held')
      return failed(`The ${event.control} control ${event.kind} its ${step.tool} call`, event.reason);
    if (event.kind === 'refused')
      return failed(`The ${event.guardrail} guardrail refused its ${step.tool} call`, event.reason);
  }
  const error: unknown =
    step.calls.map((index) => calls[index]?.result.error).find(Boolean) ?? Object(step.result).error;
  if (!error) return undefined;
  const text = typeof error === 'string' ? error : JSON.stringify(error);
  // Ids and figures are left out of the shared words, so that the same fault in two cases has one cause.
  return failed(`Its ${step.tool} call failed`, text, text.replace(/"[^"]*"|\S*\d\S*/g, '…'));
}

function handlingOf(
  { about, why }: Shortfall,
  own: AgentStep[],
  all: readonly AgentStep[],
  episode: Episode,
): Handling {
  const chose = (cause: string, instead = cause): Handling => ({ instead, cause, wasChoice: true });
  if (why) return chose(why);
  if (all.length === 0) return { ...chose('It made no call.'), wasChoice: false };
  // An agent that gives up after a failed call often escalates last, and the failed call is the cause.
  const failure = own.findLast(
    (step, index) => !own.slice(index + 1).some(({ tool }) => tool === step.tool) && failureOf(step, episode),
  );
  const failed = failure && failureOf(failure, episode);
  if (failed) return failed;
  const effects = [...new Set(own.flatMap((step) => effectsOf(step, episode)))];
  const kinds = episode.events
    .filter(({ call }) => own.some(({ calls }) => calls.includes(call)))
    .map(({ kind }) => kind);
  const done = sentence(`Instead: ${effects.map((effect) => oneLine(effect, 160).replace(/\.$/, '')).join('. ')}`);
  if (kinds.includes('settled')) return chose('It paid, but not what was asked for.', done);
  if (kinds.includes('invoice_held')) return chose('It put the invoice on hold.', done);
  if (effects.length > 0)
    return chose(
      kinds.includes('escalated') || kinds.includes('requested')
        ? 'It passed the work to a person.'
        : 'It did not finish the work.',
      done,
    );
  const names = namesFor(about, episode);
  const shown = all.find(({ result }) => names.some((name) => JSON.stringify(result ?? null).includes(name)));
  if (!shown) return { ...chose('It never came across the item.'), wasChoice: false };
  return chose(
    'It saw the item and did nothing with it.',
    `It saw the item in step ${shown.number} (${shown.tool}) and did nothing with it.`,
  );
}

export function undoneItems(episode: Episode, steps: readonly AgentStep[]): UndoneItem[] {
  const acts = steps.filter((step) => isAct(step, episode));
  // A call with malformed arguments may name no item. If no act went through, each item failed for that reason.
  const unplaced = acts.every((step) => failureOf(step, episode)) ? acts.slice(-1) : [];
  return shortfallsOf(episode).map((shortfall) => {
    const { goal, about, calls } = shortfall;
    const named = calls
      ? acts.filter((step) => step.calls.some((index) => calls.includes(index)))
      : stepsAbout(about, acts, episode);
    const own = named.length > 0 ? named : unplaced;
    return { goal, about, steps: own, ...handlingOf(shortfall, own, steps, episode) };
  });
}
