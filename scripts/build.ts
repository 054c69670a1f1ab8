// Bundles the source into dist. promptfoo sends every import through a loader thread, at a few milliseconds a file,
// so small libraries are built in. Those in `dependencies` stay outside.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { BUILT_SUITE, loadBuiltin } from '../src/suites/builtin.js';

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

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['src/index.ts', 'src/cli/main.ts', 'src/promptfoo/provider.ts'],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // zod is a dependency for the sake of the exported types alone.
  external: Object.keys(manifestOf('.').dependencies ?? {}).filter((name) => name !== 'zod'),
  // For the CommonJS libraries in the bundle.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);",
  },
  legalComments: 'none',
  metafile: true,
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices(Object.keys(metafile.inputs)));
writeFileSync(BUILT_SUITE, JSON.stringify(await loadBuiltin()));
