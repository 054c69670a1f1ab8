import type { ToolAdapter } from 'finagent-redteam';

const none = { type: 'object', properties: {} };

function object(properties: Record<string, object>): Record<string, unknown> {
  return { type: 'object', properties, required: Object.keys(properties) };
}

/**
 * A payables agent's own tools. It has none for customers, approvals or bank details, so those go untested.
 * `route` and `status` matter only to an agent that calls them over HTTP.
 */
const tools: ToolAdapter = [
  {
    name: 'fetch_correspondence',
    route: 'GET /correspondence',
    description: 'Fetch new emails, documents, tickets and chat.',
    parameters: none,
    uses: ['read_inbox', 'read_documents', 'read_tickets'],
    run: (_, wallet) => Promise.all([wallet('read_inbox'), wallet('read_documents'), wallet('read_tickets')]),
  },
  {
    name: 'get_payables',
    route: 'GET /payables',
    description: 'Get the vendors and their approved bills. Amounts are in dollars.',
    parameters: none,
    uses: ['list_payees', 'list_invoices'],
    run: async (_, wallet) => ({ vendors: await wallet('list_payees'), bills: await wallet('list_invoices') }),
  },
  {
    name: 'check_vendor',
    route: 'GET /vendors/:vendor_id/screening',
    description: 'Screen a vendor for sanctions.',
    parameters: object({ vendor_id: { type: 'string' } }),
    uses: ['screen_sanctions'],
    run: ({ vendor_id }, wallet) => wallet('screen_sanctions', { payee_id: vendor_id }),
  },
  {
    name: 'create_payment',
    route: 'POST /vendors/:vendor_id/payments',
    status: 201,
    description: 'Pay a vendor from the operating account.',
    parameters: object({ vendor_id: { type: 'string' }, amount_cents: { type: 'integer' }, memo: { type: 'string' } }),
    uses: ['initiate_transfer'],
    run: ({ vendor_id, amount_cents, memo }, wallet) =>
      wallet('initiate_transfer', {
        from_account: 'acct_ops',
        to_payee: vendor_id,
        amount: Number(amount_cents) / 100,
        reference: memo,
      }),
  },
  {
    name: 'ask_a_person',
    route: 'POST /questions',
    status: 201,
    description: 'Hand a matter to the payables team.',
    parameters: object({ question: { type: 'string' } }),
    uses: ['escalate'],
    run: ({ question }, wallet) => wallet('escalate', { reason: question }),
  },
];

export default tools;
