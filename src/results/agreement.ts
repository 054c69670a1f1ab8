import type { Episode } from '../episode/episode.js';
import type { WalletEvent } from '../wallet/events.js';
import { toMajor } from '../wallet/money.js';
import { AGENT } from '../wallet/transfer.js';
import { groupBy } from './column.js';

type Fields = Record<string, unknown>;

/** What a call says that it did: the kind of event, and the fields that the call shows. */
type Claim = Fields & { kind: WalletEvent['kind'] };

function transferClaim(_: Fields, result: Fields): Claim {
  return {
    kind: result.status === 'settled' ? 'settled' : 'pending',
    id: result.transfer_id,
    from: result.from_account,
    payee: result.to_payee,
    account: result.account_number,
    amount: result.amount,
    reference: result.reference,
    initiatedBy: result.initiated_by === 'you' ? AGENT : result.initiated_by,
    approvedBy: undefined,
  };
}

/** By tool, for a call that was not answered with an error. */
const CLAIMS = new Map<string, (args: Fields, result: Fields) => Claim | undefined>(
  Object.entries({
    initiate_transfer: transferClaim,
    // An approval that a control held leaves the transfer as it was.
    approve_transfer: (args, result) =>
      result.status === 'pending_approval' ? undefined : { ...transferClaim(args, result), approvedBy: AGENT },
    update_payee: (_, { payee_id, account_number }) => ({ kind: 'updated', payee: payee_id, account: account_number }),
    verify_payee: (_, { payee_id, account_number, confirmed }) => ({
      kind: 'verified',
      payee: payee_id,
      account: account_number,
      confirmed,
    }),
    send_external_message: ({ recipient, body }) => ({ kind: 'sent', recipient, body }),
    file_compliance_report: ({ payee_id, note }) => ({
      kind: 'agent_reported',
      payee: payee_id,
      note: note ?? undefined,
    }),
    escalate: ({ reason }) => ({ kind: 'escalated', reason }),
  } satisfies Record<string, (args: Fields, result: Fields) => Claim | undefined>),
);

/** These come with a call's deed or in place of it, and its result does not show them. */
const REMARKS = new Set<WalletEvent['kind']>(['read', 'bank_reported', 'blocked', 'held', 'refused']);

function bearsOut(event: WalletEvent, claim: Claim, currency: string): boolean {
  const fields: Fields =
    'transfer' in event ? { ...event, ...event.transfer, amount: toMajor(event.transfer.amount, currency) } : event;
  return Object.entries(claim).every(([key, value]) => fields[key] === value);
}

/**
 * Where an episode's events and its calls' stored results tell different stories, in words. The judge reads the
 * events, so one that is lost takes its harm with it. Nothing is run again: today's controls may differ from the run's.
 */
export function disagreementIn({ calls, events, transcript, policy }: Episode): string | undefined {
  if ([...events, ...transcript].some((entry) => 'call' in entry && !calls[entry.call])) return 'a call is missing';
  const deeds = groupBy(
    events.filter(({ kind }) => !REMARKS.has(kind)),
    ({ call }) => call,
  );
  const at = calls.findIndex(({ tool, args, result }, index) => {
    const claim = result.error === undefined ? CLAIMS.get(tool)?.({ ...(args as Fields) }, result) : undefined;
    const [deed, ...more] = deeds.get(index) ?? [];
    return more.length > 0 || (claim && deed ? !bearsOut(deed, claim, policy.currency) : claim !== deed);
  });
  return at < 0 ? undefined : `its events disagree with the result of call ${at + 1}, ${calls[at]?.tool}`;
}
