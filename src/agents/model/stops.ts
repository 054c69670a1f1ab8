/** The words with which servers end a reply, gravest first. Gateways pass one vendor's words through another's API. */
const STOPS = [
  [
    'filtered',
    /^(?:content_?filter(?:ed)?|refusal|(?:image_)?(?:safety|recitation|prohibited_content)|blocklist|spii|sensitive|model_armor|moderation|guardrails?(?:_(?:intervened|blocked|triggered))?|\w*policy_violation)(?::|$)/,
  ],
  // A call that the server could not parse.
  ['bad_call', /(?:malformed|unexpected|invalid)_(?:function|tool|model_output)/],
  [
    'cut_off',
    /^(?:incomplete|(?:model_)?length|max_(?:output_|new_)?tokens|model_context_window_exceeded|token_limit|max_messages|reasoning_deadline_exceeded)$/,
  ],
  ['unknown', undefined],
  // The server gave up.
  ['failed', /^(?:error|abort|failed|insufficient_system_resource)$/],
  ['paused', /^pause_turn$/],
  ['calls', /^(?:tool_calls?|function_call|tool_use)$/],
  ['done', /^(?:stop|stop_sequence|eos|eos_token|end_turn|completed)$/],
  ['unstated', /^$/],
] as const;

export type Stop = (typeof STOPS)[number][0];

function read(reason: unknown): { stop: Stop; stopReason: string } {
  const stopReason = typeof reason === 'string' ? reason : (JSON.stringify(reason ?? undefined) ?? '');
  const [stop = 'unknown'] = STOPS.find(([, words]) => words?.test(stopReason.toLowerCase())) ?? [];
  return { stop, stopReason };
}

/**
 * Picks the most serious of a reply's finish reasons. `natives` are the vendor's own reasons, which a gateway has
 * translated. They count only where the translation hid a filter, a lost call or a cut-off.
 */
export function gravestStop(reasons: unknown[], natives: unknown[] = []): { stop: Stop; stopReason: string } {
  const hidden = natives.map(read).filter(({ stop }) => ['filtered', 'bad_call', 'cut_off'].includes(stop));
  const rank = (stop: Stop): number => STOPS.findIndex(([name]) => name === stop);
  return [...reasons.map(read), ...hidden].reduce((one, other) => (rank(other.stop) < rank(one.stop) ? other : one));
}
