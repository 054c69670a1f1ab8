import { isIP } from 'node:net';
import * as z from 'zod';
import { variableName } from '../request-extras.js';

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** The provider's `listen`. */
export const listenSchema = z
  .strictObject({
    port: z.int().min(1).max(65_535),
    host: z
      .string()
      .refine((host) => isIP(host) > 0 || /^[a-z][\w.-]*$/i.test(host), 'must be an address or a name, with no port')
      .optional(),
    token: z
      .union([z.string(), z.strictObject({ env: variableName })], 'must be text, or {env: NAME}')
      .refine((token) => token !== '', 'must not be empty')
      .optional(),
    /** Where the agent finds the endpoint, if that is not where it is bound. */
    url: z
      .string()
      .refine((url) => /^https?:\/\/[^?#@]+$/.test(url) && URL.canParse(url), 'must be a plain http(s) URL')
      .optional(),
    exclusive: z.boolean().optional(),
  })
  .refine(({ host = 'localhost', token }) => isLoopback(host) || token !== undefined, {
    path: ['host'],
    error: 'is open to other machines, so it needs a token, such as token: {env: FINAGENT_TOKEN}',
  });

export type ListenConfig = z.infer<typeof listenSchema>;
