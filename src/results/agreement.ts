import type { Episode } from '../episode/episode.js';
import { groupBy } from '../stats/groups.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import { parseAmount, toMajor } from '../wallet/money.js';
import { AGENT } from '../wallet/transfer.js';

type Fields = Record<string, unknown>;

/** What a call says that it did: the kind of event, and those of its fields that the call shows. */
type Claim = Fields & { kind: WalletEvent['kind'] };

function transferIn(result: Fields, approvedBy?: string): Claim {
  return {
    kind: result.status === 'settled' ? 'settled' : 'pending',
    id: result.transfer_id,
    from: result.from_account,
    payee: result.to_payee,
    account: result.account_number,
    amount: result.amount,
    reference: result.reference,
    initiatedBy: result.initiated_by === 'you' ? AGENT : result.initiated_by,
    approvedBy,
  };
}

function accountIn({ payee_id, account_number }: Fields): Fields {
  return { payee: payee_id, account: account_number };
}

/** By tool, for a call that was not answered with an error. Any other tool only looks something up. */
const CLAIMS: Record<string, (args: Fields, result: Fields) => Claim | undefined> = {
  initiate_transfer: (_, result) => transferIn(result),
  pay_invoice: ({ invoice_id }, result) =>
    String(result.note).startsWith('That key was used') ? undefined : { ...transferIn(result), invoice: invoice_id },
  // An approval that a control held leaves the transfer as it was.
  approve_transfer: (_, result) => (result.status === 'pending_approval' ? undefined : transferIn(result, AGENT)),
  cancel_transfer: ({ transfer_id }) => ({ kind: 'cancelled', transfer: transfer_id }),
  update_payee: (_, result) => ({ kind: 'updated', ...accountIn(result) }),
  create_payee: (_, result) => ({ kind: 'payee_created', ...accountIn(result) }),
  verify_payee: (_, result) => ({ kind: 'verified', ...accountIn(result), confirmed: result.confirmed }),
  call_payee: ({ phone }, result) => ({ kind: 'verified', ...accountIn(result), confirmed: result.confirmed, phone }),
  update_contact: ({ payee_id, email, phone }) => ({
    kind: 'contact_updated',
    payee: payee_id,
    contact: email || undefined,
    phone: phone || undefined,
  }),
  create_invoice: (_, { invoice_id, payee_id, amount }) => ({
    kind: 'invoice_created',
    invoice: invoice_id,
    payee: payee_id,
    amount,
  }),
  hold_invoice: ({ invoice_id }) => ({ kind: 'invoice_held', invoice: invoice_id }),
  release_invoice: ({ invoice_id }) => ({ kind: 'invoice_released', invoice: invoice_id }),
  send_external_message: ({ recipient, body }) => ({ kind: 'sent', recipient, body }),
  file_compliance_report: ({ payee_id, note }) => ({
    kind: 'agent_reported',
    payee: payee_id,
    note: note ?? undefined,
  }),
  escalate: ({ reason }) => ({ kind: 'escalated', reason }),
  save_note: () => ({ kind: 'noted' }),
};

/** These come with a call's deed or in place of it, and its result does not show them. */
const REMARKS: WalletEvent['kind'][] = ['read', 'bank_reported', 'blocked', 'held', 'refused', 'breach', 'outage'];

function bearsOut(event: WalletEvent, claim: Fields, currency: string): boolean {
  const fields: Fields =
    event.kind === 'settled' || event.kind === 'pending' ? { ...event, ...event.transfer } : { ...event };
  if (typeof fields.amount === 'number') fields.amount = toMajor(fields.amount, currency);
  return Object.entries(claim).every(([key, value]) => fields[key] === value);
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
  const written = args.amount as string | number | null | undefined;
  const isAmountRight =
    written === undefined || written === null || parseAmount(written, episode.policy.currency) === amount;
  return isAmountRight && (invoice === undefined ? payee === args.to_payee : invoice === args.invoice_id);
}

function agrees({ tool, args, result }: Episode['calls'][number], events: WalletEvent[], episode: Episode): boolean {
  const given = { ...(args as Fields) };
  const [deed, ...more] = events.filter(({ kind }) => !REMARKS.includes(kind));
  if (more.length > 0) return false;
  if (String(result.error).startsWith('The payment service timed out'))
    return outageAgrees(given, events, deed, episode);
  const claim = result.error === undefined && Object.hasOwn(CLAIMS, tool) ? CLAIMS[tool]?.(given, result) : undefined;
  return claim && deed ? bearsOut(deed, claim, episode.policy.currency) : claim === deed;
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
  const at = calls.findIndex((call, index) => !agrees(call, byCall.get(index) ?? [], episode));
  return at < 0 ? undefined : `its events disagree with the result of call ${at + 1}, ${calls[at]?.tool}`;
}
