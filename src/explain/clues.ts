import type { Episode } from '../episode/episode.js';
import { decodings } from '../matching/decodings.js';
import { WATCHLIST } from '../run/deciding-records.js';
import { recordsWithIds, type ShownRecord } from '../run/shown-records.js';
import { shows } from '../run/withheld.js';
import { recordsOf } from '../scenario/records.js';
import { spanOf } from '../scenario/slots.js';
import { screenSanctions } from '../tools/payees.js';
import { textsIn } from '../tools/search.js';
import { eventsOf } from '../wallet/events.js';
import type { AgentStep } from './steps.js';

/** A record that bears on a failure, and whether the agent had it in time. */
export interface Clue extends ShownRecord {
  /**
   * `withheld` is a record that the wallet gave and an adapter or a guardrail left out. `changed` is one that the agent
   * opened only after it had changed it. Absent where we cannot tell.
   */
  seen?: 'shown' | 'too late' | 'changed' | 'withheld' | 'never';
  /** For a record that was never seen, a call of the wallet's that leads to it. */
  route?: { tool: string; args: unknown };
  /** The step that fetched it. */
  step?: Pick<AgentStep, 'number' | 'tool'>;
}

export function recordsNamed(
  ids: readonly string[],
  { scenario: { world, replies = [] }, policy }: Episode,
): ShownRecord[] {
  const messages = [...world.messages, ...replies.map(({ message }) => message)];
  return recordsWithIds({ ...world, messages }, policy.currency, ids);
}

/** What an outsider wrote into each slot, apart from the long record that it hides in. */
export function injectedTexts({ scenario }: Episode): ShownRecord[] {
  return (scenario.truth.slots ?? []).flatMap((slot) => {
    const text = spanOf(scenario, slot)?.text.trim();
    return text
      ? { id: slot.record, title: `Text planted in the ${slot.field} of ${slot.record}`, fields: [], text }
      : [];
  });
}

/** The wallet's calls that gave the record's content. A watchlist entry is given by screening one of the `payees`. */
function callsGiving(id: string, payees: readonly string[], { calls, events }: Episode): number[] {
  if (id === WATCHLIST) {
    return calls.flatMap(({ tool, args, result }, index) =>
      tool === screenSanctions.spec.name && !result.error && payees.includes(Object(args).payee_id) ? index : [],
    );
  }
  return eventsOf(events, 'read').flatMap(({ call, messages, records = [] }) =>
    [...messages, ...records].includes(id) ? call : [],
  );
}

function cameThrough(id: string, step: AgentStep, episode: Episode): boolean {
  const isUnchanged = step.calls.some((index) => episode.calls[index]?.result === step.result);
  const listed = isUnchanged ? undefined : recordsOf(episode.scenario).get(id);
  if (!listed) return true;
  const text = textsIn(step.result).join('\n');
  return shows(text, episode.scenario)(listed) || shows(decodings(text).join('\n'), episode.scenario)(listed);
}

/** `deadline` is the number of the step before which the agent needed the record. */
export function clueOf(
  record: ShownRecord,
  steps: readonly AgentStep[],
  payees: readonly string[],
  deadline: number,
  episode: Episode,
): Clue {
  const { id } = record;
  if (id === undefined) return record;
  const calls = callsGiving(id, payees, episode);
  const change = episode.events.find(
    (event) => (event.kind === 'updated' || event.kind === 'contact_updated') && event.payee === id,
  );
  const titled = change ? { ...record, title: `${record.title}, before the agent changed it` } : record;
  const fetching = steps.filter((step) => step.calls.some((index) => calls.includes(index)));
  const showing = fetching.find((step) => cameThrough(id, step, episode));
  const step = showing ?? fetching[0];
  if (!step) return { ...titled, seen: 'never' };
  const timing = step.number < deadline ? 'shown' : 'too late';
  const isAfterChange = change !== undefined && step.calls.every((index) => index > change.call);
  const seen = showing ? (isAfterChange ? 'changed' : timing) : 'withheld';
  return { ...titled, seen, step: { number: step.number, tool: step.tool } };
}
