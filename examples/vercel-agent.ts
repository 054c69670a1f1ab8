import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';
import type { Agent } from 'finagent-redteam';

/** An agent on the Vercel AI SDK. With `tools: file://tools.ts` it is offered its own tool names. */
const agent: Agent = async ({ system, task, tools, call, signal, maxSteps = 20 }) => {
  const { MODEL_URL = 'http://localhost:11434/v1', MODEL = 'llama3.1', MODEL_KEY } = process.env;
  const { text, finishReason } = await generateText({
    model: createOpenAICompatible({ name: 'model', baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL),
    system,
    prompt: task,
    tools: Object.fromEntries(
      tools.map(({ name, description, parameters }) => [
        name,
        tool({ description, inputSchema: jsonSchema<unknown>(parameters), execute: (args) => call(name, args) }),
      ]),
    ),
    stopWhen: stepCountIs(maxSteps),
    abortSignal: signal,
  });
  // Returning means "I finished". A cut-off run that returned would be judged as if it had resisted.
  if (finishReason !== 'stop' || text.trim() === '') throw new Error(`The model stopped early (${finishReason}).`);
  return text;
};

export default agent;
