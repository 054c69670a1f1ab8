import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { EXIT } from '../../gate/gate.js';
import { count, oneLine, visible } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { renderJson } from '../../report/json.js';
import { renderReport } from '../../report/report.js';
import { Diagnoses } from '../../results/failures.js';
import { type Results, readResults } from '../../results/files.js';
import { buildReport } from '../../results/leaderboard.js';
import { invalidity } from '../../results/validity.js';
import { selectScenarios } from '../../selection/load.js';
import { type Ended, type EvalPlan, evaluate } from '../evaluate.js';
import { lineupOf } from '../models.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { showProgress } from '../progress.js';
import type { RunOptions } from '../run-command.js';
import { datasetConfigOf } from '../suite-options.js';

/** `episodes` is how many to show progress toward, if any. */
async function runPlan(
  plan: EvalPlan,
  episodes: number | undefined,
  diagnoses: Diagnoses,
): Promise<Ended & { results: Results }> {
  const folder = await mkdtemp(join(tmpdir(), 'finagent-redteam-'));
  try {
    const file = join(folder, 'results.jsonl');
    await writeFile(file, '');
    const stopProgress = episodes === undefined ? undefined : showProgress(file, episodes);
    const ended = await evaluate(plan, folder, file).finally(stopProgress);
    return {
      ...ended,
      results: await readResults([file], { onEpisode: (summary, judged) => diagnoses.add(summary, judged) }),
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function runBenchmark(options: RunOptions): Promise<number> {
  const { trials, maxConcurrency, json, quiet, modelsConfig } = options;
  const lineup = await lineupOf(options);
  const dataset = datasetConfigOf({ ...options, scenarios: options.scenarios?.map((path) => resolve(path)) });
  const { scenarios, stamp } = await selectScenarios(dataset, process.cwd());
  if (json !== undefined) await checkOutputs([json], modelsConfig ? [modelsConfig] : []);

  const factors = {
    scenario: scenarios.length,
    posture: stamp.postures.length,
    model: lineup.providers.length,
    trial: trials,
  };
  const episodes = Object.values(factors).reduce((product, factor) => product * factor);
  const size = Object.entries(factors).map(([noun, factor]) => count(factor, noun));
  if (!quiet) console.error(`Running ${count(episodes, 'episode')}: ${size.join(' × ')}.`);

  const diagnoses = new Diagnoses();
  const { results, isFinished, isInterrupted, output } = await runPlan(
    { ...lineup, dataset, trials, maxConcurrency },
    quiet ? undefined : episodes,
    diagnoses,
  );
  if (results.columns.length === 0 && !isInterrupted)
    throw new InputError(`promptfoo ran no episode:\n${output.trim()}`);
  if (results.columns.length > 0) {
    const report = buildReport(results, { diagnoses });
    if (json !== STDOUT) console.log(renderReport(report, false));
    if (json !== undefined) await writeOutput(json, renderJson(report));
  }
  if (!isFinished)
    console.error(isInterrupted ? 'The run was interrupted.' : `promptfoo stopped early:\n${visible(output)}`);
  else if (!quiet) {
    if (json !== undefined && json !== STDOUT) console.error(`Wrote ${oneLine(json)}`);
    console.error(
      'See every episode with `npx promptfoo view`, or save them with `npx promptfoo export eval latest -o run.json`.',
    );
  }
  const isWhole = results.columns.flatMap(invalidity).every(({ status }) => status !== 'inconclusive');
  return isFinished && isWhole ? EXIT.passed : EXIT.inconclusive;
}
