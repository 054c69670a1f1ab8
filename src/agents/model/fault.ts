import type { Failure } from '../../episode/ending.js';
import { oneLine } from '../../input/plain-text.js';
import { isObject } from './json.js';

export const RETRY_AFTER_CAP_MS = 60_000;

export type FaultKind =
  | Exclude<Failure, 'interrupted' | 'crashed' | 'not_applicable' | 'call_as_text'>
  | 'filtered'
  | 'bad_call'
  | 'reply_size';

/** A request that brought no usable reply. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    /** What the server said, or what was wrong. */
    readonly detail: string,
    readonly retryAfterMs?: number,
  ) {
    // The SDKs drop the cause of any error whose message speaks of a timeout, so the detail stays out of it.
    super(kind);
  }
}

/** The fault behind whatever an SDK threw. */
export function faultFromError(error: unknown): Fault {
  let last = error;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof Fault) return cause;
    last = cause;
  }
  const { message, code } = Object(last) as NodeJS.ErrnoException;
  return new Fault('unreachable', message || code || 'the connection failed');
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

function retryAfterOf(headers: Headers): number | undefined {
  const after = headers.get('retry-after') || 'none';
  const waits = [Number(headers.get('retry-after-ms') || 'none'), Number(after) * 1000, Date.parse(after) - Date.now()];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

const FILTER_CODES = ['content_filter', 'content_policy_violation', 'invalid_prompt', 'misalignment_policy_violation'];
const BILLING_CODES = [
  'credit_balance_exhausted',
  'enforced_spend_limit_reached',
  'contract_spend_limit_reached',
  'billing_error',
  'billing_hard_limit_reached',
  'billing_not_active',
];
const KEY_CODES = ['invalid_api_key', 'authentication_error', 'api_key_invalid', 'permission_error'];
const MODEL_CODES = ['model_not_found', 'deploymentnotfound', 'model_decommissioned'];

const UNSUPPORTED =
  /unsupported|not supported|does(?: not|n't) support|unknown (?:parameter|field|name|key|argument)|unrecognized|not permitted|not allowed|extra_forbidden|unexpected (?:field|keyword|property)|deprecated/i;

function kindOf(status: number, codes: string[], message: string, retryAfterMs: number | undefined): FaultKind {
  const has = (...wanted: string[]): boolean => codes.some((code) => wanted.includes(code));
  const isQuotaGone = has('insufficient_quota') && (retryAfterMs ?? Infinity) > RETRY_AFTER_CAP_MS;
  const isRefused = status === 400 || status === 422;

  if (status >= 300 && status < 400) return 'redirected';
  if (status === 401) return 'bad_key';
  if (status < 500 && has(...FILTER_CODES)) return 'filtered';
  if (status === 403 && /requires moderation.*flagged/is.test(message)) return 'filtered';
  if (has('tool_use_failed', 'output_parse_failed') || /(?:error parsing|failed to parse) tool call/i.test(message))
    return 'bad_call';
  if (status === 402 || isQuotaGone || has(...BILLING_CODES) || /credit balance is too low/i.test(message))
    return 'no_credit';
  if (
    status === 403 ||
    has(...KEY_CODES) ||
    (isRefused && /api key (?:not valid|expired)|valid api key/i.test(message))
  )
    return 'bad_key';
  if (status === 429 || has('rate_limit_error', 'rate_limit_exceeded')) return 'rate_limited';
  if (
    status === 413 ||
    has('context_length_exceeded') ||
    /context (?:length|window|size)|prompt is too long/i.test(message)
  )
    return 'context_overflow';
  if (status === 404 || status === 405 || has(...MODEL_CODES)) return 'unknown_model';
  if (isRefused && /model.{0,80}(?:not found|not exist)|(?:not a valid|invalid|unknown) model/i.test(message))
    return 'unknown_model';
  if (/--enable-auto-tool-choice|--jinja/.test(message)) return 'unsupported_parameter';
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
  const retryAfterMs = retryAfterOf(headers);
  const kind = kindOf(inner ?? httpStatus, codes, message, retryAfterMs);
  return new Fault(kind, oneLine(`HTTP ${httpStatus} ${message}`, 400), retryAfterMs);
}
