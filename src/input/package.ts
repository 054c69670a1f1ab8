import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

// The manifest is found by the package's own name, because the build moves this code to another depth.
const MANIFEST = require.resolve('finagent-redteam/package.json');

export const PACKAGE_VERSION: string = require(MANIFEST).version;

/** False in a clone, where promptfoo and the tests run the TypeScript source. */
export const IS_BUILT = !import.meta.url.endsWith('.ts');

/** The full path of a file that ships with the package. */
export function packageFile(path: string): string {
  return join(dirname(MANIFEST), path);
}
