import { loadRuleFiles } from '../gate/files.js';
import { applyGate } from '../gate/gate.js';
import { checkLabels, parseGate } from '../gate/rule.js';
import { InputError } from '../input/problems.js';
import { type Gating, NO_GATE } from '../report/decision.js';
import { distinct } from '../results/column.js';
import { someOf } from '../results/figures.js';
import type { Results } from '../results/files.js';
import { absentShards } from '../results/gaps.js';

/** Applies the gate that the run stored. What would stop the `gate` verb only leaves a report without a decision. */
export async function storedGating(results: Results): Promise<Gating> {
  const { sources, columns } = results;
  const [gate = 'false', other] = distinct(sources.flatMap((source) => JSON.stringify(source.gate) ?? []));
  if (other) return { undecided: 'These runs had different gates. Report on each alone for its decision.' };
  if (gate === 'false') return NO_GATE;
  const absent = distinct(columns.flatMap(absentShards));
  if (absent.length > 0) {
    return { undecided: `This is only part of a run, and the gate needs every shard. Missing: ${someOf(absent)}.` };
  }
  try {
    const rules = parseGate(JSON.parse(gate));
    const labels = columns.map(({ label }) => label);
    checkLabels(rules, labels);
    return { decision: applyGate(rules, results, await loadRuleFiles(rules, labels)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { undecided: `The run's gate, or a file that it names, cannot be used here: ${error.message}` };
  }
}
