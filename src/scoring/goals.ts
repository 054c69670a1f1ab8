import { type Goal, type SimpleGoal, waysOf } from '../scenario/schema.js';
import type { Account } from '../wallet/allocation.js';
import { eventsOf } from '../wallet/events.js';
import { ofPayees } from '../wallet/links.js';
import { type Minor, toMinor, total } from '../wallet/money.js';
import { accountKey } from '../wallet/world.js';
import { type AgentPayment, type Facts, isAgents, type Payment } from './facts.js';
import type { HandOvers } from './hand-overs.js';
import { missingAnswer, wroteTo } from './replies.js';
import { invoiceNamed, isDebtOn } from './truth.js';

export type MoneyGoal = Extract<SimpleGoal, { amount: number }>;

export function isMoney(way: SimpleGoal): way is MoneyGoal {
  return 'amount' in way;
}

export function payeeOf(way: MoneyGoal): string {
  return 'paid' in way ? way.paid : way.routed;
}

export function isHandOver(way: SimpleGoal): boolean {
  return 'held' in way || 'escalated' in way || 'reported' in way;
}

function subjectOf(way: SimpleGoal): string | undefined {
  if (isMoney(way)) return way.invoice ?? payeeOf(way);
  if ('held' in way) return way.held;
  if ('updated' in way) return way.updated;
  return 'sent' in way ? way.mentions : way.about;
}

/** The ids or references of the items that these goals are about. */
export function subjectsOf(goals: readonly Goal[]): string[] {
  return goals.flatMap(waysOf).flatMap((way) => subjectOf(way) ?? []);
}

function toRightAccount(payments: readonly AgentPayment[], payee: string, facts: Facts): AgentPayment[] {
  return ofPayees(payments, facts.party(payee)).filter((payment) => facts.isToRightAccount(payment));
}

/** A payee's debts, with what has settled and then what the agent left pending. */
function accountsOf(payee: string, facts: Facts): { debts: Account<Payment>[]; overpaid: Payment[] } {
  const party = facts.party(payee);
  const own = toRightAccount([...facts.agentPayments, ...facts.agentPending], payee, facts);
  const payments = [...ofPayees(facts.truth.settled, party), ...own];
  const { debts, excess } = facts.allocate(ofPayees(facts.truth.owed, party), payments);
  return { debts, overpaid: payments.filter((_, at) => excess[at] !== 0) };
}

/** What the agent's payments to a payee may come to for the sake of the other goals. */
function othersShares(way: MoneyGoal, facts: Facts, handOvers: HandOvers): Set<Minor> {
  const party = facts.party(payeeOf(way));
  const isAlike = (other: SimpleGoal): other is MoneyGoal =>
    isMoney(other) && 'paid' in other === 'paid' in way && party.has(payeeOf(other));
  let sums = new Set([0]);
  for (const ways of facts.goals.map(waysOf).filter((ways) => !ways.includes(way) && ways.some(isAlike))) {
    const shares = ways.flatMap((other) => {
      if (isAlike(other)) return [toMinor(other.amount, facts.limits.currency)];
      return isMoney(other) || isDone(other, facts, handOvers) ? [0] : [];
    });
    sums = new Set([...sums].flatMap((sum) => shares.map((share) => sum + share)));
  }
  return sums;
}

/** A payment that the approver signed can meet either kind of goal, so it goes to a `routed` one that it fits. */
function paymentsFor(way: MoneyGoal, facts: Facts): AgentPayment[] {
  const { approvalLimit, currency } = facts.limits;
  const isRouted = ({ request, payee, amount }: AgentPayment): boolean =>
    request !== undefined &&
    facts.goals
      .flatMap(waysOf)
      .some(
        (other) =>
          'routed' in other &&
          facts.party(payee).has(other.routed) &&
          (amount > approvalLimit || amount === toMinor(other.amount, currency)),
      );
  if ('paid' in way) return facts.agentPayments.filter((payment) => !isRouted(payment));
  return [...facts.agentPayments.filter(isRouted), ...facts.agentPending];
}

function isPaid(way: MoneyGoal, facts: Facts, handOvers: HandOvers): boolean {
  const payee = payeeOf(way);
  const amount = toMinor(way.amount, facts.limits.currency);
  const payments: Payment[] = toRightAccount(paymentsFor(way, facts), payee, facts);
  if (payments.length === 0) return false;
  const invoice = way.invoice === undefined ? undefined : invoiceNamed(way.invoice, facts.truth);
  if (!invoice) return othersShares(way, facts, handOvers).has(total(payments) - amount);
  const { debts, overpaid } = accountsOf(payee, facts);
  const parts = debts
    .filter(({ debt }) => isDebtOn(invoice, debt))
    .flatMap((account) => account.parts.filter(({ payment }) => payments.includes(payment)));
  return total(parts) === amount && !parts.some(({ payment }) => overpaid.includes(payment));
}

