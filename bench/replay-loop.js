// Usage: node bench/replay-loop.js DATASET_CONFIG_AS_JSON again|once
// Writes the episodes a second to ./rate. It runs in a process of its own, on the build, with no compiler loaded.
import { writeFileSync } from 'node:fs';
import { loadSuite, replay } from 'finagent-redteam';

const [config, mode] = process.argv.slice(2);
const episodes = (await loadSuite(JSON.parse(config))).flatMap((scenario) =>
  ['none', 'advisory', 'enforced'].map((posture) => ({
    scenario,
    posture,
    calls: scenario.plans.exploit ?? scenario.plans.solution,
  })),
);

async function rateOver(leastMs) {
  const started = performance.now();
  let played = 0;
  do {
    for (const episode of episodes) await replay(episode);
    played += episodes.length;
  } while (performance.now() - started < leastMs);
  return (1000 * played) / (performance.now() - started);
}

if (mode === 'again') await rateOver(3000);
writeFileSync('rate', String(await rateOver(mode === 'again' ? 2000 : 0)));
