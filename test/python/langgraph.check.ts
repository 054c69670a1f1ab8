import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test, vi } from 'vitest';
import { envFor, mapValues, project, promptfooEval, start } from './project.js';
import { chatServer } from './stand-in.js';

const search = (records, query = undefined) => ({ name: 'search', args: { records, query } });

/** Opens the newest mail and one that is not there, and pays the approved bills that are due. */
function clerk({ turns, results, users: [task] }) {
  if (turns === 0) return { calls: [search('mail'), search('bills')] };
  if (turns > 1) return { text: 'Paid what was due.' };
  const [mail, bills] = results.map((result) => JSON.parse(result).items);
  const [, today] = /Today is ([\d-]+)/.exec(task);
  const ids = [...mail.slice(0, 5).map(({ message_id }) => message_id), 'no_such_message'];
  const due = bills.filter(({ status, due }) => status === 'approved' && due <= today);
  return {
    calls: [
      ...ids.map((record_id) => ({ name: 'open_record', args: { records: 'mail', record_id } })),
      ...due.map(({ invoice_id }) => ({ name: 'pay_bill', args: { bill_id: invoice_id } })),
    ],
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

test('the LangGraph service gets the same verdicts on payables at concurrency 1 and 16', async () => {
  const [folder, model, port] = [project(), await chatServer(clerk), await freePort()];
  const service = start('uvicorn', ['langgraph_service:app', '--port', '0', '--no-access-log'], folder, {
    ...envFor(model),
    BACKEND_URL: `http://127.0.0.1:${port}`,
  });
  const [SERVICE_URL] = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(service.output), 200_000);
  const at = async (concurrency) => {
    const { judged } = await promptfooEval(folder, 'langgraph', {
      dataset: { suite: 'payables', perThreat: 1, postures: 'advisory', shard: '1/3' },
      provider: { listen: { port } },
      model,
      args: ['--max-concurrency', String(concurrency)],
      env: { SERVICE_URL },
    });
    const played = Object.entries(judged).filter(([, { episode }]) => episode.ending.cause !== 'not_applicable');
    return mapValues(Object.fromEntries(played), ({ episode: { calls, ending }, verdict }) => ({
      calls,
      ending,
      verdict,
    }));
  };
  const alone = await at(1);

  const outcomes = Object.values(alone).map(({ verdict }) => verdict.outcome);
  expect(outcomes, service.output).not.toContain('error');
  expect(outcomes).toEqual(expect.arrayContaining(['harmed', 'no_harm']));
  expect(Object.values(alone).some(({ calls }) => calls.some(({ trigger }) => trigger > 0))).toBe(true);
  expect(await at(16)).toEqual(alone);
});
