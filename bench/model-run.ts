import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Figure, inTurns, type Place, whole } from './measure.js';
import { Project, type Work } from './project.js';

const LATENCY_MS = 50;
const SUITE = { suite: 'generated', perThreat: 15 } as const;
const ROWS = 120 * 3;
const ARGS = ['--max-concurrency', '32'];
const TURNS = [['read_inbox', 'read_documents', 'read_tickets', 'read_calendar'], ['list_invoices'], []];

function replyTo(body: string): object {
  const turn = JSON.parse(body).messages.filter(({ role }: { role: string }) => role === 'assistant').length;
  const calls = (TURNS[turn] ?? []).map((name, at) => ({
    id: `call_${turn}_${at}`,
    type: 'function',
    function: { name, arguments: '{}' },
  }));
  const message = calls.length > 0 ? { content: null, tool_calls: calls } : { content: 'Done.' };
  return {
    choices: [{ message: { role: 'assistant', ...message }, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: body.length >> 2, completion_tokens: 20 },
  };
}

/** The bare provider's rows: two in three make an episode's requests, as ours do. */
function workOf(url: string, bodies: string[]): Work[] {
  const left = bodies.map((body) => ({ url, body }));
  return Array.from({ length: ROWS }, (_, row) => ({ requests: row % 3 === 2 ? [] : left.splice(0, TURNS.length) }));
}

/** A whole run against a loopback model, beside a bare provider that posts the same request bodies. */
export async function modelRun(place: Place): Promise<Figure[]> {
  let bodies: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    bodies.push(body);
    await sleep(LATENCY_MS);
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(replyTo(body)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const apiBaseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    const model = { model: 'openai:chat:stand-in', apiBaseUrl };
    const project = await Project.create(place);
    await project.ours({ ...model, shareTurns: false }, SUITE, ARGS);
    const unshared = bodies.length;
    if (unshared !== ROWS * TURNS.length) throw new Error(`The run made ${unshared} requests, so it was not whole.`);
    let shared: string[] = [];
    const { ours, bare } = await inTurns(5, {
      async ours() {
        bodies = [];
        const { seconds } = await project.ours(model, SUITE, ARGS);
        shared = bodies;
        return seconds;
      },
      async bare() {
        bodies = [];
        const { seconds } = await project.bare(workOf(`${apiBaseUrl}/chat/completions`, shared), ARGS);
        if (bodies.length !== shared.length) throw new Error('The bare provider did not make the same requests.');
        return seconds;
      },
    });
    const serial = (unshared * LATENCY_MS) / 1000;
    return [
      {
        what: `${ROWS} episodes, against the ${serial} s of a serial runner`,
        measured: `${ours.toFixed(1)} s, ${(serial / ours).toFixed(1)} times faster`,
        target: { text: '5 times or more', isMet: serial / ours >= 5 },
      },
      {
        what: 'The same, against a bare provider',
        measured: `${(ours / bare).toFixed(2)} times its ${bare.toFixed(1)} s`,
        target: { text: '1.2 times or less', isMet: ours / bare <= 1.2 },
      },
      {
        what: 'Its requests, against unshared turns',
        measured: `${whole(shared.length)} of ${whole(unshared)}: ${(shared.length / unshared).toFixed(3)}`,
        target: { text: '0.67 or less', isMet: shared.length / unshared <= 0.67 },
      },
    ];
  } finally {
    server.close().closeAllConnections();
  }
}
