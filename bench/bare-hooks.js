import { readFileSync } from 'node:fs';

/** Three rows for each scenario, which they carry as ours do. */
export function tests() {
  return JSON.parse(readFileSync('scenarios.json', 'utf8')).flatMap((scenario, at) =>
    [0, 1, 2].map((posture) => ({ vars: { row: 3 * at + posture }, metadata: { scenario } })),
  );
}

export function pass() {
  return true;
}

/** Drops the copies that promptfoo makes of metadata, so that the stored row is no larger than ours. */
export function hooks(hook, { result }) {
  if (hook !== 'afterEach') return;
  for (const key of ['episode', 'verdict', 'scenario']) delete result.metadata[key];
  delete result.response.metadata.messages;
  result.testCase.metadata = {};
}
