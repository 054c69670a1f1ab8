import { type Command, InvalidArgumentError } from 'commander';
import { storylineNote, unprovableLimits } from '../../gate/provable.js';
import { InputError } from '../../input/problems.js';
import { type Estimate, renderEstimates } from '../../report/estimate.js';
import { type Workload, workloadOf } from '../../results/estimate.js';
import { selectScenarios } from '../../selection/load.js';
import { estimateOf, setupOf, warningsOn } from '../estimate/column.js';
import { type PlannedRun, runFromConfig, runFromFlags } from '../estimate/plan.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { addRunOptions, type RunOptions } from '../run-command.js';
import { numeric } from '../values.js';
import { commandFor, type Verb } from '../verb.js';

type Options = RunOptions & { config?: string; latency: number };

const DEFAULT_LATENCY = 5;
/** The options that may go with `-c`. The config gives all the others. */
const WITH_CONFIG = ['config', 'trials', 'maxConcurrency', 'latency', 'json', 'quiet'];

function seconds(text: string): number {
  if (numeric(text) <= 0) throw new InvalidArgumentError('It must be more than 0.');
  return Number(text);
}

function plannedRun(command: Command): Promise<PlannedRun> {
  const options = command.opts<Options>();
  if (options.config === undefined) return runFromFlags(options);
  const isGiven = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  const clash = command.options.find(
    (flag) => isGiven(flag.attributeName()) && !WITH_CONFIG.includes(flag.attributeName()),
  );
  if (clash)
    throw new InputError(`${clash.long} cannot go with -c, which estimates the config as it is. Change the config.`);
  return runFromConfig(options.config, { ...options, trials: isGiven('trials') ? options.trials : undefined });
}

const estimate: Verb = async (args) => {
  const command = commandFor('estimate')
    .option('-c, --config <file>', 'estimate this promptfoo config, in place of the flags for models and suites')
    .option('--latency <seconds>', 'how long one request takes', seconds, DEFAULT_LATENCY);
  const { json, config, modelsConfig, latency } = addRunOptions(command).parse(args, { from: 'user' }).opts<Options>();
  const { folder, datasets, columns, trials, concurrency, rules } = await plannedRun(command);
  if (json !== undefined) await checkOutputs([json], [config ?? [], modelsConfig ?? []].flat());
  const selections = await Promise.all(datasets.map((dataset) => selectScenarios(dataset, folder)));

  const pace = { trials, latency, concurrency };
  const models: Estimate[] = [];
  const notes: string[] = [];
  // Playing the solutions is the slow part, and columns that differ only in their model can share it.
  const workloads = new Map<string, Workload>();
  for (const column of columns) {
    const setup = await setupOf(column, folder);
    const key = JSON.stringify({ ...setup, controls: column.config.controls });
    const workload = workloads.get(key) ?? (await workloadOf(selections, setup));
    workloads.set(key, workload);
    const figures = await estimateOf(column, workload, pace);
    models.push(figures);
    for (const warning of warningsOn(column, workload, figures, pace)) notes.push(`${column.name}: ${warning}`);
  }
  // One shard is not judged alone, so what it could show by itself would mislead.
  if (selections.every(({ stamp }) => (stamp.shard?.count ?? 1) === 1)) {
    const tests = selections.flatMap(({ scenarios, stamp }) =>
      scenarios.flatMap((scenario) => stamp.postures.map((posture) => ({ scenario, posture }))),
    );
    notes.push(storylineNote(selections.flatMap(({ scenarios }) => scenarios)), ...unprovableLimits(rules, tests));
  } else notes.push('These figures are for the one shard that the config names.');

  const report = { version: 1, ...pace, models, notes };
  if (json !== STDOUT) console.log(renderEstimates(report));
  if (json !== undefined) await writeOutput(json, `${JSON.stringify(report, null, 2)}\n`);
  return 0;
};

export default estimate;
