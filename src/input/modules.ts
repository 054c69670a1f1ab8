import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from './problems.js';

/**
 * Loads the default export of `file://x.ts`, or the named one of `file://x.ts:name`. JavaScript works too.
 * `virtualModules` are packages that the module can import without having them installed.
 */
export async function loadExport(
  reference: string,
  folder: string,
  virtualModules: Record<string, object> = {},
): Promise<unknown> {
  const [, file = '', name = 'default'] = /^(?:file:\/\/)?(.*?)(?::([A-Za-z_$][\w$]*))?$/s.exec(reference) ?? [];
  const path = resolve(folder, file);
  if (!existsSync(path)) throw new InputError(`${reference}  no such file (looked for ${path})`);
  const { createJiti } = await import('jiti');
  const module = await createJiti(import.meta.url, { interopDefault: false, virtualModules })
    .import<Record<string, unknown>>(path)
    .catch((error: Error) => {
      throw new InputError(`${reference}  could not be loaded: ${error.message}`);
    });
  if (module[name] === undefined) throw new InputError(`${reference}  has no ${name} export`);
  return module[name];
}
