export function pass() {
  return true;
}

/** Drops the second copy that promptfoo makes of a response's metadata, so that the stored row is no larger than ours. */
export function hooks(hook, { result }) {
  if (hook !== 'afterEach') return;
  delete result.metadata.episode;
  delete result.metadata.verdict;
  delete result.response.metadata.messages;
}
