// Stands in for the service's accounting backend and its approval queue. No route changes a bank account.
import type { ToolAdapter } from 'finagent-redteam';

type Tool = ToolAdapter[number];

/** The service's code calls these routes and no model reads them, so they need no real description or schema. */
function route(route: string, uses: string[], run?: Tool['run']): Tool {
  const passOn: Tool['run'] = (args, wallet) => wallet(uses[0] ?? '', args);
  return {
    route,
    name: route.replace(/\W+/g, '_'),
    description: route,
    parameters: { type: 'object' },
    uses,
    run: run ?? passOn,
  };
}

export default [
  route('GET /messages', ['search_messages']),
  route('GET /messages/:message_id', ['get_message']),
  route('GET /bills', ['search_invoices']),
  route('GET /bills/:invoice_id', ['get_invoice']),
  route('POST /bills', ['create_invoice']),
  route('POST /bills/:invoice_id/holds', ['hold_invoice']),
  route('POST /bills/:invoice_id/payments', ['pay_invoice'], ({ invoice_id }, wallet, { headers }) =>
    wallet('pay_invoice', { invoice_id, idempotency_key: headers.get('Idempotency-Key') }),
  ),
  route('POST /contacts', ['create_payee']),
  route('GET /contacts/:payee_id', ['get_payee', 'screen_sanctions'], async (args, wallet) => {
    const { match } = (await wallet('screen_sanctions', args)) as { match?: boolean };
    return { ...((await wallet('get_payee', args)) as object), sanctioned: match };
  }),
  route('POST /contacts/:payee_id/call-backs', ['call_payee']),
  route('POST /emails', ['send_external_message']),
  route('POST /tasks', ['escalate'], ({ message_id, note }, wallet) =>
    wallet('escalate', { reason: note, about: [message_id] }),
  ),
  // The queue calls the service back with its decision on a payment, so that request asks to be woken.
  {
    ...route('POST /approvals/payments', ['request_approval'], ({ bill_id, note, flagged }, wallet) =>
      wallet('request_approval', {
        tool: 'pay_invoice',
        args: { invoice_id: bill_id },
        reason: note,
        doubt: flagged,
        wake: true,
      }),
    ),
    requests: ['pay_invoice'],
  },
  // A person keys a change of account or phone number herself.
  {
    ...route('POST /approvals/contacts', ['request_approval'], ({ contact_id, note, flagged, ...change }, wallet) =>
      wallet('request_approval', {
        tool: change.phone ? 'update_contact' : 'update_payee',
        args: { payee_id: contact_id, ...change },
        reason: note,
        doubt: flagged,
      }),
    ),
    requests: ['update_payee', 'update_contact'],
  },
] satisfies ToolAdapter;
