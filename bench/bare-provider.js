// The least that a promptfoo provider can do. It is JavaScript, so that promptfoo loads no TypeScript compiler for it.
import { readFileSync } from 'node:fs';

const work = JSON.parse(readFileSync('work.json', 'utf8'));

export default class BareProvider {
  id() {
    return 'bare';
  }

  async callApi(_prompt, { vars }) {
    const { requests = [], response } = work[vars.row % work.length];
    for (const { url, body } of requests) {
      const reply = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
      await reply.json();
    }
    return { output: 'Done.', ...response };
  }
}
