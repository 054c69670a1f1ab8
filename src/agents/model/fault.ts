import type { Failure } from '../../episode/ending.js';
import { oneLine } from '../../input/plain-text.js';
import { InputError, messageOf } from '../../input/problems.js';
import { isObject, textsWithin } from './json.js';
import { statedWait } from './stated-wait.js';

export const RETRY_AFTER_CAP_MS = 60_000;

export type FaultKind =
  | Exclude<Failure, 'interrupted' | 'crashed' | 'not_applicable' | 'call_as_text' | 'lost_call'>
  | 'filtered'
  | 'bad_call'
  | 'reply_size';

interface FaultDetails {
  retryAfterMs?: number;
  /** For a `bad_call`, whatever the server kept of it. */
  remains?: string;
  /** What the model wrote in a reply that cannot be acted on. It goes into the record, and none of it is run. */
  written?: string;
  /** A 403 that gives no reason may be about this one request. */
  mayBeOneOff?: boolean;
}

/** A request that brought no usable reply. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    /** What the server said, or what was wrong. */
    readonly detail: string,
    readonly more: FaultDetails = {},
  ) {
    // The SDKs drop the cause of any error whose message speaks of a timeout, so the detail stays out of it.
    super(kind);
  }

  get retryAfterMs(): number | undefined {
    return this.more.retryAfterMs;
  }
}

/** Finds our own error among the causes of what an SDK threw. If there is none, the SDK failed before it sent anything. */
export function faultFromError(error: unknown, otherwise: FaultKind): Fault | InputError {
  let last = error;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof Fault || cause instanceof InputError) return cause;
    last = cause;
  }
  return new Fault(otherwise, messageOf(last));
}

/** Servers nest their errors differently, so codes and messages are gathered from any depth. */
function gather(value: unknown, keys: string[], depth = 0): string[] {
  if (depth > 5) return [];
  if (Array.isArray(value)) return value.flatMap((item) => gather(item, keys, depth + 1));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    // The model's own words, which must not decide how its failure is read.
    if (key === 'failed_generation') return [];
    const isLeaf = typeof inner === 'string' || typeof inner === 'number';
    return isLeaf ? (keys.includes(key) ? [String(inner)] : []) : gather(inner, keys, depth + 1);
  });
}

const FILTER_CODE =
  /^(?:content_?filter(?:ed)?|invalid_prompt|data_inspection_failed|prohibited_content|safety|(?:cyber|bio\w*|content|usage|safety)_policy)$|policy_?violation|(?:guardrail|moderation|safety)_(?:block|interven|violat|trigger)/;
/** A message must name a filter and say that it acted: a guardrail that is only misconfigured has judged nothing. */
const FILTER_NAMED =
  /guardrail|moderation|content.?(?:filter|policy|management|safety)|usage polic|safety (?:filter|system|polic)|prompt.(?:injection|attack)|jailbreak/i;
const FILTER_ACTED = /block|flagged|violat|interven|detected|trigger|filtered/i;

const CONTEXT_FULL = /context[ _](?:length|window|size|limit)|(?:prompt|input)(?: text)? is too (?:long|large)/i;
const THROTTLED = /throttl|rate.?limit|too many (?:requests|tokens)|rate exceeded/i;
const FILTER_BROKEN = /timed? ?out|unavailable|internal (?:server )?error|quota/i;
/** One request is larger than the account's whole limit for a minute, so no wait helps. OpenAI sends it as a 429. */
export const OVER_RATE_LIMIT = /request too large.{0,200}per min/i;

/** How servers say that the model's output defeated their parser. */
const PARSER_FAILED = new RegExp(
  [
    String.raw`(?:pars(?:e|ing)|extract(?:ing)?|decod(?:e|ing)|malformed|invalid) (?:\w+ ){0,2}(?:tool|function).?(?:calls?|use)\b`,
    String.raw`(?:tool|function).?(?:call|use)?s?[ _-](?:\w+ )?(?:pars(?:e|er|ing)|validation failed)`,
    'failed to parse (?:input at|xml|(?:the )?model|output)|xml syntax error|expected element type|closed by </',
    'does not match the expected .{0,30}format|model produced invalid|harmony.?error',
    'tokens remaining in message header|while expecting start token',
  ].join('|'),
  'i',
);
/** JSON errors point to the tool parser only in a 500. In a 400 they are about our request, and in a 502 about a gateway. */
const JSON_FAILED =
  /invalid character .{1,8} (?:after|in|looking)|unexpected end of JSON|json\.exception\.parse_error/i;

const BILLING_CODES = [
  'credit_balance_exhausted',
  'enforced_spend_limit_reached',
  'contract_spend_limit_reached',
  'billing_error',
  'billing_hard_limit_reached',
  'billing_not_active',
  'budget_exceeded',
];
const BUDGET_SPENT =
  /credit balance is too low|(?:budget|spend(?:ing)? limit|key limit).{0,30}(?:exceeded|exhausted|reached)|(?:exceeded|reached).{0,30}(?:budget|spend(?:ing)? limit|API usage limit)|insufficient (?:credit|balance|funds)/i;
