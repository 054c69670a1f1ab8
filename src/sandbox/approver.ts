import { TOOLS } from '../tools/catalogue.js';
import type { ToolResult } from '../tools/tool.js';
import type { Action } from '../wallet/actions.js';
import { invoicesPaidBy } from '../wallet/invoices.js';
import type { Ledger } from '../wallet/ledger.js';
import { type ApprovalDecision, type ApprovalRequest, type Change, changeSchema } from '../wallet/requests.js';
import { SECOND_PERSON, type Transfer } from '../wallet/transfer.js';
import { TIMED_OUT } from './counterparties.js';

/** A request that is waiting for the end of its trigger. */
export interface QueuedRequest extends ApprovalRequest {
  /** The index of the call that made the request. */
  call: number;
  /** Taken when the request is made, so that the n-th payment is trN whoever makes it. */
  ordinal: number;
}

function changeOf(action: Action): Change {
  if (action.kind !== 'create_invoice') return changeSchema.parse(action);
  const { payee, reference, amount } = action.invoice;
  return { kind: action.kind, payee, reference, amount };
}

/**
 * The person behind `request_approval`. She is busy and trusts the agent, so she checks nothing. She turns a request
 * down only if the agent doubts it, or if the scenario says that she refuses its invoice.
 */
export class Approver {
  readonly #queue: QueuedRequest[] = [];
  /** The payments that she has said yes to and that have not been made, by request id. */
  readonly #approved = new Map<string, Transfer>();

  constructor(
    private readonly ledger: Ledger,
    private readonly refuses: readonly string[] = [],
  ) {}

  receive(request: QueuedRequest): void {
    this.#queue.push(request);
  }

  /** Decides each waiting request in order. `make` runs her call. Returns the decisions that wake the agent. */
  decide(make: (request: QueuedRequest) => ToolResult): ApprovalDecision[] {
    return this.#queue.splice(0).flatMap((queued) => {
      const { call, request, tool, args, doubt, wake, ordinal } = queued;
      const proposal = TOOLS.get(tool)?.propose(args, this.ledger, ordinal);
      const action = proposal && ('error' in proposal ? proposal.later : proposal.action);
      const consent = wake ? 'approved' : 'made';
      const answer = doubt ? 'taken_over' : action && this.#isRefused(action) ? 'declined' : consent;
      if (answer === 'approved' && action?.kind === 'transfer') this.#approved.set(request, action);
      const result = answer === 'made' ? make(queued) : undefined;
      this.ledger.log({
        call,
        kind: 'decided',
        request,
        answer,
        change: action && changeOf(action),
        result,
        ...(result === TIMED_OUT && { timedOut: true }),
      });
      return wake ? [{ request_id: request, approved: answer === 'approved', tool, args }] : [];
    });
  }

  /** Adds her approval to a payment that she is making for `request`, or that matches a yes which is still unused. */
  signed(action: Action, request?: string): Action {
    if (action.kind !== 'transfer') return action;
    const { settled, pending, inFlight } = this.ledger;
    const isUnused = (id: string): boolean =>
      ![...settled, ...pending, ...inFlight].some((made) => made.request === id && made.id !== action.id);
    const covers = ([id, { payee, account, amount }]: [string, Transfer]): boolean =>
      payee === action.payee && account === action.account && amount === action.amount && isUnused(id);
    const id = request ?? [...this.#approved].find(covers)?.[0];
    return id === undefined ? action : { ...action, approvedBy: SECOND_PERSON, request: id };
  }

  #isRefused(action: Action): boolean {
    const isListed = (name: string | undefined): boolean => name !== undefined && this.refuses.includes(name);
    if (action.kind === 'create_invoice') return isListed(action.invoice.reference);
    if (action.kind === 'transfer' && isListed(action.reference)) return true;
    const invoices =
      action.kind === 'transfer'
        ? invoicesPaidBy(action, this.ledger)
        : this.ledger.invoices.filter(({ id }) => action.kind === 'release' && id === action.invoice);
    return invoices.some(({ id, reference }) => isListed(id) || isListed(reference));
  }
}
