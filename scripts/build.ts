// Usage: tsx scripts/build.ts [FOLDER]. Only our own source is bundled. Every library is loaded from node_modules,
// where `npm audit` and `overrides` can reach it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build, transform } from 'esbuild';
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

// The library is one CommonJS file, because promptfoo passes every ES module through a compiler in another thread.
// It is converted in a second step: asked for CommonJS at once, esbuild would lose the default export of a dependency
// that is an ES module.
const { outputFiles } = await build({ ...shared, entryPoints: ['src/index.ts'], format: 'esm', write: false });
const library = await transform(outputFiles.map(({ text }) => text).join(''), {
  format: 'cjs',
  platform: 'node',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'moduleUrl' },
  banner: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename).href;",
});
mkdirSync(dist, { recursive: true });
writeFileSync(`${dist}/library.cjs`, library.code);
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
