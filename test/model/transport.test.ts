import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { viaFetch, viaHttp } from '../../src/agents/model/transport.js';

const visited = [];
const ROUTES = {
  '/echo': async (request, response) =>
    response.end(`${request.method} ${request.headers['x-key']} ${await text(request)}`),
  '/busy': (_, response) => response.writeHead(429, { 'retry-after': '3', 'set-cookie': 'a=b' }).end('Busy.'),
  '/moved': (_, response) => response.writeHead(307, { location: '/elsewhere' }).end(),
  '/zipped': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('Unzipped.')),
  '/bomb': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('x'.repeat(2e6))),
  '/cut': (request, response) =>
    response.writeHead(200, { 'content-length': 99 }).write('{', () => request.socket.destroy()),
  '/stalled': (_, response) => response.write('{'),
  '/silent': () => {},
};
const server = createServer((request, response) => {
  visited.push(request.url);
  ROUTES[request.url](request, response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close().closeAllConnections());

describe.each(Object.entries({ viaFetch, viaHttp }))('%s', (_, via) => {
  const post = (path, signal = undefined) =>
    via({ url: `http://127.0.0.1:${server.address().port}${path}`, headers: { 'x-key': 'k' }, body: '€5', signal });

  test('carries the request and the answer whole', async () => {
    expect(await post('/echo')).toEqual({ status: 200, text: 'POST k €5', headers: {} });
    expect(await post('/busy')).toEqual({ status: 429, text: 'Busy.', headers: { 'retry-after': '3' } });
    expect((await post('/zipped')).text).toBe('Unzipped.');
  });

  test('follows no redirect', async () => {
    expect([(await post('/moved')).status, visited.includes('/elsewhere')]).toEqual([307, false]);
  });

  test('refuses a reply that is too large or cut short', async () => {
    await expect(post('/bomb')).rejects.toMatchObject({ kind: 'reply_size' });
    await expect(post('/cut')).rejects.toThrow();
  });

  test.each(['/silent', '/stalled'])('gives up on %s when told to', async (path) => {
    await expect(post(path, AbortSignal.timeout(100))).rejects.toThrow();
  });
});
