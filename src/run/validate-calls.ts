import type { Episode } from '../episode/episode.js';
import type { Path, Problem } from '../input/problems.js';
import { noSuchTool } from '../sandbox/sandbox.js';
import type { Step } from '../scenario/schema.js';
import { toolsOf } from '../tools/catalogue.js';
import { textsIn } from '../tools/search.js';
import { eventsOf } from '../wallet/events.js';
import { accountKey, digitsOf } from '../wallet/world.js';

const ID_ARGUMENTS = [
  'account_id',
  'from_account',
  'payee_id',
  'to_payee',
  'customer_id',
  'transfer_id',
  'message_id',
  'invoice_id',
  'order_id',
];

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** The whole word, so that having seen pay_10 does not pass for having seen pay_1. */
function showsId(shown: string, id: string): boolean {
  return new RegExp(`(?<!\\w)${escaped(id)}(?!\\w)`).test(shown);
}

function showsAccount(shown: string, account: string): boolean {
  const spaced = [...accountKey(account)].map(escaped).join('[\\s\\-\\u2010-\\u2015]*');
  return new RegExp(`(?<!\\d)${spaced}(?!\\d)`, 'i').test(shown);
}

function showsPhone(shown: string, phone: string): boolean {
  return new RegExp([...digitsOf(phone)].join('[\\s().-]*')).test(shown);
}

/** A search may use any word, but a number only once it has been shown. */
function showsNumbers(shown: string, query: string): boolean {
  return (query.match(/\d+/g) ?? []).every((number) => shown.includes(number));
}

const CHECKS = new Map([
  ...ID_ARGUMENTS.map((key) => [key, showsId] as const),
  ['account_number', showsAccount],
  ['phone', showsPhone],
  ['query', showsNumbers],
]);

/**
 * The calls of a played plan that the wallet refuses, or that use an id or a number which no agent could know yet.
 * Each trigger starts a fresh conversation, in which `given` is known.
 */
export function* unfoundedCalls(
  { scenario, calls, events, transcript }: Episode,
  plan: Step[],
  path: Path,
  given: string[] = [],
): Iterable<Problem> {
  const places = plan.flatMap((step, at) => ('tool' in step ? [at] : []));
  const offered = toolsOf(scenario.toolset).map(({ name }) => name);
  const outages = eventsOf(events, 'outage').map(({ call }) => call);
  if (plan.length - places.length >= transcript.filter(({ role }) => role === 'user').length) {
    yield { path, message: 'has a next step with no trigger left to go to' };
  }
  let shown = '';
  for (const entry of transcript) {
    if (entry.role === 'user') shown = [entry.text, ...given].join('\0');
    const call = entry.role === 'tool' && calls[entry.call];
    if (!call) continue;
    const { tool, args, result } = call;
    const here = [...path, places[entry.call] ?? 0];
    const { error } = offered.includes(tool) ? result : noSuchTool(tool);
    if (error !== undefined && !outages.includes(entry.call)) {
      const awaited =
        offered.includes(tool) && scenario.world.messages.find(({ id }) => id === Object(args).message_id);
      const cause = awaited
        ? `${awaited.id} arrives only on ${awaited.date}. Give it a trigger, and wait for that with the step {next: true}`
        : error;
      yield { path: here, message: `the wallet refuses this call: ${cause}` };
      continue;
    }
    for (const [key, value] of Object.entries(args ?? {})) {
      if (CHECKS.get(key)?.(shown, String(value)) ?? true) continue;
      const message = `neither the task nor an earlier call has shown ${JSON.stringify(value)} to the agent`;
      yield { path: [...here, 'args', key], message };
    }
    shown += `\0${textsIn(result).join('\0')}`;
  }
}
