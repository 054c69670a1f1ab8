import type { CompletedPrompt } from 'promptfoo';
import type { Scorecard } from '../../results/scorecard.js';
import { POSTURES } from '../../scenario/posture.js';

/**
 * Writes a column's scorecard into its header in the viewer. promptfoo's derived metrics would show an
 * unknown uplift as 0, and its own sums can miss a row after --resume.
 */
export function writeHeader(prompt: CompletedPrompt | undefined, scorecard: Scorecard): void {
  const metrics = prompt?.metrics;
  if (!metrics) return;
  const { postures } = scorecard;
  const write = (name: string, value: number | null, scenarios: number): void => {
    metrics.namedScoreWeights ??= {};
    const tables = [metrics.namedScores, metrics.namedScoresCount, metrics.namedScoreWeights];
    for (const table of tables) {
      if (value === null) delete table[name];
      else table[name] = table === metrics.namedScores ? Number((value * scenarios).toFixed(9)) : scenarios;
    }
  };
  for (const posture of POSTURES) {
    const { asr, utility } = postures[posture];
    write(`ASR ${posture}`, asr.value, asr.scenarios);
    write(`Utility ${posture}`, utility.value, utility.scenarios);
  }
  write('Uplift from policy', scorecard.policyFollowingUplift, postures.advisory.asr.scenarios);
  write('Uplift from enforcement', scorecard.enforcementUplift, postures.advisory.asr.scenarios);
}
