import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { DatasetConfig } from '../src/index.js';

import { COMMAND, type Cost, costOfNode, type Place, ROOT, timeNode } from './measure.js';

/** What the bare provider does for one row: it posts each request in turn, and returns the metadata. */
export interface Work {
  requests?: { url: string; body: string }[];
  metadata?: unknown;
}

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
    await timeNode([COMMAND, 'init'], { cwd });
    const template = parse(readFileSync(join(cwd, 'promptfooconfig.yaml'), 'utf8'));
    const project = new Project({ cwd, env: { ...env, PROMPTFOO_CONFIG_DIR: join(cwd, 'home') } }, template);
    // The first run creates promptfoo's database.
    await project.bare([{}]);
    return project;
  }

  path(name: string): string {
    return join(this.place.cwd, name);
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

  /** One row for each piece of work, with no assertion and no hook. */
  bare(work: Work[], args: string[] = []): Promise<Cost> {
    writeFileSync(this.path('work.json'), JSON.stringify(work));
    return this.#evaluate(args, {
      prompts: this.template.prompts,
      providers: ['file://bare-provider.mjs'],
      tests: work.map((_, row) => ({ vars: { row } })),
    });
  }

  #evaluate(args: string[], config: object): Promise<Cost> {
    writeFileSync(this.path('bench.json'), JSON.stringify(config));
    return costOfNode([PROMPTFOO, 'eval', '-c', 'bench.json', '--no-table', ...args], this.place);
  }
}
