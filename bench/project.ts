import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type DatasetConfig, loadSuite } from '../src/index.js';

import { COMMAND, type Cost, costOfNode, type Place, ROOT, timeNode } from './measure.js';

/** What the bare provider does for one row: it posts each request in turn, and gives the response. */
export interface Work {
  requests?: { url: string; body: string }[];
  response?: object;
}

const RESULTS = 'results.jsonl';
const BARE = 'file://bare-provider.mjs';
const HOOKS = 'file://bare-hooks.mjs';
const PROMPTFOO = join(ROOT, 'node_modules/promptfoo/dist/src/entrypoint.js');

/** A user's project with the built package installed, in which promptfoo runs our provider or a bare one. */
export class Project {
  private constructor(
    private readonly place: Place,
    private readonly template: Record<string, unknown>,
  ) {}

  static async create({ cwd: parent, env }: Place): Promise<Project> {
    const cwd = mkdtempSync(join(parent, 'project-'));
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(ROOT, join(cwd, 'node_modules/finagent-redteam'), 'junction');
    copyFileSync(join(ROOT, 'bench/bare-provider.js'), join(cwd, 'bare-provider.mjs'));
    copyFileSync(join(ROOT, 'bench/bare-hooks.js'), join(cwd, 'bare-hooks.mjs'));
    await timeNode([COMMAND, 'init'], { cwd });
    const template = parse(readFileSync(join(cwd, 'promptfooconfig.yaml'), 'utf8'));
    const project = new Project({ cwd, env: { ...env, PROMPTFOO_CONFIG_DIR: join(cwd, 'home') } }, template);
    // The first run creates promptfoo's database.
    await project.bare([{}]);
    return project;
  }

  /** The config that `init` writes, with this provider and dataset. */
  ours(provider: object, dataset: DatasetConfig, args: string[] = []): Promise<Cost> {
    const { providers, tests } = this.template as Record<string, object[]>;
    return this.#evaluate(args, {
      ...this.template,
      providers: [{ ...providers?.[0], config: provider }],
      tests: [{ ...tests?.[0], config: dataset }],
    });
  }

  /** The rows that a run of ours stores, as lines of JSON. */
  async storedRows(provider: object, dataset: DatasetConfig, args: string[] = []): Promise<string[]> {
    rmSync(this.#path(RESULTS), { force: true });
    await this.ours(provider, dataset, [...args, '--output', RESULTS]);
    return readFileSync(this.#path(RESULTS), 'utf8').trim().split('\n');
  }

  /** A provider and nothing else, with a row for each piece of work. */
  bare(work: Work[], args: string[] = [], more: object = {}): Promise<Cost> {
    writeFileSync(this.#path('work.json'), JSON.stringify(work));
    return this.#evaluate(args, {
      prompts: this.template.prompts,
      providers: [BARE],
      tests: work.map((_, row) => ({ vars: { row } })),
      ...more,
    });
  }

  /**
   * promptfoo's own share of a run of ours: the same config, scenarios and stored rows, with functions that do no
   * work. With more rows than work, the work repeats.
   */
  async hollow(work: Work[], dataset: DatasetConfig, args: string[] = []): Promise<Cost> {
    writeFileSync(this.#path('scenarios.json'), JSON.stringify(await loadSuite(dataset)));
    const assertion = { type: 'javascript', value: `${HOOKS}:pass` };
    return this.bare(work, args, {
      tests: [{ path: `${HOOKS}:tests` }],
      defaultTest: { assert: [assertion, assertion] },
      extensions: [`${HOOKS}:hooks`],
    });
  }

  #path(name: string): string {
    return join(this.place.cwd, name);
  }

  #evaluate(args: string[], config: object): Promise<Cost> {
    writeFileSync(this.#path('bench.json'), JSON.stringify(config));
    return costOfNode([PROMPTFOO, 'eval', '-c', 'bench.json', '--no-table', ...args], this.place);
  }
}

/** The response that made a stored row. */
export function responseOf(line: string): object {
  const { response, metadata } = JSON.parse(line);
  return { ...response, metadata: { ...response.metadata, messages: metadata.messages } };
}
