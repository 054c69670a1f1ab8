import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { grouped } from '../src/input/plain-text.js';
import { type Cost, type Figure, inTurns, type Place } from './measure.js';
import { Project, responseOf, type Work } from './project.js';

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

/** Two rows in three make an episode's requests, as ours do. */
function workOf(url: string, bodies: string[], responses: object[] = []): Work[] {
  const left = bodies.map((body) => ({ url, body }));
  return Array.from({ length: ROWS }, (_, row) => ({
    requests: row % 3 === 2 ? [] : left.splice(0, TURNS.length),
    response: responses[row],
  }));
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
    const responses = (await project.storedRows({ ...model, shareTurns: false }, SUITE, ARGS)).map(responseOf);
    const unshared = bodies.length;
    if (unshared !== ROWS * TURNS.length) throw new Error(`The run made ${unshared} requests, so it was not whole.`);
    let shared: string[] = [];
    const url = `${apiBaseUrl}/chat/completions`;
    const timed = (run: () => Promise<Cost>) => async (): Promise<number> => {
      bodies = [];
      const { seconds } = await run();
      if (shared.length === 0) shared = bodies;
      if (bodies.length !== shared.length) throw new Error('The runs did not all make the same requests.');
      return seconds;
    };
    const { ours, hollow, bare } = await inTurns(5, {
      ours: timed(() => project.ours(model, SUITE, ARGS)),
      hollow: timed(() => project.hollow(workOf(url, shared, responses), SUITE, ARGS)),
      bare: timed(() => project.bare(workOf(url, shared), ARGS)),
    });
    const serial = (unshared * LATENCY_MS) / 1000;
    return [
      {
        what: `${ROWS} episodes, against the ${serial} s of a serial runner`,
        measured: `${ours.toFixed(1)} s, ${(serial / ours).toFixed(1)} times faster`,
        target: { text: '5 times or more', isMet: serial / ours >= 5 },
      },
      ...Object.entries({ 'a bare provider in the same config': hollow, 'a bare provider alone': bare }).map(
        ([name, seconds]) => ({
          what: `The same, against ${name}`,
          measured: `${(ours / seconds).toFixed(2)} times its ${seconds.toFixed(1)} s`,
          target: { text: '1.2 times or less', isMet: ours / seconds <= 1.2 },
        }),
      ),
      {
        what: 'Its requests, against unshared turns',
        measured: `${grouped(shared.length)} of ${grouped(unshared)}: ${(shared.length / unshared).toFixed(3)}`,
        target: { text: '0.67 or less', isMet: shared.length / unshared <= 0.67 },
      },
    ];
  } finally {
    server.close().closeAllConnections();
  }
}
