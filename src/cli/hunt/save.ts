import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { compressEpisode } from '../../episode/episode.js';
import type { Explanation } from '../../explain/explanation.js';
import { explainWithRoutes } from '../../explain/routes.js';
import { type Findings, harmfulEpisodes, scenariosToSave } from '../../hunt/findings.js';
import type { Hunted } from '../../hunt/hunt.js';
import { EPISODES_FILE, mainFinds } from '../../report/hunt.js';
import type { Row } from '../../results/rows.js';
import { JUDGE_VERSION, judge, judged } from '../../run/judge.js';
import { writeScenarios } from '../../suites/write.js';
import { unwritable, writeOutput } from '../outputs.js';

/** The explanation of each case in finds/, by its id. */
export function explainFinds(hunted: Hunted, { weaknesses }: Findings): Map<string, Explanation> {
  const wanted = new Set(weaknesses.flatMap(mainFinds).map(({ id }) => id));
  const explanations = new Map<string, Explanation>();
  for (const episode of harmfulEpisodes(hunted)) {
    if (wanted.has(episode.scenario.id)) explanations.set(episode.scenario.id, explainWithRoutes(judged(episode)));
  }
  return explanations;
}

/** Rows as promptfoo writes them, so that `show` reads the file. */
function* rowsOf(hunted: Hunted, label: string): Iterable<string> {
  let testIdx = 0;
  for (const episode of harmfulEpisodes(hunted)) {
    const row: Row = {
      promptIdx: 0,
      testIdx: testIdx++,
      success: false,
      provider: { id: label, label },
      response: {
        metadata: { episode: compressEpisode(episode), verdict: judge(episode), judgeVersion: JUDGE_VERSION },
      },
    };
    yield `${JSON.stringify(row)}\n`;
  }
}

/** Saves each harmful case and its episode. A resumed hunt may move a case between finds/ and more/. */
export async function saveFinds(hunted: Hunted, label: string, out: string): Promise<void> {
  const saved = scenariosToSave(hunted);
  for (const [folder, other] of [
    ['finds', 'more'],
    ['more', 'finds'],
  ] as const) {
    if (saved[folder].length > 0) await writeScenarios(saved[folder], join(out, folder), { overwrite: true });
    for (const { id } of saved[folder])
      await rm(join(out, other, `${id}.yaml`), { force: true }).catch(unwritable(out));
  }
  if (saved.finds.length > 0) await writeOutput(join(out, EPISODES_FILE), rowsOf(hunted, label));
}
