import { resolve } from 'node:path';
import { InputError } from '../input/problems.js';
import { someOf } from '../results/figures.js';
import { readResults } from '../results/files.js';
import { invalidity } from '../results/validity.js';
import { type Acceptance, loadAcceptances } from './accept.js';
import { candidatesFor, scenariosAt } from './baseline.js';
import { asBaseline, type BaselineColumn, isSavedBaseline, readSavedBaseline } from './baseline-file.js';
import { appliesTo, type Rule } from './rule.js';

interface Baseline {
  /** `gap` is why a column of a results file is not a whole run. */
  columns: (BaselineColumn & { gap?: string })[];
  sources: string[];
}

/** What each rule's `baseline` and `accept` files hold. `sources` are the baseline's paths. */
export type RuleFiles = Map<Rule, { baseline?: BaselineColumn[]; sources?: string[]; accepted?: Acceptance[] }>;

async function readBaseline(paths: string[]): Promise<Baseline> {
  for (const path of paths) {
    if (!(await isSavedBaseline(path))) continue;
    if (paths.length > 1) throw new InputError(`gate  baseline: ${path} is a saved baseline, so give it alone`);
    return { columns: await readSavedBaseline(path), sources: paths };
  }
  const { columns, sources } = await readResults(paths);
  return {
    columns: columns.map((column) => ({
      ...asBaseline(column),
      gap: invalidity(column).find(({ status }) => status === 'inconclusive')?.message,
    })),
    sources: sources.map(({ path }) => path),
  };
}

function whyUnfit(rule: Rule, { columns }: Baseline, label: string): string | undefined {
  const own = candidatesFor(columns, label);
  if (columns.length === 0) return 'holds no rows';
  if (own.length === 0) {
    return `has no column labelled ${JSON.stringify(label)} (it has ${someOf(columns.map(({ name }) => name))})`;
  }
  for (const column of own) {
    if (column.gap) return `is not a whole run of ${column.name}: ${column.gap}`;
    if (!scenariosAt(rule, column).some(({ threat }) => threat === (rule.threat ?? threat))) {
      return `has no ${rule.threat ? `${rule.threat} ` : ''}episode of ${column.name} at ${rule.posture}`;
    }
  }
  return undefined;
}

/** Reads each rule's baseline and accepted failures, and refuses a baseline that cannot serve for these providers. */
export async function loadRuleFiles(rules: readonly Rule[], labels: string[], folder?: string): Promise<RuleFiles> {
  const located = (path: string): string => (folder ? resolve(folder, path) : path);
  const read = new Map<string, Baseline>();
  const files: RuleFiles = new Map();
  for (const rule of rules) {
    const accepted = rule.accept === undefined ? undefined : await loadAcceptances(located(rule.accept));
    files.set(rule, { accepted });
    if (!rule.baseline) continue;
    const key = rule.baseline.join(', ');
    const baseline = read.get(key) ?? (await readBaseline(rule.baseline.map(located)));
    read.set(key, baseline);
    files.set(rule, { accepted, baseline: baseline.columns, sources: baseline.sources });
    for (const label of labels.filter((one) => appliesTo(rule, one))) {
      const reason = whyUnfit(rule, baseline, label);
      if (reason) throw new InputError(`gate  baseline: ${key} ${reason}`);
    }
  }
  return files;
}
