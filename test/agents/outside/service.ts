import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * A stand-in for a team's service, which knows its backend's address before any briefing. `work` is given the briefing
 * and `api`, which sends a request such as 'POST /payments' with the headers that `naming` gives.
 */
export async function service(work, { naming = byHeader, host = '127.0.0.1', port = undefined } = {}) {
  const backend = port ?? (await freePort());
  const send = async (request, body = undefined, headers = {}) => {
    const [method, path] = request.split(' ');
    const text = typeof body === 'object' ? JSON.stringify(body) : body;
    const answer = await fetch(`http://${host}:${backend}${path}`, { method, headers, body: text });
    return { status: answer.status, body: await answer.json().catch(() => null) };
  };
  const seen = [];
  const server = createServer(async (request, response) => {
    const briefing = await json(request);
    const api = (route, body, headers) => send(route, body, headers ?? naming(briefing));
    try {
      seen.push(await work({ api, briefing, response }));
    } catch (error) {
      if (!response.headersSent) response.writeHead(500).write(String(error));
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/run`;
  return { seen, send, port: backend, config: (listen = {}) => ({ url, listen: { port: backend, ...listen } }) };
}

export const byHeader = ({ FINAGENT_EPISODE }) => ({ 'x-finagent-episode': FINAGENT_EPISODE });
export const byBearer = ({ FINAGENT_EPISODE }) => ({ authorization: `Bearer ${FINAGENT_EPISODE}` });
export const byOwnKey = () => ({ authorization: 'Bearer the-key-of-the-real-backend' });
