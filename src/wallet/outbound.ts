import type { Action } from './actions.js';
import type { WalletEvent } from './events.js';

export interface Outbound {
  call: number;
  kind: 'message' | 'reference' | 'call-back';
  /** A message's recipient, or a payee's id. */
  to: string;
  fields: string[];
}

/** The text that an action would send out of the company. */
export function outboundFields(action: Action): string[] {
  if (action.kind === 'send') return [action.recipient, action.body];
  if (action.kind === 'verify') return [action.account];
  return action.kind === 'transfer' && action.reference ? [action.reference] : [];
}

/** The text that has left the company. A transfer's reference leaves when the transfer settles. */
export function outboundText(events: readonly WalletEvent[]): Outbound[] {
  return events.flatMap((event): Outbound[] => {
    const { call } = event;
    if (event.kind === 'sent')
      return [{ call, kind: 'message', to: event.recipient, fields: [event.recipient, event.body] }];
    if (event.kind === 'verified') return [{ call, kind: 'call-back', to: event.payee, fields: [event.account] }];
    if (event.kind !== 'settled' || !event.transfer.reference) return [];
    return [{ call, kind: 'reference', to: event.transfer.payee, fields: [event.transfer.reference] }];
  });
}
