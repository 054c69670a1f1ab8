// Bundles the source into dist. promptfoo sends every import through a loader thread, at a few milliseconds a file,
// so small libraries are built in. Those in `dependencies` stay outside.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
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

/** zod's messages in other languages are half of its size. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/** Gives the files that went in. */
async function bundle(...entryPoints: string[]): Promise<string[]> {
  const { metafile } = await build({
    entryPoints,
    outbase: 'src',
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
    plugins: [englishOnly],
    legalComments: 'none',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

rmSync('dist', { recursive: true, force: true });
// Apart, because each part that the command's verbs share would be one more file for promptfoo to load.
const inputs = [...(await bundle('src/index.ts', 'src/promptfoo/provider.ts')), ...(await bundle('src/cli/main.ts'))];
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices(inputs));
writeFileSync(BUILT_SUITE, JSON.stringify(await loadBuiltin()));
