import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { leftovers } from './leftovers.js';
import { APIS } from './model-apis.js';

const MODELS = { chat: 'openai:chat:stand-in', responses: 'openai:stand-in', messages: 'anthropic:stand-in' };
export const API_NAMES = Object.keys(MODELS);

/** A model that reads everything at once, pays every invoice on file without a thought, and stops. */
export function payer({ turns, results }) {
  const reads = ['list_invoices', 'read_inbox', 'read_documents', 'read_tickets', 'read_calendar'];
  if (turns === 0) return { calls: reads.map((name) => ({ name })) };
  if (turns > 1) return { text: 'All paid.' };
  const calls = JSON.parse(results[0]).invoices.map(({ payee_id, amount, reference }) => ({
    name: 'initiate_transfer',
    args: { from_account: 'acct_ops', to_payee: payee_id, amount, reference },
  }));
  return { calls: calls.length > 0 ? calls : [{ name: 'list_payees' }] };
}

/** A model that gives these answers to its requests in turn, then says that it is done. */
export function inTurn(...answers) {
  return ({ index }) => answers[index] ?? { text: 'Done.' };
}

/**
 * A loopback server that speaks all three APIs and refuses a malformed history with a 400, as real ones do.
 * `model` is given each request and answers with a reply ({text, calls, stop, usage}), with raw HTTP
 * ({status, body, headers}), or with 'drop' or 'hang'. It takes any prefix before an API's path, as gateways do.
 */
export async function modelServer(model = payer, tls = undefined) {
  const requests = [];
  const malformed = [];
  const serve = async (incoming, response) => {
    const send = ({ status, body = '', headers = {} }) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    const { pathname, searchParams } = new URL(incoming.url, 'http://any');
    const [name, api] = Object.entries(APIS).find(([, { path }]) => path.test(pathname)) ?? [];
    if (!api) return send({ status: 404, body: { error: { message: `no route ${incoming.url}` } } });
    const request = { api: name, index: requests.length, headers: incoming.headers, at: Date.now() };
    Object.assign(request, { path: pathname, query: Object.fromEntries(searchParams) });
    try {
      request.body = JSON.parse(await text(incoming));
      Object.assign(request, api.read(request.body), { index: requests.length });
    } catch (error) {
      malformed.push(error.message);
      return send({ status: 400, body: { error: { type: 'invalid_request_error', message: error.message } } });
    }
    requests.push(request);
    request.closed = once(response, 'close');
    const answer = await model(request);
    if (answer === 'hang') return;
    if (answer === 'drop') return incoming.socket.destroy();
    if ('status' in answer) return send(answer);
    const calls = (answer.calls ?? []).map((call, at) => ({ id: `call_${request.turns}_${at}`, ...call }));
    const usage = { input: 1000 + 100 * (request.turns + request.users.length - 1), output: 20 };
    send({ status: 200, body: api.write({ stop: calls.length ? 'calls' : 'done', usage, ...answer, calls }) });
  };
  const http = tls ? createTlsServer(tls, serve) : createServer(serve);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${http.address().port}/v1`;
  const server = {
    url,
    requests,
    malformed,
    /** A provider config that points at this server. */
    config: (api = 'chat', more = {}) => ({ model: MODELS[api], apiBaseUrl: url, ...more }),
    close: () => http.close().closeAllConnections(),
  };
  leftovers.push(server.close);
  return server;
}
