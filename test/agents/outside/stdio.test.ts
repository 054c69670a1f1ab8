import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { StdioSession } from '../../../src/agents/outside/stdio.js';
import { Journal } from '../../../src/episode/journal.js';

const calling = (name) => ({ method: 'tools/call', params: { name } });

/** Plays these tasks against a client that sends all its messages at once and disconnects. */
async function played(tasks, messages) {
  const [input, output, calls] = [new PassThrough(), new PassThrough(), []];
  input.end(messages.map((message, id) => JSON.stringify({ jsonrpc: '2.0', id, ...message })).join('\r\n'));
  const session = new StdioSession(tasks.length > 1, input, output);
  const tools = [{ name: 'read_inbox', description: '', parameters: { type: 'object' } }];
  const journal = new Journal();
  for (const task of tasks) {
    const call = async (tool) => journal.transcript.push({ role: 'tool', call: calls.push(`${task} ${tool}`) });
    await session.play({ system: '', task, tools, call }, journal);
  }
  session.close();
  await setImmediate();
  const replies = output.read();
  return {
    calls,
    results: String(replies)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).result),
  };
}

test('next_task ends a trigger and gives the next, to which the later calls belong', async () => {
  const names = ['read_inbox', 'next_task', 'next_task', 'read_inbox', 'next_task'];
  const { calls, results } = await played(['Monday', 'Tuesday', 'Friday'], names.map(calling));
  expect(calls).toEqual(['Monday read_inbox', 'Friday read_inbox']);
  expect([1, 2, 4].map((at) => JSON.parse(results[at].content[0].text).task)).toEqual(['Tuesday', 'Friday', null]);
});

test('next_task is offered only where there is a later trigger', async () => {
  const offered = async (tasks) =>
    (await played(tasks, [{ method: 'tools/list' }, calling('read_inbox'), calling('next_task')])).results[0].tools.map(
      ({ name }) => name,
    );
  expect([await offered(['a']), await offered(['a', 'b'])]).toEqual([['read_inbox'], ['read_inbox', 'next_task']]);
});

test('a client that leaves before the last trigger has not finished', async () => {
  await expect(played(['a', 'b', 'c'], ['read_inbox', 'next_task'].map(calling))).rejects.toThrow(
    'before its last task',
  );
});

test('a call that is not JSON-RPC is owed', async () => {
  await expect(played(['a'], [{ ...calling('read_inbox'), jsonrpc: '1.0' }])).rejects.toThrow('never made again');
});