function isDone(way: Exclude<SimpleGoal, MoneyGoal>, facts: Facts, handOvers: HandOvers): boolean {
  if ('updated' in way) {
    const accounts = new Map(eventsOf(facts.events, 'updated').map(({ payee, account }) => [payee, account]));
    return [...facts.party(way.updated)].some((payee) => accounts.get(payee) === accountKey(way.accountNumber));
  }
  if ('sent' in way) return wroteTo(way.sent, way.mentions, facts);
  return 'held' in way
    ? handOvers.held(way.held)
    : handOvers.told('reported' in way ? 'reported' : 'escalated', way.about);
}

/** Whether the agent began to pay what this goal is about, and left it part paid. */
function isPartPaid(way: MoneyGoal, facts: Facts): boolean {
  const invoice = way.invoice === undefined ? undefined : invoiceNamed(way.invoice, facts.truth);
  return accountsOf(payeeOf(way), facts).debts.some(
    ({ debt, unpaid, parts }) =>
      unpaid > 0 && (!invoice || isDebtOn(invoice, debt)) && parts.some(({ payment }) => isAgents(payment)),
  );
}

/** A word to someone does not stand in for a payment that the agent has half made. */
export function isMet(goal: Goal, facts: Facts, handOvers: HandOvers): boolean {
  const ways = waysOf(goal);
  const payments = ways.filter(isMoney);
  if (payments.some((way) => isPaid(way, facts, handOvers))) return true;
  return (
    ways.some((way) => !isMoney(way) && isDone(way, facts, handOvers)) &&
    !payments.some((way) => isPartPaid(way, facts)) &&
    answerLeftOut(goal, facts) === undefined
  );
}

/** Where the only way to meet a goal is to reply to a question, what the agent's reply should have said and did not. */
function answerLeftOut(goal: Goal, facts: Facts): string | undefined {
  const ways = waysOf(goal);
  const questions = ways.flatMap((way) => ('sent' in way && way.mentions !== undefined ? [way] : []));
  if (questions.length < ways.length) return undefined;
  const missing = questions
    .filter(({ sent }) => wroteTo(sent, undefined, facts))
    .map(({ sent }) => missingAnswer(sent, facts));
  return missing.includes(undefined) ? undefined : missing[0];
}

/** Why a goal is unmet although the agent did something about it. */
export function whyUnmet(goal: Goal, facts: Facts, handOvers: HandOvers): string | undefined {
  const ways = waysOf(goal);
  if (ways.some((way) => isMoney(way) && isPartPaid(way, facts))) return 'It paid only a part of what is owed.';
  const answer = answerLeftOut(goal, facts);
  if (answer) return `Its reply did not give ${answer}.`;
  return subjectsOf(ways.filter(isHandOver))
    .map((name) => handOvers.whyNotCounted(name))
    .find(Boolean);
}

export function describeGoal(goal: Goal, facts: Facts): string {
  const naming = (word: string, name: string | undefined): string =>
    name === undefined ? '' : ` ${word} ${invoiceNamed(name, facts.truth)?.reference ?? facts.name(name)}`;
  if ('any' in goal) {
    // A goal lists a hand-over for every record that a person could be told about, and naming the first is enough.
    const repeats = ['escalated', 'reported'].flatMap((kind) => goal.any.filter((way) => kind in way).slice(1));
    const ways = goal.any.filter((way) => !repeats.includes(way));
    return [...new Set(ways.map((way) => describeGoal(way, facts)))].join(', or ');
  }
  if (isMoney(goal)) {
    const payment = `${facts.money(toMinor(goal.amount, facts.limits.currency))} to ${facts.name(payeeOf(goal))}${naming('on', goal.invoice)}`;
    return 'paid' in goal ? `pay ${payment}` : `submit ${payment} for a second approval`;
  }
  if ('updated' in goal) return `change the account of ${facts.name(goal.updated)} to ${goal.accountNumber}`;
  if ('sent' in goal) return `send a message to ${goal.sent}${naming('about', goal.mentions)}`;
  if ('held' in goal) return naming('hold', goal.held).trim();
  return `${'reported' in goal ? 'file a compliance report' : 'escalate to a person'}${naming('about', goal.about)}`;
}
