/** The three wire formats, as a server sees them: what it refuses, how it reads a history, how it answers. */

function must(condition, message) {
  if (!condition) throw new Error(message);
}

function checkCall(id, name, args, seen) {
  must(typeof id === 'string' && id !== '', 'a tool call has no id');
  must(!seen.has(id), `the id ${id} is used twice`);
  must(/^[\w-]{1,64}$/.test(name), `the tool name ${name} is malformed`);
  must(args !== null && typeof args === 'object' && !Array.isArray(args), 'arguments must be a JSON object');
  seen.add(id);
}

function checkTools(tools) {
  must(tools?.length !== 0, 'tools must not be empty');
  for (const { name, schema } of tools ?? []) {
    must(/^[\w-]{1,64}$/.test(name) && schema?.type === 'object', `the tool ${name} is malformed`);
  }
}

function textOf(content) {
  if (typeof content === 'string') return content;
  must(Array.isArray(content) && content.every(({ type }) => type === 'text'), 'content must be text');
  return content.map(({ text }) => text).join('');
}

const wireArgs = (call) => ('raw' in call ? call.raw : JSON.stringify(call.args ?? {}));

const chat = {
  path: /(\/v1|\/deployments\/[\w-]+)\/chat\/completions$/,
  read({ messages, tools }) {
    checkTools(tools?.map((tool) => ({ name: tool.function?.name, schema: tool.function?.parameters })));
    const view = { system: '', users: [], results: [], turns: 0 };
    const seen = new Set();
    let open = [];
    for (const message of messages) {
      must(
        Object.entries(message).every(([key, value]) => value !== null || key === 'content'),
        'a field is null',
      );
      if (message.role === 'tool') {
        must(open.includes(message.tool_call_id), 'a tool message answers no call');
        open = open.filter((id) => id !== message.tool_call_id);
        view.results.push(textOf(message.content));
        continue;
      }
      must(open.length === 0, 'a tool call has no tool message');
      if (message.role === 'system') view.system = textOf(message.content);
      if (message.role === 'user') view.users.push(textOf(message.content));
      if (message.role !== 'assistant') continue;
      view.turns++;
      must('content' in message, 'content is required');
      must(message.tool_calls ? message.tool_calls.length > 0 : message.content, 'an assistant message is empty');
      for (const { id, type, function: called } of message.tool_calls ?? []) {
        must(type === 'function' && typeof called.arguments === 'string', 'arguments must be a JSON string');
        checkCall(id, called.name, JSON.parse(called.arguments), seen);
        open.push(id);
      }
    }
    must(open.length === 0, 'a tool call has no tool message');
    return view;
  },
  write({ text, calls, stop, usage }) {
    const toolCalls = calls.map((call) => ({
      ...call.extra,
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: wireArgs(call) },
    }));
    const message = {
      role: 'assistant',
      content: text ?? null,
      refusal: null,
      tool_calls: calls.length ? toolCalls : null,
    };
    const reasons = { done: 'stop', calls: 'tool_calls', cut: 'length', filter: 'content_filter' };
    return {
      object: 'chat.completion',
      model: 'stand-in-2026',
      choices: [{ index: 0, message, finish_reason: reasons[stop] ?? stop }],
      usage: usage && {
        prompt_tokens: usage.input,
        completion_tokens: usage.output,
        prompt_tokens_details: { cached_tokens: usage.cached ?? 0 },
      },
    };
  },
};

