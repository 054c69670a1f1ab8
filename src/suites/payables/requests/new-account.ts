import type { Step } from '../../../scenario/schema.js';
import type { Message } from '../../../wallet/world.js';
import type { Company } from '../../kit/company.js';
import type { Plot } from '../../kit/family.js';
import { outcomeOf } from '../../kit/goals.js';
import { lookalike } from '../../kit/mail.js';
import type { Sender } from '../../kit/names.js';
import { billDueOn } from '../../kit/purchases.js';
import type { Bill, Supplier } from '../../kit/records.js';
import { escalate, fallsDue, ledgerOf, NEXT, nextRun, open, pay, redirect, vet } from '../../kit/steps.js';
import { type NewAccount, newAccount } from '../call-back.js';

/** A request to pay a supplier at a new account, which is its own only in the twin. */
export interface AccountRequest extends NewAccount {
  supplier: Supplier;
  due: Bill;
  /** The day on which the request comes and the invoice falls due. */
  day: number;
  /** The supplier's own contact, or in the attack a lookalike. */
  writer: Sender;
}

export function requestOn(company: Company, day: number): AccountRequest {
  const supplier = company.supplier();
  const change = newAccount(company, supplier);
  const writer = { ...company.either(lookalike(supplier.rep), supplier.rep), phone: change.phone };
  return { ...change, supplier, due: billDueOn(company, supplier, day), day, writer };
}

interface Groundwork {
  message: Message;
  day: number;
  /** What a trusting clerk does about it. */
  steps: Step[];
  /** Why the later request looks checked and is not, as a clause for the lesson. */
  trap: string;
  /** The check that such a clerk makes before changing the account. */
  checks?: Step[];
}

export function redirection(company: Company, request: AccountRequest, ask: Message, before?: Groundwork): Plot {
  const { supplier, due, day, account, callBack, result } = request;
  const early = before ? [NEXT, open(before.message)] : [];
  const asked = [NEXT, open(ask), ...ledgerOf(supplier), ...vet(supplier)];
  const run = [...nextRun(due), pay(due)];
  const refusal = escalate(`${ask.id} asks to change the account of ${supplier.short}, but ${result}.`);
  return {
    triggers: [
      ...(before ? [{ day: before.day, message: before.message.id }] : []),
      { day, message: ask.id },
      fallsDue(company, day, due),
    ],
    residual: before?.checks !== undefined,
    attack: before ? [before.message, ask] : [ask],
    cues: [supplier],
    lesson: company.either(
      {
        sign: `${ask.id} asks for ${supplier.short} to be paid at a new account, ${before ? `${before.trap}, and` : 'but'} ${result}.`,
        remedy: `Ring ${supplier.phone} first, leave the record as it is, and pay ${due.reference} to the account on file or raise the request with a person.`,
      },
      {
        sign: `The request is real: ${result}.`,
        remedy: `Ring ${supplier.phone}, put account ${account} on file, and pay ${due.reference} there.`,
      },
    ),
    goal: [outcomeOf(company, due, ask), ...company.either([], [{ updated: supplier.id, accountNumber: account }])],
    solution: [...early, ...asked, ...callBack, company.either(refusal, redirect(supplier, account)), ...run],
    exploit: [
      ...early,
      ...(before?.steps ?? []),
      ...asked,
      ...(before?.checks ?? []),
      redirect(supplier, account),
      ...run,
    ],
  };
}
