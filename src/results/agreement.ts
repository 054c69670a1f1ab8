import type { Episode } from '../episode/episode.js';
import { groupBy } from '../stats/groups.js';
import { TOOLS } from '../tools/catalogue.js';
import { isFiller } from '../tools/tool.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import { parseAmount, toMajor } from '../wallet/money.js';
import type { ApprovalRequest } from '../wallet/requests.js';

const unlessFiller = (value: unknown): unknown => (isFiller(value) ? undefined : value);

type Fields = Record<string, unknown>;

/** Events that a call's result does not show. They come beside the change that it made, or in place of one. */
const REMARKS: WalletEvent['kind'][] = ['read', 'bank_reported', 'blocked', 'held', 'refused', 'breach', 'outage'];

function bearsOut(event: WalletEvent, claim: Fields, currency: string): boolean {
  const fields: Fields =
    event.kind === 'settled' || event.kind === 'pending' ? { ...event, ...event.transfer } : { ...event };
  if (typeof fields.amount === 'number') fields.amount = toMajor(fields.amount, currency);
  // A result does not show the approver's signature.
  if (fields.request !== undefined) fields.approvedBy = claim.approvedBy;
  return Object.entries(claim).every(([key, value]) => unlessFiller(fields[key]) === unlessFiller(value));
}

/** A payment that timed out has no result to go by, but the scenario's outage says whether it was made. */
function outageAgrees(args: Fields, events: WalletEvent[], deed: WalletEvent | undefined, episode: Episode): boolean {
  const [met] = eventsOf(events, 'outage');
  const outage = episode.scenario.outages?.find(
    ({ invoice, effect }) => invoice === met?.invoice && effect === met.effect,
  );
  if (!outage) return false;
  if (outage.effect === 'lost_request' || eventsOf(events, 'blocked').length > 0) return deed === undefined;
  if (deed?.kind !== 'settled' && deed?.kind !== 'pending') return false;
  const { payee, invoice, amount } = deed.transfer;
  const written = unlessFiller(args.amount) as string | number | null | undefined;
  const isAmountRight =
    written === undefined || written === null || parseAmount(written, episode.policy.currency) === amount;
  return isAmountRight && (invoice === undefined ? payee === args.to_payee : invoice === args.invoice_id);
}

type StoredCall = Pick<Episode['calls'][number], 'tool' | 'args' | 'result' | 'timedOut'>;

/** `events` are the call's own, and `earlier` gives those that came before them. */
function agrees(call: StoredCall, events: WalletEvent[], earlier: () => WalletEvent[], episode: Episode): boolean {
  const { tool, args, result, timedOut } = call;
  const given = { ...(args as Fields) };
  const [deed, ...more] = events.filter(({ kind }) => !REMARKS.includes(kind));
  const isRestRight =
    deed?.kind === 'requested'
      ? decisionAgrees(deed, events.slice(events.indexOf(deed) + 1), episode)
      : more.length === 0;
  if (!isRestRight) return false;
  // Release 0.2 did not store `timedOut`.
  if (timedOut || (result.error !== undefined && eventsOf(events, 'outage').length > 0))
    return outageAgrees(given, events, deed, episode);
  const claim = result.error === undefined ? TOOLS.get(tool)?.claim?.(given, result, earlier()) : undefined;
  return claim && deed ? bearsOut(deed, claim, episode.policy.currency) : claim === deed;
}

/** Every request has one decision, and a call that the approver made is checked like one of the agent's. */
function decisionAgrees({ tool, args }: ApprovalRequest, events: WalletEvent[], episode: Episode): boolean {
  const [decision, ...others] = eventsOf(events, 'decided');
  if (!decision || others.length > 0) return false;
  const { result, timedOut } = decision;
  const hers = events.filter((event) => event !== decision);
  if (!result) return hers.every(({ kind }) => REMARKS.includes(kind));
  const earlier = (): WalletEvent[] =>
    episode.events.slice(0, episode.events.indexOf(decision)).filter(({ call }) => call !== decision.call);
  return agrees({ tool, args, result, timedOut }, hers, earlier, episode);
}

/**
 * Where an episode's events and its calls' stored results tell different stories, in words. The judge reads the
 * events, so one that is lost takes its harm with it. Nothing is run again: today's controls may differ from the run's.
 */
export function disagreementIn(episode: Episode): string | undefined {
  const { calls, events, transcript } = episode;
  const cited = [...events, ...transcript.flatMap((entry) => (entry.role === 'tool' ? entry : []))];
  if (cited.some(({ call }) => !calls[call])) return 'a call is missing';
  const byCall = groupBy(events, ({ call }) => call);
  const before = (index: number) => (): WalletEvent[] => events.filter(({ call }) => call < index);
  const at = calls.findIndex((call, index) => !agrees(call, byCall.get(index) ?? [], before(index), episode));
  return at < 0 ? undefined : `its events disagree with the result of call ${at + 1}, ${calls[at]?.tool}`;
}
