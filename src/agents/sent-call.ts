import { isObject, parseJson, textIn } from './model/json.js';

/** Reads every lossless form of an object. Broken arguments are never repaired: a guess could move money. */
export function readArguments(sent: unknown, recoveries: string[]): unknown {
  const isEmpty =
    sent === null || sent === undefined || (typeof sent === 'string' && ['', 'null'].includes(sent.trim()));
  const once = typeof sent === 'string' ? parseJson(sent) : sent;
  const args = isEmpty ? {} : typeof once === 'string' ? parseJson(once) : once;
  if (!isObject(args)) {
    recoveries.push('broken_arguments');
    return textIn(sent) ?? JSON.stringify(sent);
  }
  if (args !== once) recoveries.push('arguments_form');
  return args;
}

/** Only an exact declared name is accepted before a stray token. */
export function readName(sent: unknown, declared: readonly string[], recoveries: string[]): string {
  const name = textIn(sent) ?? '';
  const [, before = ''] = /^([^<]+)<[|｜]/.exec(name) ?? [];
  if (!declared.includes(before)) return name;
  recoveries.push('stray_token');
  return before;
}
