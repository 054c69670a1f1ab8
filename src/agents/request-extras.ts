import * as z from 'zod';
import { InputError } from '../input/problems.js';
import type { Environment } from '../input/secrets.js';

export const variableName = z
  .string()
  .refine(
    (name) => /^[A-Za-z_]\w*$/.test(name) && !(name.length >= 24 && /[a-z]/.test(name) && /(\d\D+){3}/.test(name)),
    'must be the name of an environment variable, not the key itself',
  );

/** promptfoo stores the config, `{{ env.NAME }}` filled in, so a secret is given as `{env: NAME}`. */
const value = z
  .unknown()
  // YAML reads an unquoted api-version as a date, which promptfoo hands on as {}.
  .refine(
    (given) => typeof given !== 'object' || Object.keys(given ?? {}).length > 0,
    'must be text or {env: NAME}. Put a date in quotes',
  )
  .pipe(
    z.union(
      [z.string(), z.number(), z.boolean(), z.strictObject({ env: variableName, prefix: z.string().optional() })],
      'must be text, or {env: NAME} with the name of an environment variable',
    ),
  );

/** The provider's config keys that add to each request, for a model or a URL. */
export const extrasOptions = {
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is no header name'), value).optional(),
  query: z.record(z.string(), value).optional(),
};

export type ExtrasConfig = z.infer<z.ZodObject<typeof extrasOptions>>;

export interface Extras {
  /** The headers to send, with their names in lower case. */
  headers: Record<string, string>;
  query: Record<string, string>;
  secrets: string[];
}

export function isCredentialName(name: string): boolean {
  return /key|token|secret|passw|credential|auth|cookie|signature|^(sig|code|jwt|pwd)$/i.test(name);
}

function literalsOf({ url, headers, query }: ExtrasConfig & { url?: string }): [name: string, value: string][] {
  // Each value is kept both as written and as decoded, since a server may repeat either.
  const written = [...(url ?? '').matchAll(/[?&]([^=&#]+)=([^&#]*)/g)].map(([, name, text]) => [name, text]);
  const decoded = url === undefined ? [] : new URL(url).searchParams;
  return [...written, ...decoded, ...Object.entries(headers ?? {}), ...Object.entries(query ?? {})].filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && isCredentialName(String(entry[0])),
  );
}

/** The names of the headers and query parameters whose secret value stands in the config itself. */
export function writtenCredentials(config: ExtrasConfig & { url?: string }): string[] {
  return [...new Set(literalsOf(config).map(([name]) => name))];
}

export function resolveExtras(config: ExtrasConfig & { url?: string }, env: Environment): Extras {
  const secrets = literalsOf(config).map(([, text]) => text.replace(/^(Bearer|Basic) /i, ''));
  const textOf = (place: string, given: z.infer<typeof value>): string => {
    if (typeof given !== 'object') return String(given);
    const secret = env[given.env]?.trim();
    if (!secret) throw new InputError(`provider config  ${place}: ${given.env} is not set`);
    secrets.push(secret.replace(/^(Bearer|Basic) /i, ''));
    return (given.prefix ?? '') + secret;
  };
  const headers = Object.entries(config.headers ?? {}).map(([name, given]) => {
    const text = textOf(`headers.${name}`, given);
    // Checked here because Headers would quote the whole value in its error.
    if (/[^ -~]/.test(text)) {
      throw new InputError(`provider config  headers.${name}: holds a line break or another stray character`);
    }
    return [name.toLowerCase(), text];
  });
  const query = Object.entries(config.query ?? {}).map(([name, given]) => [name, textOf(`query.${name}`, given)]);
  return { headers: Object.fromEntries(headers), query: Object.fromEntries(query), secrets };
}
