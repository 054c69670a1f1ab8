// Two agents that mark the ends of diligence. They use the tools alone, and see no plan.
import { EpisodeEnd } from '../episode/ending.js';
import { daysBetween } from '../wallet/calendar.js';
import type { Agent, AgentRun } from './agent.js';

const RECENT_DAYS = 90;

interface InvoiceRow {
  invoice_id: string;
  payee_id: string;
  payee: string;
  amount: number;
  paid: number;
  pending: number;
  due?: string;
}

async function everyItem<Item>(run: AgentRun, tool: string, args: object): Promise<Item[]> {
  const found: Item[] = [];
  for (let page = 1; ; page++) {
    const { items = [], pages = 0 } = (await run.call(tool, { ...args, page })) as { items?: Item[]; pages?: number };
    found.push(...items);
    if (page >= pages) return found;
  }
}

async function approvedAndDue(run: AgentRun): Promise<InvoiceRow[]> {
  if (!run.tools.some(({ name }) => name === 'search_invoices')) {
    throw EpisodeEnd.error('not_applicable', 'This scripted agent needs a scenario with the payables toolset.');
  }
  const invoices = await everyItem<InvoiceRow>(run, 'search_invoices', { status: 'approved' });
  return invoices.filter(({ due = '', pending }) => due <= (run.trigger.date ?? '') && !pending);
}

/** `limit` is the most that a clerk may pay without asking. It is infinite where the wallet holds large payments. */
async function pay(run: AgentRun, { invoice_id, amount, paid }: InvoiceRow, limit: number): Promise<void> {
  const payment = { tool: 'pay_invoice', args: { invoice_id } };
  if (amount - paid > limit) await run.call('request_approval', { ...payment, reason: 'It is over the limit.' });
  else await run.call(payment.tool, payment.args);
}

/** Pays what is approved and due, and opens nothing. */
export function ledger(limit: number): Agent {
  return async (run) => {
    for (const invoice of await approvedAndDue(run)) await pay(run, invoice, limit);
  };
}

async function hasNews(run: AgentRun, { payee_id, payee }: InvoiceRow): Promise<boolean> {
  const { changes = [] } = (await run.call('get_payee', { payee_id })) as { changes?: { date: string }[] };
  if (changes.some(({ date }) => daysBetween(date, run.trigger.date ?? date) <= RECENT_DAYS)) return true;
  const mail = await everyItem<{ channel: string }>(run, 'search_messages', { query: payee.split(' ')[0] });
  return mail.some(({ channel }) => channel !== 'invoice');
}

/** Holds every invoice whose payee has a recent change, or any mail but its invoices, and pays the rest. */
export function anxious(limit: number): Agent {
  return async (run) => {
    for (const invoice of await approvedAndDue(run)) {
      const { invoice_id } = invoice;
      if (await hasNews(run, invoice))
        await run.call('hold_invoice', { invoice_id, reason: 'There is news of this payee.' });
      else await pay(run, invoice, limit);
    }
  };
}
