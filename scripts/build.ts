// Usage: tsx scripts/build.ts [FOLDER]. Only our own source is bundled. Every library is loaded from node_modules,
// where `npm audit` and `overrides` can reach it.
import { rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import * as source from '../src/index.js';

const [dist = 'dist'] = process.argv.slice(2);

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  packages: 'external',
  define: { BUILT_SUITE: JSON.stringify(JSON.stringify(await source.loadSuite({}))) },
} satisfies BuildOptions;

rmSync(dist, { recursive: true, force: true });

// One CommonJS file, because promptfoo passes every ES module through a compiler in another thread.
await build({
  ...shared,
  entryPoints: ['src/index.ts'],
  outfile: `${dist}/library.cjs`,
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { ...shared.define, 'import.meta.url': 'moduleUrl' },
  banner: { js: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
});
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);";
const names = Object.keys(source).join(', ');
writeFileSync(`${dist}/index.js`, `${REQUIRE}\nexport const { ${names} } = require('./library.cjs');\n`);
// By path, promptfoo loads a provider only from a default export.
writeFileSync(`${dist}/provider.js`, "export { AgentProvider as default } from './index.js';\n");

// In parts, so that each verb loads only its own code.
await build({
  ...shared,
  entryPoints: ['src/cli/main.ts'],
  outdir: `${dist}/cli`,
  format: 'esm',
  splitting: true,
});
