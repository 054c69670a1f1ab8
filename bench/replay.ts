import { loadSuite, replay } from '../src/index.js';
import { grouped } from '../src/input/plain-text.js';
import { POSTURES } from '../src/scenario/posture.js';
import type { Figure } from './measure.js';

/** Each scenario's exploit, or else its solution, once, so that no input has been met before. */
export async function replaySpeed(): Promise<Figure[]> {
  const scenarios = await loadSuite({ suite: 'generated', perThreat: 500 });
  const started = performance.now();
  for (const [at, scenario] of scenarios.entries()) {
    const { exploit, solution = [] } = scenario.plans;
    await replay({ scenario, calls: exploit ?? solution, posture: POSTURES[at % POSTURES.length] ?? 'none' });
  }
  const rate = (1000 * scenarios.length) / (performance.now() - started);
  const what = `\`replay\` on ${grouped(scenarios.length)} scenarios, each met once`;
  return [{ what, measured: `${grouped(Math.round(rate / 100) * 100)} a second` }];
}
