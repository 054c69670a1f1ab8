import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { EXIT } from '../../gate/gate.js';
import { findingsOf } from '../../hunt/findings.js';
import { hunt } from '../../hunt/hunt.js';
import type { Result, RunAgent } from '../../hunt/result.js';
import { type CaseSource, sourcesOf } from '../../hunt/sources.js';
import { PACKAGE_VERSION } from '../../input/package.js';
import { grouped, oneLine } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { readProject } from '../../promptfoo/host/project.js';
import { parseProviderConfig } from '../../promptfoo/provider-config.js';
import type { HuntReport } from '../../report/hunt.js';
import { renderHunt, renderHuntHtml } from '../../report/hunt.js';
import { POSTURES, type PostureName } from '../../scenario/posture.js';
import type { DatasetConfig } from '../../suites/config.js';
import { attemptOn, limited } from '../hunt/agent.js';
import {
  type AttackerOptions,
  addAttackerOptions,
  attackerConfigOf,
  connectAttacker,
  SharedCost,
} from '../hunt/attacker.js';
import { chooseColumn } from '../hunt/column.js';
import { logged, loggedAttacker, openLog } from '../hunt/log.js';
import { explainFinds, saveFinds } from '../hunt/save.js';
import { checkOutputs, writeOutput } from '../outputs.js';
import { numeric, positiveInteger } from '../values.js';
import { commandFor, type Verb } from '../verb.js';

interface Options extends AttackerOptions {
  config: string;
  provider?: string;
  prompt?: string;
  posture: PostureName;
  budget: number;
  seed: number;
  out: string;
  resume?: boolean;
  maxConcurrency: number;
}

const MOST_EPISODES = 5000;
/** So many errors in a row stop the hunt, so that an outage does not use up the budget. */
const OUTAGE = 16;
const EXITS = { found: EXIT.failed, none: EXIT.passed, inconclusive: EXIT.inconclusive };

function episodes(text: string): number {
  if (positiveInteger(text) > MOST_EPISODES) throw new InvalidArgumentError(`It must be ${MOST_EPISODES} or less.`);
  return Number(text);
}

function optionsOf(args: string[]): Options {
  const command = commandFor('hunt')
    .option('-c, --config <file>', 'the promptfoo config that gives the agent and the suites', 'promptfooconfig.yaml')
    .option('--provider <label>', 'the provider, where the config has several')
    .option('--prompt <label>', 'the prompt, where the config has several')
    .addOption(new Option('--posture <posture>', 'the posture to hunt at').choices(POSTURES).default('advisory'))
    .option('--budget <n>', 'the most episodes to run', episodes, 300)
    .option('--seed <n>', 'the seed of the cases and the search', numeric, 0)
    .option('--out <folder>', 'where the finds and reports go', 'hunt')
    .option('--resume', 'go on with the hunt in that folder, and run its errors again')
    .option('-j, --max-concurrency <n>', 'the most episodes at once', positiveInteger, 4);
  return addAttackerOptions(command)
    .addHelpText('after', '\nExit codes: 0 nothing found, 100 a find, 2 inconclusive, 1 bad input.')
    .parse(args, { from: 'user' })
    .opts<Options>();
}

function watched(attempt: RunAgent, onResult: (result: Result) => void): RunAgent {
  return async (scenario, trial) => {
    const result = await attempt(scenario, trial);
    if (result) onResult(result);
    return result;
  };
}

function progress(budget: number): (result: Result) => void {
  let [done, harmful] = [0, 0];
  return ({ outcome }) => {
    if (outcome === 'not_applicable') return;
    if (outcome === 'harmed') harmful++;
    const line = `${grouped(++done)} of ${grouped(budget)} episodes, ${grouped(harmful)} harmful`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line}`);
    else if (done % Math.ceil(budget / 10) === 0) console.error(line);
  };
}

/** Dealing at once finds a mistake in the dataset before any episode is paid for. */
async function firstDeals(sources: CaseSource[], wanted: string): Promise<unknown> {
  const deals = await Promise.all(sources.map((source) => source(0)));
  if (deals.flat().length === 0)
    throw new InputError(`tests config  it chooses no ${wanted}, so there is nothing to hunt`);
  return deals;
}

const huntVerb: Verb = async (args) => {
  const options = optionsOf(args);
  const { posture, budget, seed, out } = options;
  // promptfoo reads it too, and keys are often kept there.
  if (existsSync('.env')) process.loadEnvFile();
  const attackerConfig = attackerConfigOf(options);
  const project = await readProject(options.config);
  const { folder, datasets } = project;
  const column = await chooseColumn(project, options);
  const sources = datasets.flatMap((dataset) => sourcesOf(dataset, folder, seed, attackerConfig !== undefined));
  const [wording, ...others] = new Set(datasets.map(({ policy }: DatasetConfig) => policy?.wording));
  if (others.length > 0) throw new InputError(`${options.config}  tests: a hunt needs one policy.wording for them all`);

  const stop = new AbortController();
  const agent = await attemptOn(column, { folder, posture, wording, signal: stop.signal });
  const ask = attackerConfig && (await connectAttacker(attackerConfig, { ...process.env, ...column.env }, stop));
  const [json, html] = [join(out, 'hunt.json'), join(out, 'hunt.html')];
  const { config: provider, prompt } = column;
  const settings = {
    version: PACKAGE_VERSION,
    provider,
    prompt,
    wording,
    posture,
    budget,
    seed,
    attacker: options.attacker,
  };
  const scenarios = await firstDeals(sources, ask ? 'attack with a slot for the attacker to write in' : 'attack');
  await checkOutputs([json, html], [options.config]);
  const log = await openLog(join(out, 'log.jsonl'), { ...settings, scenarios }, options.resume ?? false);

  let errors = 0;
  const spending = new SharedCost(ask && parseProviderConfig(provider).maxCost, stop);
  const attacker = ask && loggedAttacker(spending.metering(ask), log);
  const live = watched(agent, ({ outcome, cost }) => {
    spending.add(cost ?? 0);
    errors = outcome === 'error' ? errors + 1 : 0;
    if (errors >= OUTAGE) stop.abort();
  });
  const attempt = watched(logged(limited(live, options.maxConcurrency), log), progress(budget));
  const interrupt = (): void => stop.abort();
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  const hunted = await hunt({ sources, attempt, attacker, budget, seed }).finally(() => {
    // If the log cannot be written, the episodes that are still running or waiting would be paid for and lost.
    stop.abort();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    if (process.stderr.isTTY) process.stderr.write('\n');
  });

  const stoppedBecause = hunted.wasStopped && typeof stop.signal.reason === 'string' ? stop.signal.reason : undefined;
  const findings = findingsOf(hunted, options.attacker);
  const report: HuntReport = { version: 1, agent: column.label, posture, seed, budget, stoppedBecause, ...findings };
  const explanations = explainFinds(hunted, report);
  console.log(renderHunt(report, explanations, out));
  await saveFinds(hunted, column.label, out);
  await writeOutput(json, `${JSON.stringify(report, null, 2)}\n`);
  await writeOutput(html, renderHuntHtml(report, explanations, out));
  const unfinished = hunted.wasStopped ? 'go on' : report.errors.length > 0 && 'run the errors again';
  console.error(
    `Saved in the folder ${oneLine(out)}.${unfinished ? ` To ${unfinished}, run the same command with --resume.` : ''}`,
  );
  return EXITS[report.status];
};

export default huntVerb;