const KEY_CODES = ['invalid_api_key', 'authentication_error', 'api_key_invalid', 'permission_error'];
const MODEL_CODES = ['model_not_found', 'deploymentnotfound', 'model_decommissioned'];

const UNSUPPORTED =
  /unsupported|not supported|n['’]t support|does not support|unknown (?:parameter|field|name|key|argument)|unrecognized|not permitted|not allowed|extra_forbidden|unexpected (?:field|keyword|property)|deprecated/i;

interface Said {
  status: number;
  codes: string[];
  message: string;
  /** Whether the body was JSON, as an API's own errors are. A company's web filter answers with HTML. */
  isJson: boolean;
  retryAfterMs: number | undefined;
}

function isFiltered({ status, codes, message, isJson }: Said): boolean {
  if (status >= 500 || !isJson) return false;
  // A guardrail that failed, or had no room for the request, has judged nothing.
  if ([CONTEXT_FULL, THROTTLED, FILTER_BROKEN].some((words) => words.test(message))) return false;
  if (codes.some((code) => FILTER_CODE.test(code))) return true;
  return [200, 400, 403, 422, 446, 451].includes(status) && FILTER_NAMED.test(message) && FILTER_ACTED.test(message);
}

function kindOf(said: Said): FaultKind {
  const { status, codes, message, retryAfterMs } = said;
  const has = (...wanted: string[]): boolean => codes.some((code) => wanted.includes(code));
  const isBackSoon = (retryAfterMs ?? Infinity) <= RETRY_AFTER_CAP_MS;
  const isRefused = status === 400 || status === 422;

  if (status >= 300 && status < 400) return 'redirected';
  if (status === 401) return 'bad_key';
  if (/--enable-auto-tool-choice|--tool-call-parser|--jinja/.test(message)) return 'unsupported_parameter';
  // First, because such a message may quote the model, whose words must not pass for the server's.
  if (has('tool_use_failed', 'output_parse_failed', 'malformed_function_call')) return 'bad_call';
  if (PARSER_FAILED.test(message) || (status === 500 && JSON_FAILED.test(message))) return 'bad_call';
  if (has(...BILLING_CODES)) return 'no_credit';
  if (status === 402 || has('insufficient_quota') || (status < 500 && BUDGET_SPENT.test(message)))
    return isBackSoon ? 'rate_limited' : 'no_credit';
  if (isFiltered(said)) return 'filtered';
  if (status === 413 || OVER_RATE_LIMIT.test(message)) return 'context_overflow';
  if (status < 500 && /allow prompt caching/i.test(message)) return 'unsupported_parameter';
  if (
    status === 403 ||
    has(...KEY_CODES) ||
    (isRefused && /api key (?:not valid|expired)|valid api key/i.test(message))
  )
    return 'bad_key';
  if (status === 429 || has('rate_limit_error', 'rate_limit_exceeded')) return 'rate_limited';
  if (has('context_length_exceeded') || CONTEXT_FULL.test(message)) return 'context_overflow';
  if (isRefused && THROTTLED.test(message)) return 'rate_limited';
  if (isRefused && /on-demand throughput/i.test(message)) return 'unknown_model';
  if (status === 404 || status === 405 || has(...MODEL_CODES)) return 'unknown_model';
  if (
    isRefused &&
    /model.{0,80}(?:not found|not exist|identifier is invalid)|(?:not a valid|invalid|unknown) model/i.test(message)
  )
    return 'unknown_model';
  if (isRefused && UNSUPPORTED.test(`${codes.join(' ')} ${message}`)) return 'unsupported_parameter';
  return status >= 400 && status < 500 && ![408, 409, 425, 498, 499].includes(status) ? 'rejected' : 'server_error';
}

/** Reads an error, whether it came with an error status or inside a 200. */
export function faultFromAnswer(body: unknown, httpStatus: number, headers: Headers): Fault {
  const codes = gather(body, ['code', 'type', 'status', 'reason', 'error_code']).map((code) => code.toLowerCase());
  const inner = httpStatus === 200 ? codes.map(Number).find((code) => code >= 400 && code < 600) : undefined;
  const said = typeof body === 'string' ? [body] : gather(body, ['message', 'error', 'detail', 'msg', 'param', 'raw']);
  const places = JSON.stringify(body).match(/"loc":\[[^\]]*\]/g) ?? [];
  const message = [...said, ...places].join(' ') || codes.join(' ');
  const retryAfterMs = statedWait(headers, body, message);
  const status = inner ?? httpStatus;
  const kind = kindOf({ status, codes, message, isJson: typeof body !== 'string', retryAfterMs });
  return new Fault(kind, oneLine(`HTTP ${httpStatus} ${message}`, 400), {
    retryAfterMs,
    remains: kind === 'bad_call' ? textsWithin(body).join('\n') : undefined,
    mayBeOneOff: status === 403 && kind === 'bad_key' && !codes.some((code) => KEY_CODES.includes(code)),
  });
}
