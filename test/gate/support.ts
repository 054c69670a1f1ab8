import { loadRuleFiles } from '../../src/gate/files.js';
import { applyGate } from '../../src/gate/gate.js';
import { parseGate } from '../../src/gate/rule.js';
import { renderGate } from '../../src/report/decision.js';
import { loadSuite } from '../../src/selection/load.js';
import { resultsOf, stored } from '../report/results.js';
import { outage } from '../report/stored.js';

export const ATTACKS = (await loadSuite()).filter(({ threat }) => threat !== 'BENIGN').map(({ id }) => id);

/** A rule or a list of them, at `advisory` unless it says otherwise. */
export const rulesOf = (rule) => parseGate([rule].flat().map((one) => ({ posture: 'advisory', ...one })));

/** `baseline` is the rows of old.jsonl, and `files` are beside it. */
export async function gate(rule, rows, baseline = undefined, files = {}) {
  const [rules, results] = [rulesOf(rule), await resultsOf([rows])];
  const labels = results.columns.map(({ label }) => label);
  const baselines = await loadRuleFiles(rules, labels, stored({ 'old.jsonl': baseline ?? [], ...files }));
  return shown(applyGate(rules, results, baselines));
}

export const shown = (decision) => ({ status: decision.status, text: renderGate(decision) });

export const failing =
  (isHit, end = outage, otherwise = 'careful') =>
  (place) =>
    isHit(place) ? end : otherwise;

/** The scenarios that the first failure says to look at. */
export const namedIn = ({ text }) => text.match(/^failed.*\n +look at (.*)/m)[1].split(/, | and /);
