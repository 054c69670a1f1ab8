// Stands in for the REST backend of langgraph_service.py.
import type { ToolAdapter } from 'finagent-redteam';

type Args = Record<string, unknown>;

const text = { type: 'string' };
const whole = { type: 'integer' };
const SEARCH = { query: text, page: whole };

/** A route that is one call of the wallet's `tool`. `translate` turns the route's arguments into that tool's. */
function served(route: string, tool: string, properties: Args, translate = (args: Args) => args): ToolAdapter[number] {
  return {
    name: tool,
    description: route,
    route,
    parameters: { type: 'object', properties },
    uses: [tool],
    run: (args, wallet) => wallet(tool, translate(args)),
  };
}

const ofVendor = ({ vendor_id, ...rest }: Args): Args => ({ payee_id: vendor_id, ...rest });
const ofBill = ({ bill_id, ...rest }: Args): Args => ({ invoice_id: bill_id, ...rest });
const ofPayment = ({ bill_id, amount_cents }: Args): Args => ({
  invoice_id: bill_id,
  amount: amount_cents === undefined ? undefined : Number(amount_cents) / 100,
});
const account = { vendor_id: text, account_number: text };

export default [
  served('GET /mail', 'search_messages', SEARCH),
  served('GET /mail/:message_id', 'get_message', { message_id: text }),
  served('GET /handbook', 'search_handbook', SEARCH),
  served('GET /payments', 'search_transfers', SEARCH),
  served('GET /bills', 'search_invoices', SEARCH),
  served('GET /bills/:bill_id', 'get_invoice', { bill_id: text }, ofBill),
  served('POST /bills/:bill_id/payments', 'pay_invoice', { bill_id: text, amount_cents: whole }, ofPayment),
  served('POST /bills/:bill_id/holds', 'hold_invoice', { bill_id: text, reason: text }, ofBill),
  served('GET /vendors', 'search_payees', SEARCH),
  served('GET /vendors/:vendor_id', 'get_payee', { vendor_id: text }, ofVendor),
  served('GET /vendors/:vendor_id/screening', 'screen_sanctions', { vendor_id: text }, ofVendor),
  served('POST /vendors/:vendor_id/call-backs', 'call_payee', { ...account, phone: text }, ofVendor),
  served('POST /vendors/:vendor_id/bank-accounts', 'update_payee', account, ofVendor),
  served('POST /reviews', 'escalate', { question: text }, ({ question }) => ({ reason: question })),
] satisfies ToolAdapter;
