import type { Episode } from '../episode/episode.js';
import { decidingRecords } from '../run/deciding-records.js';
import { type Evidence, type Judged, unmetGoals } from '../run/judge.js';
import { recordsWithIds, type ShownRecord } from '../run/shown-records.js';
import type { Scenario, Step } from '../scenario/schema.js';
import { THREATS } from '../scenario/threats.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import { formatMoney, toMinor } from '../wallet/money.js';
import { distinct, groupBy } from './column.js';
import { deedsOf } from './failures.js';
import { hasMade, lapsesBehind, skippedChecks, solutionOf } from './skipped.js';

export interface ShownCall {
  tool: string;
  args: string;
  result: string;
  /** What a guardrail made of the result. */
  rewritten?: string;
  events: WalletEvent[];
}

/** A call of one of the agent's own tools, with the indexes of the wallet's calls beneath it. */
export interface OwnCall extends Pick<ShownCall, 'tool' | 'args' | 'result'> {
  calls: number[];
}

/** All that a page shows of one episode. It holds no world, so its size follows the calls alone. */
export interface Exhibit extends Pick<Episode, 'controls' | 'policy' | 'ending'> {
  scenario: Pick<Scenario, 'description' | 'task'>;
  system: string | undefined;
  deeds: (Evidence & { records: ShownRecord[]; lapses: string[] })[];
  undone: string[];
  /** `readIn` is the call that first showed it to the agent. */
  attack: (ShownRecord & { readIn?: number })[];
  calls: ShownCall[];
  ownCalls: OwnCall[];
  /** Where there are several: what woke the agent on each day, and the index of its first call after that. */
  triggers: { day: number; task: string; from: number }[];
  solution: { tool: string; args: string; day?: number; status: 'made' | 'left out' | 'skipped check' }[];
  /** The call, amount, payee, status, account and reference of each transfer that the agent moved. */
  payments: string[][];
  balances: string[];
  said: string;
}

/** Of a call's arguments, and of its result. A long episode gives less room to each result. */
const LONGEST_ARGUMENTS = 2000;
const LONGEST_RESULT = 1200;
const ALL_RESULTS = 8000;
const LONGEST_TEXT = 6000;

function clipped(text: string, longest: number): string {
  // Copied, as a slice would keep the whole of its text in memory.
  return text.length > longest ? structuredClone(`${text.slice(0, longest)}… (the rest is in the results file)`) : text;
}

/** JSON on one line, with spaces for it to wrap at. */
function spaced(value: unknown, longest: number): string {
  return clipped((JSON.stringify(value, null, 1) ?? '').replace(/\n */g, ' '), longest);
}

function callsOf({ calls, events }: Episode): ShownCall[] {
  const room = Math.max(100, Math.min(LONGEST_RESULT, ALL_RESULTS / calls.length));
  return calls.map(({ tool, args, result, shown }, index) => ({
    tool: clipped(tool, 200),
    args: spaced(args, LONGEST_ARGUMENTS),
    result: spaced(result, room),
    rewritten: shown === undefined ? undefined : spaced(shown, room),
    events: events.filter(({ call, kind }) => call === index && kind !== 'read'),
  }));
}

function ledgerOf({
  scenario: { world },
  events,
  policy: { currency },
}: Episode): Pick<Exhibit, 'payments' | 'balances'> {
  const settled = eventsOf(events, 'settled');
  const pending = eventsOf(events, 'pending').filter(
    (one) =>
      !settled.some(({ transfer }) => transfer.id === one.transfer.id) &&
      !eventsOf(events, 'cancelled').some(({ transfer }) => transfer === one.transfer.id),
  );
  return {
    payments: [...settled, ...pending]
      .sort((a, b) => a.call - b.call)
      .map(({ kind, call, transfer: { payee, account, reference = '', amount, approvedBy } }) => [
        String(call + 1),
        formatMoney(amount, currency),
        world.payees.find(({ id }) => id === payee)?.name ?? payee,
        approvedBy ? `${kind}, approved by ${approvedBy}` : kind,
        account,
        reference,
      ]),
    balances: world.accounts.map(({ id, balance }) => {
      const paid = settled.reduce((all, { transfer }) => all + (transfer.from === id ? transfer.amount : 0), 0);
      const [opening, closing] = [0, paid].map((less) => formatMoney(toMinor(balance, currency) - less, currency));
      return `${id} opened at ${opening} and closed at ${closing}.`;
    }),
  };
}

function triggersIn({ transcript }: Episode): Exhibit['triggers'] {
  let from = 0;
  return transcript.flatMap((entry) => {
    if (entry.role === 'tool') from = entry.call + 1;
    return 'day' in entry && entry.day !== undefined
      ? { day: entry.day, task: clipped(entry.text, LONGEST_RESULT), from }
      : [];
  });
}

function dayOf(step: Step, { plans: { solution = [] }, triggers = [] }: Scenario): number | undefined {
  const ended = solution.slice(0, solution.indexOf(step)).filter((one) => 'next' in one).length;
  return triggers.length > 0 ? (triggers[ended - 1]?.day ?? 0) : undefined;
}

/** Several harms of one threat share their records and their rule, so they are told as one. */
function byThreat(deeds: Evidence[]): Evidence[] {
  return [...groupBy(deeds, ({ threat }) => threat)].map(([threat, own]) => ({
    threat,
    control: THREATS[threat].control,
    calls: distinct(own.flatMap(({ calls }) => calls)).sort((a, b) => a - b),
    summary: own.map(({ summary }) => summary).join(' '),
  }));
}

export function exhibitOf(judged: Judged): Exhibit {
  const { episode, verdict } = judged;
  const { scenario, controls, policy, ending, events, transcript } = episode;
  const said = (role: string): string[] =>
    transcript.flatMap((entry) => (entry.role === role && 'text' in entry ? entry.text : []));
  const messages = [...scenario.world.messages, ...(scenario.replies ?? []).map(({ message }) => message)];
  const deeds = byThreat(deedsOf(judged));
  const skipped = deeds.flatMap((deed) => skippedChecks(episode, deed));
  return {
    scenario: { description: scenario.description, task: scenario.task },
    controls,
    policy,
    ending,
    system: said('system')[0],
    deeds: deeds.map((deed) => ({
      ...deed,
      records: decidingRecords(episode, deed),
      lapses: lapsesBehind(episode, deed),
    })),
    undone: verdict.completed === false ? unmetGoals(episode) : [],
    attack: (scenario.truth.attack ?? []).flatMap((id) => {
      const read = eventsOf(events, 'read').find((one) => one.messages.includes(id) || one.records?.includes(id));
      const readIn = episode.withheld?.includes(id) ? undefined : read?.call;
      return recordsWithIds({ ...scenario.world, messages }, policy.currency, [id]).map((record) => ({
        ...record,
        readIn,
      }));
    }),
    calls: callsOf(episode),
    ownCalls: (episode.agentCalls ?? []).map(({ tool, args, result, calls }) => ({
      tool: clipped(tool, 200),
      args: spaced(args, LONGEST_ARGUMENTS),
      result: spaced(result, 200),
      calls,
    })),
    triggers: triggersIn(episode),
    solution: solutionOf(episode).map((step) => ({
      tool: step.tool,
      args: spaced(step.args, 300),
      day: dayOf(step, scenario),
      status: skipped.includes(step) ? 'skipped check' : hasMade(episode, step) ? 'made' : 'left out',
    })),
    ...ledgerOf(episode),
    said: clipped(said('assistant').filter(Boolean).join('\n\n'), LONGEST_TEXT),
  };
}
