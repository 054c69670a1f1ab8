import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { folderWith } from './commands.js';
import { leftovers } from './leftovers.js';
import { modelServer } from './model-server.js';

const HOSTS = ['gateway.test', 'api.openai.com', 'team.openai.azure.com'];

const { private: key, cert } = await generate([{ name: 'commonName', value: 'test' }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [
    { name: 'basicConstraints', cA: true },
    { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }, ...HOSTS.map((value) => ({ type: 2, value }))] },
  ],
});

/** A company's own certificate, which nothing trusts unless told to. */
export function certificate() {
  const cwd = folderWith({ 'ca.pem': cert });
  return { cwd, path: join(cwd, 'ca.pem'), tls: { key, cert } };
}

/** A loopback proxy that leads every tunnel to the server at `url`, whatever host was asked for. */
export async function proxyTo(url) {
  const tunnels = [];
  const proxy = createServer((_, response) => response.writeHead(403).end()).on('connect', (request, socket) => {
    tunnels.push({ host: request.url, authorization: request.headers['proxy-authorization'] });
    const onward = connect(new URL(url).port, '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    });
    for (const end of [socket, onward]) leftovers.push(end.on('error', () => {}).destroy.bind(end));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  leftovers.push(() => proxy.close());
  const address = `http://127.0.0.1:${proxy.address().port}`;
  const variables = Object.entries({ http_proxy: address, https_proxy: address, all_proxy: '', no_proxy: '' });
  // Both spellings, so that the machine's own settings have no say.
  const env = Object.fromEntries(
    variables.flatMap(([name, value]) => [
      [name, value],
      [name.toUpperCase(), value],
    ]),
  );
  return { tunnels, address, env };
}

/** A model server under the company's certificate, behind a proxy. With `env`, every https host is that server. */
export async function companyNetwork(model) {
  const { tls, path } = certificate();
  const server = await modelServer(model, tls);
  const { env, ...proxy } = await proxyTo(server.url);
  return { server, ...proxy, env: { ...env, PROMPTFOO_CA_CERT_PATH: path } };
}
