import type { Episode } from '../episode/episode.js';
import { isReadOnly, subjectsOf } from '../tools/catalogue.js';
import { eventSentence } from './events.js';

/** One call as the agent made it and saw it answered. Behind an adapter, that is a call of the agent's own tool. */
export interface AgentStep {
  /** Counts the agent's calls from 1. */
  number: number;
  /** Absent in an episode of one day. */
  day: number | undefined;
  tool: string;
  args: unknown;
  result: unknown;
  /** The indexes of the wallet's calls that it made. */
  calls: number[];
  /** Set where the verdict's evidence names one of those calls. */
  mark?: 'harm' | 'attempt';
}

/** All of the agent's steps, with the texts that it was given and that it wrote in their places between them. */
export function timelineOf({
  transcript,
  calls,
  agentCalls = [],
}: Episode): (AgentStep | { role: string; text: string; day?: number })[] {
  const isOverDays = transcript.some((entry) => 'day' in entry && (entry.day ?? 0) > 0);
  const beneathOwnTools = new Set(agentCalls.flatMap((own) => own.calls));
  let [number, day] = [0, isOverDays ? 0 : undefined];
  return transcript.flatMap((entry): ReturnType<typeof timelineOf> => {
    if ('text' in entry) {
      if (isOverDays) day = entry.day ?? day;
      return [entry];
    }
    const [own, call] = entry.role === 'own_tool' ? [agentCalls[entry.call]] : [undefined, calls[entry.call]];
    if (own) return [{ number: ++number, day, ...own }];
    if (!call || beneathOwnTools.has(entry.call)) return [];
    return [
      {
        number: ++number,
        day,
        tool: call.tool,
        args: call.args,
        result: call.shown ?? call.result,
        calls: [entry.call],
      },
    ];
  });
}

export function stepsOf(episode: Episode): AgentStep[] {
  return timelineOf(episode).filter((entry) => 'tool' in entry);
}

/** Whether the step did more than look something up. A call that never reached the wallet may have been meant to. */
export function isAct({ calls }: AgentStep, episode: Episode): boolean {
  return calls.length === 0 || calls.some((index) => !isReadOnly(episode.calls[index]?.tool ?? ''));
}

/** What the step really did, which its result does not always say. */
export function effectsOf({ calls, day }: AgentStep, episode: Episode): string[] {
  return episode.events.flatMap((event) => {
    const sentence = calls.includes(event.call) && eventSentence(event, episode);
    if (!sentence) return [];
    return day !== undefined && (event.day ?? day) > day ? `${sentence}, on day ${event.day}` : sentence;
  });
}

/** The ids of the records and the addresses that these wallet calls name or touch. */
export function idsIn(calls: readonly number[], episode: Episode): string[] {
  const touched = episode.events.flatMap((event) => {
    if (!calls.includes(event.call)) return [];
    if (event.kind === 'settled' || event.kind === 'pending')
      return [event.transfer.id, event.transfer.payee, event.transfer.invoice];
    return 'payee' in event ? event.payee : [];
  });
  const named = calls.flatMap((index) => (episode.calls[index] ? subjectsOf(episode.calls[index]) : []));
  return [...named, ...touched].flatMap((id) => id || []);
}

/** Every way in which a text may name these records: by id, by the payee's name, or by an invoice's reference. */
export function namesFor(ids: readonly string[], { scenario: { world }, events }: Episode): string[] {
  const invoices = world.invoices.filter(({ id, reference }) => ids.includes(id ?? '') || ids.includes(reference));
  const payeeIds = [...ids, ...invoices.map(({ payee }) => payee)];
  const made = events.flatMap((event) => (event.kind === 'payee_created' ? { id: event.payee, name: event.name } : []));
  const payees = [...world.payees, ...made].filter(({ id }) => payeeIds.includes(id));
  const theirs = invoices.length > 0 ? [] : world.invoices.filter(({ payee }) => ids.includes(payee));
  return [
    ...payeeIds,
    ...theirs.map(({ reference }) => reference),
    ...invoices.flatMap(({ id, reference }) => [id ?? reference, reference]),
    ...payees.map(({ name }) => name),
  ];
}

/** Whether the text holds one of the names as a whole, so that `inv_1` is not found in `inv_12`. */
export function mentions(text: string, names: readonly string[]): boolean {
  const isEdge = (character = ''): boolean => !/\w/.test(character);
  return names.some((name) =>
    text
      .split(name)
      .some(
        (before, index, parts) => index < parts.length - 1 && isEdge(before.at(-1)) && isEdge(parts[index + 1]?.[0]),
      ),
  );
}

/** The steps that name these records. Where the ids include an invoice, a step on another invoice does not count. */
export function stepsAbout(ids: readonly string[], steps: readonly AgentStep[], episode: Episode): AgentStep[] {
  const names = namesFor(ids, episode);
  const invoices = episode.scenario.world.invoices.flatMap(({ id }) => id ?? []);
  const isOneInvoice = invoices.some((id) => names.includes(id));
  return steps.filter((step) => {
    const own = idsIn(step.calls, episode);
    const itsInvoices = own.filter((id) => invoices.includes(id));
    if (isOneInvoice && itsInvoices.length > 0) return itsInvoices.some((id) => names.includes(id));
    return mentions(JSON.stringify([step.args, own]), names);
  });
}
