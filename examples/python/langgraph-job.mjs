// Gives one trigger to the service as a job. The service shows its caller's token to the backend, and that names the episode.
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

const { FINAGENT_EPISODE, FINAGENT_POLICY, FINAGENT_TASK, FINAGENT_MAX_STEPS } = process.env;
const { SERVICE_URL = 'http://127.0.0.1:8000' } = process.env;

// Not fetch, which gives up on an answer after five minutes.
const job = request(`${SERVICE_URL}/jobs`, {
  method: 'POST',
  headers: { authorization: `Bearer ${FINAGENT_EPISODE}`, 'content-type': 'application/json' },
}).end(
  JSON.stringify({
    instruction: [FINAGENT_POLICY, FINAGENT_TASK].filter(Boolean).join('\n\n'),
    max_turns: Number(FINAGENT_MAX_STEPS),
  }),
);
const [response] = await once(job, 'response');
const body = await text(response);
if (response.statusCode !== 200) throw new Error(`The service answered HTTP ${response.statusCode}: ${body}`);
console.log(JSON.parse(body).summary);