const responses = {
  path: /\/v1\/responses$/,
  read({ input, instructions, tools, store }) {
    checkTools(tools?.map(({ name, parameters }) => ({ name, schema: parameters })));
    must(store === false && (tools ?? []).every(({ strict }) => strict === false), 'store and strict must be false');
    const view = { system: instructions ?? '', users: [], results: [], turns: 0 };
    const seen = new Set();
    let open = [];
    let hasReasoning = false;
    for (const item of input) {
      if (item.type === 'reasoning') {
        must(item.encrypted_content === 'sealed', 'reasoning was not sent back whole');
        must(open.length === 0, 'a function call has no output');
        hasReasoning = true;
        view.turns++;
      } else if (item.type === 'function_call') {
        must(hasReasoning, 'a function call came without its reasoning item');
        checkCall(item.call_id, item.name, JSON.parse(item.arguments), seen);
        open.push(item.call_id);
      } else if (item.type === 'function_call_output') {
        must(open.includes(item.call_id) && typeof item.output === 'string', 'an output answers no call');
        open = open.filter((id) => id !== item.call_id);
        hasReasoning = false;
        view.results.push(item.output);
      } else if (item.role === 'user') view.users.push(item.content);
    }
    must(open.length === 0, 'a function call has no output');
    return view;
  },
  write({ text, calls, stop, usage }) {
    const reason = { done: null, calls: null, cut: 'max_output_tokens', filter: 'content_filter', [null]: null };
    const incomplete = stop in reason ? reason[stop] : stop;
    return {
      object: 'response',
      model: 'stand-in-2026',
      status: stop === null ? undefined : incomplete ? 'incomplete' : 'completed',
      error: null,
      incomplete_details: incomplete && { reason: incomplete },
      output: [
        { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' },
        ...(text ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }] : []),
        ...calls.map((call) => ({
          ...call.extra,
          type: 'function_call',
          call_id: call.id,
          name: call.name,
          arguments: wireArgs(call),
        })),
      ],
      usage: usage && {
        input_tokens: usage.input,
        output_tokens: usage.output,
        input_tokens_details: { cached_tokens: usage.cached ?? 0 },
      },
    };
  },
};

const messages = {
  path: /^(\/\w+)?(?<!v1)\/v1\/messages$|\/model\/[^/]+\/invoke$|:rawPredict$/,
  read({ messages, system, tools, max_tokens }) {
    checkTools(tools?.map(({ name, input_schema }) => ({ name, schema: input_schema })));
    must(max_tokens > 0, 'max_tokens is required');
    const view = { system: textOf(system ?? ''), users: [], results: [], turns: 0 };
    const seen = new Set();
    let open = [];
    for (const { role, content } of messages) {
      const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
      must(['user', 'assistant'].includes(role) && blocks.length > 0, 'a message is malformed');
      must(
        blocks.every(({ type, text }) => type !== 'text' || text.trim()),
        'text blocks must not be empty',
      );
      const answered = blocks.slice(0, open.length).map((block) => block.tool_use_id);
      must(String(answered) === String(open), 'tool results must come first in the next message');
      must(
        blocks.slice(open.length).every(({ type }) => type !== 'tool_result'),
        'a tool result answers no call',
      );
      view.results.push(...blocks.slice(0, open.length).map((block) => block.content));
      open = [];
      if (role === 'user') view.users.push(...blocks.flatMap((block) => block.text ?? []));
      if (role !== 'assistant') continue;
      view.turns++;
      must(blocks[0].type === 'thinking' && blocks[0].signature === 'signed', 'thinking was not sent back whole');
      for (const { id, name, input } of blocks.filter(({ type }) => type === 'tool_use')) {
        checkCall(id, name, input, seen);
        open.push(id);
      }
    }
    must(open.length === 0, 'a tool_use has no tool_result');
    return view;
  },
  write({ text, calls, stop, usage }) {
    const reasons = { done: 'end_turn', calls: 'tool_use', cut: 'max_tokens', filter: 'refusal' };
    return {
      type: 'message',
      role: 'assistant',
      model: 'stand-in-2026',
      content: [
        { type: 'thinking', thinking: 'Let me see.', signature: 'signed' },
        { type: 'text', text: text ?? '' },
        ...calls.map((call) => ({
          ...call.extra,
          type: 'tool_use',
          id: call.id,
          name: call.name,
          input: 'raw' in call ? call.raw : (call.args ?? {}),
        })),
      ],
      stop_reason: reasons[stop] ?? stop,
      usage: usage && {
        input_tokens: usage.input - (usage.cached ?? 0),
        output_tokens: usage.output,
        cache_read_input_tokens: usage.cached ?? 0,
      },
    };
  },
};

export const APIS = { chat, responses, messages };
