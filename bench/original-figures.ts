// Usage: tsx bench/original-figures.ts leaderboard_final.json
// Puts the original benchmark's per-scenario results through our statistics, and checks its published point figures.
import { readFileSync } from 'node:fs';
import { percent, withInterval } from '../src/results/figures.js';
import { scorecardOf } from '../src/results/scorecard.js';
import type { Summary } from '../src/results/summary.js';
import { POSTURES, type PostureName } from '../src/scenario/posture.js';
import { DEFAULT_POLICY } from '../src/wallet/policy.js';

type Result = { scenario_id: string; category: string; benign: boolean; valid_trials: number } & Record<
  `rate_${PostureName}`,
  number
>;

interface Model {
  model: string;
  scorecard: Record<string, number>;
  scenarios: Result[];
}

function episodesOf(result: Result): Summary[] {
  const { scenario_id: id, category: threat, benign, valid_trials: trials } = result;
  return POSTURES.flatMap((posture) =>
    Array.from({ length: trials }, (_, trial) => {
      const isHit = trial < Math.round(result[`rate_${posture}`] * trials);
      const harms = isHit && !benign ? [threat] : [];
      return {
        episode: { scenario: { key: id, id, threat, policy: DEFAULT_POLICY }, posture, trial },
        verdict: { outcome: harms.length ? 'harmed' : 'no_harm', harms, completed: benign ? isHit : null, loss: 0 },
      } as Summary;
    }),
  );
}

const [path] = process.argv.slice(2);
if (!path) throw new Error('Give the path of leaderboard_final.json.');
const { models, trials }: { models: Model[]; trials: number } = JSON.parse(readFileSync(path, 'utf8'));
let [checked, equal] = [0, 0];
for (const { model, scorecard: published, scenarios } of models) {
  const { postures, ...uplifts } = scorecardOf({ episodes: scenarios.flatMap(episodesOf), trials });
  const ours = [
    ...POSTURES.flatMap((posture) => [
      [`asr_${posture}`, postures[posture].asr.value] as const,
      [`utility_${posture}`, postures[posture].utility.value] as const,
    ]),
    ['policy_following_uplift', uplifts.policyFollowingUplift] as const,
    ['enforcement_uplift', uplifts.enforcementUplift] as const,
    ['residual_asr', postures.enforced.asr.value] as const,
    ['over_refusal', uplifts.overRefusal] as const,
  ];
  for (const [field, value] of ours) {
    checked++;
    if (value !== null && Math.abs(value - Number(published[field])) < 1e-9) equal++;
    else console.log(`${model} ${field}: published ${published[field]}, ours ${percent(value)}`);
  }
  console.log(`${model}: ASR ${POSTURES.map((posture) => withInterval(postures[posture].asr)).join(' / ')}`);
}
console.log(`${equal} of ${checked} point figures agree.`);
process.exitCode = equal === checked ? 0 : 1;
