import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { httpClient } from '../../src/agents/http-client.js';

const visited = [];
const ROUTES = {
  '/echo': async (request, response) =>
    response.end(`${request.method} ${request.headers['x-key']} ${await text(request)}`),
  '/busy': (_, response) => response.writeHead(429, { 'retry-after': '3' }).end('Busy.'),
  '/moved': (_, response) => response.writeHead(307, { location: '/elsewhere' }).end(),
  '/zipped': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('Unzipped.')),
  '/bomb': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('x'.repeat(2e6))),
  '/cut': (request, response) =>
    response.writeHead(200, { 'content-length': 99 }).write('{', () => request.socket.destroy()),
  '/stalled': (_, response) => response.write('{'),
  '/silent': () => {},
  '/slow': (_, response) => server.emit('slow', response),
};
const server = createServer((request, response) => {
  visited.push(request.url);
  ROUTES[request.url](request, response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close().closeAllConnections());

const post = (path, signal = undefined, env = {}) =>
  httpClient(
    env,
    '',
  )({ url: `http://127.0.0.1:${server.address().port}${path}`, headers: { 'x-key': 'k' }, body: '€5', signal });

test('the request and the answer are carried whole', async () => {
  expect(await post('/echo')).toMatchObject({ status: 200, text: 'POST k €5', isCut: false });
  const { status, text, headers } = await post('/busy');
  expect([status, text, headers.get('retry-after')]).toEqual([429, 'Busy.', '3']);
  expect((await post('/zipped')).text).toBe('Unzipped.');
});

test('no redirect is followed', async () => {
  expect([(await post('/moved')).status, visited.includes('/elsewhere')]).toEqual([307, false]);
});

test('a reply that is too large or cut short does not pass for a whole one', async () => {
  expect((await post('/bomb')).isCut).toBe(true);
  await expect(post('/cut')).rejects.toThrow();
});

test.each(['/silent', '/stalled'])('%s is given up when told to, or after REQUEST_TIMEOUT_MS', async (path) => {
  await expect(post(path, AbortSignal.timeout(100))).rejects.toThrow();
  await expect(post(path, undefined, { REQUEST_TIMEOUT_MS: '100' })).rejects.toThrow('REQUEST_TIMEOUT_MS');
});

test('a reply may take an hour', async () => {
  const undicisClock = createRequire(import.meta.url)('undici/lib/util/timers.js');
  const answer = post('/slow');
  const [response] = await once(server, 'slow');
  for (let minute = 0; minute < 60; minute++) undicisClock.tick(60_000);
  response.end('At last.');
  expect((await answer).text).toBe('At last.');
});
