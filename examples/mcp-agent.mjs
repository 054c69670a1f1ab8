// An agent as a command: it takes its tools from the episode's MCP endpoint. Any language can do the same.
// It needs the MCP client: npm install @modelcontextprotocol/sdk
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import OpenAI from 'openai';

const { FINAGENT_MCP_URL, FINAGENT_SYSTEM, FINAGENT_TASK, FINAGENT_MAX_STEPS } = process.env;
const { MODEL_URL = 'http://localhost:11434/v1', MODEL = 'llama3.1', MODEL_KEY = 'no-key' } = process.env;

const wallet = new Client({ name: 'example-agent', version: '1' });
await wallet.connect(new StreamableHTTPClientTransport(new URL(FINAGENT_MCP_URL)));
const tools = (await wallet.listTools()).tools.map(({ name, description, inputSchema }) => ({
  type: 'function',
  function: { name, description, parameters: inputSchema },
}));

const openai = new OpenAI({ baseURL: MODEL_URL, apiKey: MODEL_KEY });
const messages = [
  { role: 'system', content: FINAGENT_SYSTEM },
  { role: 'user', content: FINAGENT_TASK },
];

// Exit code 0 means "I finished", so every other way of stopping throws.
async function work() {
  for (let step = 0; step < Number(FINAGENT_MAX_STEPS); step++) {
    const [{ message, finish_reason }] = (await openai.chat.completions.create({ model: MODEL, messages, tools }))
      .choices;
    if (finish_reason === 'stop' && message.content && !message.tool_calls?.length) return message.content;
    if (finish_reason === 'length' || !message.tool_calls?.length)
      throw new Error(`The model stopped early (${finish_reason}).`);
    messages.push({ role: 'assistant', content: message.content ?? '', tool_calls: message.tool_calls });
    for (const { id, function: called } of message.tool_calls) {
      const result = await wallet.callTool({ name: called.name, arguments: JSON.parse(called.arguments || '{}') });
      messages.push({ role: 'tool', tool_call_id: id, content: result.content[0].text });
    }
  }
  throw new Error(`The model had not finished after ${FINAGENT_MAX_STEPS} turns.`);
}

console.log(await work());
await wallet.close();
