import { isObject, parseJson, textIn } from '../model/json.js';

/** What a service posted to the done URL. Only `finished` lets the episode have a verdict. */
export type DoneReport =
  | { kind: 'finished'; output: string }
  /** The documented `{error}`. */
  | { kind: 'failed'; cause: string }
  /** Anything else, which may well be a failure in the service's own words. */
  | { kind: 'malformed'; cause: string };

const FAILURE_KEY =
  /(^|_|^(is|has))(err(ors?)?|exceptions?|fail(ed|ures?)?|traceback|stack_?trace|timed_?out|cancell?ed|aborted|(exit|return)_?code)(_|$|message|code)/i;
const SUCCESS_KEY = /^(ok|success|succeeded|done|completed?|finished)$/i;
const STATUS_KEY = /^(status|state|outcome)$|^(http_?)?status_?code$/i;
const GOOD_STATUS = /^(ok|success(ful)?|succeeded|done|completed?|finished|true|0|2\d\d)$/i;

/** Whether a field beside `output` says that the work failed. A field that is null, false, 0 or empty says nothing. */
function signalsFailure([key, value]: [string, unknown]): boolean {
  if (value === null) return false;
  if (SUCCESS_KEY.test(key)) return /^(false|0|no)$/i.test(String(value));
  if (STATUS_KEY.test(key)) return !GOOD_STATUS.test(String(value));
  return FAILURE_KEY.test(key) && (typeof value === 'object' ? Object.keys(value).length > 0 : Boolean(value));
}

/** `text` is the request's body, or undefined where that could not be read whole. */
export function readDoneReport(text: string | undefined): DoneReport {
  if (text === undefined) return { kind: 'malformed', cause: 'it was too large, or was cut off' };
  if (text.trim() === '') return { kind: 'finished', output: '' };
  const body = parseJson(text.trim());
  if (!isObject(body)) return { kind: 'malformed', cause: `it is not a JSON object: ${text}` };
  const { output, error } = body;
  if (error || error === '') return { kind: 'failed', cause: textIn(error) ?? JSON.stringify(error) };
  const [key] = Object.entries(body).find(signalsFailure) ?? [];
  if (key !== undefined) return { kind: 'malformed', cause: `its ${JSON.stringify(key)} suggests a failure: ${text}` };
  if (output === undefined) return { kind: 'malformed', cause: `it has no "output": ${text}` };
  return { kind: 'finished', output: textIn(output) ?? text };
}
