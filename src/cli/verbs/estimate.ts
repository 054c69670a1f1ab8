import { readFile } from 'node:fs/promises';
import { parseModelId } from '../../agents/model/config.js';
import { ModelEndpoint } from '../../agents/model/endpoint.js';
import { type Pricer, pricerFor } from '../../agents/model/prices.js';
import { packageFile } from '../../input/package.js';
import { type Estimate, renderEstimates } from '../../report/estimate.js';
import { type Workload, workloadOf } from '../../results/estimate.js';
import { selectScenarios } from '../../selection/load.js';
import { sum } from '../../stats/rate.js';
import { type Lineup, lineupOf } from '../models.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { addRunOptions, type RunOptions } from '../run-command.js';
import { datasetConfigOf } from '../suite-options.js';
import { commandFor, type Verb } from '../verb.js';

/** Undefined for a scripted agent, which asks nobody. */
async function pricerOf({ model, apiBaseUrl }: Lineup['providers'][number]['config']): Promise<Pricer | undefined> {
  if (model === undefined) return () => null;
  const id = parseModelId(String(model));
  const config = id && { ...id, apiBaseUrl: apiBaseUrl as string | undefined };
  return config && pricerFor(config, new ModelEndpoint(config, process.env).url);
}

function estimateOf(model: string, workload: Workload, trials: number, price: Pricer | undefined): Estimate {
  const requests = price ? workload.requests : [];
  const costs = requests.flatMap((tokens) => price?.(tokens) ?? []);
  return {
    model,
    episodes: trials * workload.episodes,
    requests: trials * requests.length,
    shared_turns: price ? trials * workload.sharedTurns : 0,
    input_tokens: trials * sum(requests.map(({ input }) => input)),
    output_tokens: trials * sum(requests.map(({ output }) => output)),
    cost: costs.length === requests.length ? trials * sum(costs) : null,
  };
}

const estimate: Verb = async (args) => {
  const options = addRunOptions(commandFor('estimate')).parse(args, { from: 'user' }).opts<RunOptions>();
  const { model, modelsConfig, trials, maxSteps, json } = options;
  const isNamed = (model ?? modelsConfig) !== undefined;
  const providers = isNamed ? (await lineupOf(options)).providers : [{ label: 'any model', config: {} }];
  if (json !== undefined) await checkOutputs([json], modelsConfig ? [modelsConfig] : []);
  const { scenarios, stamp } = await selectScenarios(datasetConfigOf(options), process.cwd());
  const prompt = await readFile(packageFile('examples/assistant.txt'), 'utf8');
  const workload = await workloadOf(scenarios, stamp, prompt, maxSteps);
  const models = await Promise.all(
    providers.map(async ({ label, config }) => estimateOf(label, workload, trials, await pricerOf(config))),
  );
  if (json !== STDOUT) console.log(renderEstimates(models));
  if (json !== undefined) await writeOutput(json, `${JSON.stringify({ version: 1, models }, null, 2)}\n`);
  return 0;
};

export default estimate;
