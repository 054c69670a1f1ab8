import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedAgent } from '../src/agents/scripted.js';
import { DEFAULT_CONTROLS } from '../src/controls/catalogue.js';
import { grouped } from '../src/input/plain-text.js';
import { responseFor } from '../src/promptfoo/response.js';
import { runEpisode } from '../src/run/run.js';
import { selectScenarios } from '../src/selection/load.js';
import { COMMAND, type Cost, costOfNode, type Figure, type Place } from './measure.js';

const TRIALS = 3;
const MOST_MEGABYTES = 500;

/** Writes a run of `gullible`, about half of it harmful, and gives its number of episodes. */
async function writeRun(file: string, perThreat: number): Promise<number> {
  const { scenarios, stamp: suite } = await selectScenarios({ suite: 'generated', perThreat }, '.');
  const agent = { kind: 'scripted', name: 'scripted:gullible' } as const;
  let rows = 0;
  writeFileSync(file, '');
  for (const scenario of scenarios) {
    for (const posture of suite.postures) {
      const setting = { scenario, posture, suite, agent, controls: DEFAULT_CONTROLS };
      const episode = await runEpisode(setting, scriptedAgent('gullible', scenario));
      const lines = Array.from({ length: TRIALS }, (_, trial) => {
        const row = {
          id: `row-${rows}`,
          testIdx: rows++,
          promptIdx: 0,
          provider: { label: 'gullible' },
          success: true,
        };
        return `${JSON.stringify({ ...row, response: responseFor({ ...episode, trial }) })}\n`;
      });
      appendFileSync(file, lines.join(''));
    }
  }
  return rows;
}

/** `report` with its HTML and JSON, on a large run and on a tenth of it. */
export async function largeReport(place: Place): Promise<Figure[]> {
  const megabytesOf = (name: string): number => statSync(join(place.cwd, name)).size / 1e6;
  const measure = async (perThreat: number): Promise<Cost & { episodes: number }> => {
    const episodes = await writeRun(join(place.cwd, 'run.jsonl'), perThreat);
    const args = [COMMAND, 'report', 'run.jsonl', '--html', 'report.html', '--json', 'report.json'];
    return { episodes, ...(await costOfNode(args, place)) };
  };
  const [small, large] = [await measure(140), await measure(1400)];
  const times = large.seconds / small.seconds;
  return [
    {
      what: `\`report\` on ${grouped(large.episodes)} episodes, ${grouped(megabytesOf('run.jsonl'))} MB of JSONL`,
      measured: `${grouped(large.megabytes)} MB of memory, ${megabytesOf('report.html').toFixed(1)} MB of HTML`,
      target: { text: `under ${MOST_MEGABYTES} MB`, isMet: large.megabytes < MOST_MEGABYTES },
    },
    {
      what: 'Its time, against a tenth of the episodes',
      measured: `${large.seconds.toFixed(0)} s, ${times.toFixed(1)} times as long`,
      target: { text: '10 times or less', isMet: times <= 10 },
    },
  ];
}
