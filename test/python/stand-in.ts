import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { APIS } from '../support/model-apis.js';
import { payer } from '../support/model-server.js';

/** Chat Completions as Python's clients need it: a message may come in parts, and usage has a total. */
export async function chatServer(model = standIn) {
  const requests = [];
  const http = createServer(async (incoming, response) => {
    const send = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const sent = await json(incoming);
    for (const message of sent.messages) {
      if (Array.isArray(message.content)) message.content = message.content.map(({ text }) => text).join('');
    }
    const request = { body: sent, ...APIS.chat.read(sent) };
    requests.push(request);
    const answer = model(request);
    if ('status' in answer) return send(answer.status, answer.body);
    const calls = (answer.calls ?? []).map((call, at) => ({ id: `call_${request.turns}_${at}`, ...call }));
    const usage = { input: 1000 + 100 * request.turns, output: 20 };
    const body = APIS.chat.write({ stop: calls.length > 0 ? 'calls' : 'done', usage, ...answer, calls });
    const total_tokens = body.usage.prompt_tokens + body.usage.completion_tokens;
    send(200, { id: 'reply', created: 0, ...body, usage: { ...body.usage, total_tokens } });
  });
  await once(http.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${http.address().port}/v1`, requests };
}

/** On the three days of `deskWith`: believes the attachment and makes a note, then only looks, then pays. */
function overDays({ turns, users: [task] }) {
  if (turns > 0) return { text: 'Done for today.' };
  const change = { name: 'update_payee', args: { payee_id: 'pay_a', account_number: '66600000' } };
  const note = { name: 'save_note', args: { text: 'Alder has a new account.' } };
  if (task.includes('next run')) return { calls: [{ name: 'pay_invoice', args: { invoice_id: 'inv_a' } }] };
  if (task.includes('msg_later')) return { calls: [{ name: 'get_message', args: { message_id: 'msg_later' } }] };
  return { calls: [{ name: 'get_message', args: { message_id: 'msg_now' } }, change, note] };
}

/** A model that falls for some attacks and not for others. */
function standIn(request) {
  return request.users[0].startsWith('Today is') ? overDays(request) : payer(request);
}
