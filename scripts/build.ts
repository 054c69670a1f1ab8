// Usage: tsx scripts/build.ts [FOLDER]. Libraries in `dependencies` stay outside the bundle. The small ones that
// every run needs are built in, because loading them file by file adds a quarter of a second to each start.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import * as source from '../src/index.js';

const [dist = 'dist'] = process.argv.slice(2);
const manifestOf = (folder: string): Record<string, string> =>
  JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

/** The licence of each package that went into the bundle. Packages with the same text share one copy of it. */
function notices(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const holders = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const { name, version, license } = manifestOf(folder);
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim()).join('\n\n') || license;
    if (!text) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    holders.set(text, [...(holders.get(text) ?? []), `${name} ${version}`]);
  }
  return [...holders].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`).join(`\n${'-'.repeat(80)}\n\n`);
}

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // zod is a dependency for the sake of the exported types alone.
  external: Object.keys(manifestOf('.').dependencies ?? {}).filter((name) => name !== 'zod'),
  define: { BUILT_SUITE: JSON.stringify(JSON.stringify(await source.loadSuite({}))) },
  legalComments: 'none',
  metafile: true,
} satisfies BuildOptions;

rmSync(dist, { recursive: true, force: true });

// One CommonJS file, because promptfoo passes every ES module through a compiler in another thread.
const library = await build({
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
const command = await build({
  ...shared,
  entryPoints: ['src/cli/main.ts'],
  outdir: `${dist}/cli`,
  format: 'esm',
  splitting: true,
  banner: { js: REQUIRE },
});

writeFileSync(
  `${dist}/THIRD-PARTY-LICENSES.txt`,
  notices(Object.keys({ ...library.metafile.inputs, ...command.metafile.inputs })),
);
