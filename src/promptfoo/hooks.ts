import type {
  AfterAllExtensionHookContext,
  AfterEachExtensionHookContext,
  ApiProvider,
  BeforeAllExtensionHookContext,
  TestSuite,
} from 'promptfoo';
import { STRAY_CALL } from '../episode/ending.js';
import { whyStale } from '../gate/baseline.js';
import { loadRuleFiles, type RuleFiles } from '../gate/files.js';
import { applyGate, checkShard, type GateDecision } from '../gate/gate.js';
import { unprovableLimits } from '../gate/provable.js';
import { appliesTo, checkLabels, parseGate, type Rule, USUAL_RULE } from '../gate/rule.js';
import { InputError, nearest } from '../input/problems.js';
import { renderRun } from '../report/run-summary.js';
import { Collector } from '../results/collect.js';
import { groupBy, mergeColumns } from '../results/column.js';
import { Diagnoses } from '../results/failures.js';
import type { Results } from '../results/files.js';
import { absentShards } from '../results/gaps.js';
import { isOurs, type Row } from '../results/rows.js';
import { scorecardOf } from '../results/scorecard.js';
import { EarlyStop } from './early-stop.js';
import { announcement } from './host/announce.js';
import { stopRun } from './host/bad-input.js';
import { configFolder, evalCommand } from './host/command.js';
import { runSettings } from './host/config.js';
import { ExitCode } from './host/exit-code.js';
import { writeHeader } from './host/header.js';
import { addToOutputs } from './host/late-rows.js';
import { surviveLoggerCrash } from './host/logger-crash.js';
import { originOfRun, wrongRun } from './host/origin.js';
import { claimOutputs } from './host/outputs.js';
import { explainPass } from './host/pass-reason.js';
import { shrinkIfLarge } from './large-rows.js';
import type { AgentProvider } from './provider.js';
import { recentlyJudged } from './response.js';
import type { Assignment } from './suite.js';

const exitCode = new ExitCode();

interface Gate {
  rules: Rule[];
  files: RuleFiles;
}

/** Each run's gate as it stood at the start, by the run's providers: its files may change while the run goes on. */
const gates = new WeakMap<TestSuite['providers'], Gate | undefined>();

function labelOf(provider: ApiProvider): string {
  return provider.label || provider.id();
}

/** Undefined for `gate: false`. */
async function gateOf({ defaultTest, providers }: TestSuite): Promise<Gate | undefined> {
  const metadata = (typeof defaultTest === 'object' && defaultTest.metadata) || {};
  if (metadata.gate === false) return undefined;
  if (metadata.gate !== undefined && metadata.gate !== null) {
    const rules = parseGate(metadata.gate);
    const labels = providers.map(labelOf);
    checkLabels(rules, labels);
    return { rules, files: await loadRuleFiles(rules, labels, configFolder()) };
  }
  const misspelt = nearest(
    'gate',
    Object.keys(metadata).filter((key) => key !== 'gate'),
  );
  const usual = Object.entries(USUAL_RULE).map(([key, value]) => `${key}: ${value}`);
  throw new InputError(
    `defaultTest.metadata.gate is missing${misspelt ? ` (is "${misspelt}" meant to be "gate"?)` : ''}. ` +
      `Give a rule, such as {${usual.join(', ')}}, or false for no gate.`,
  );
}

/** By a mark, as promptfoo may have loaded the class from another copy of its module. */
function isOurProvider(provider: ApiProvider): provider is AgentProvider {
  return 'isFinagentProvider' in provider;
}

/** Each test notes its config, and how many suites it has: a stamp cannot show that a run stopped between two. */
function noteRun(run: TestSuite): void {
  const assignments = assignmentsOf(run);
  const suitesInRun = new Set(assignments.map(({ suite }) => JSON.stringify(suite))).size;
  const notes = { origin: originOfRun(), ...(suitesInRun > 1 && { suitesInRun }) };
  for (const assignment of assignments) Object.assign(assignment, notes);
}

function assignmentsOf({ tests = [] }: TestSuite): Assignment[] {
  return tests.flatMap(({ metadata }) => metadata?.finagent ?? []);
}

/** The fewest episodes that a provider will play. */
function episodesFor(label: string, suite: TestSuite, trials = 0): number {
  const { prompts, providerPromptMap, defaultTest, tests = [] } = suite;
  const isPicky = [defaultTest, ...tests].some((test) => typeof test === 'object' && (test.providers || test.prompts));
  const allowed = providerPromptMap?.[label];
  const isEveryPrompt = prompts.every((prompt) => allowed?.includes(prompt.label) ?? true);
  return isPicky ? 0 : assignmentsOf(suite).length * trials * (isEveryPrompt ? prompts.length : 1);
}

function earlyStopFor(label: string, gate: Gate, suite: TestSuite, trials: number | undefined): EarlyStop | undefined {
  const rules = gate.rules.filter((rule) => rule.failFast && appliesTo(rule, label));
  if (rules.length === 0) return undefined;
  const tests = assignmentsOf(suite);
  if (trials && tests.every((test) => (test.suite.shard?.count ?? 1) === 1)) {
    return new EarlyStop(rules, gate.files, { label, tests, trials });
  }
  console.log(`failFast is off for ${label}: it needs a new, whole run of \`promptfoo eval\`.`);
  return undefined;
}

/** Why the gate cannot pass however well the agent does. The user hears of it before paying for the run. */
function* obstaclesTo({ rules, files }: Gate, suite: TestSuite): Iterable<string> {
  const tests = assignmentsOf(suite);
  for (const rule of rules) {
    if (!suite.tests?.some(({ vars }) => vars?.posture === rule.posture)) {
      yield `The gate cannot pass: it has a rule at ${rule.posture}, and no test runs at that posture.`;
    }
    const stale = files.get(rule)?.baseline?.map(whyStale).find(Boolean);
    if (stale) yield `The gate cannot pass: ${stale}.`;
  }
  // A shard holds only some of the storylines that the gate will see.
  if (tests.every((test) => (test.suite.shard?.count ?? 1) === 1)) yield* unprovableLimits(rules, tests);
}

async function beforeAll({ suite }: BeforeAllExtensionHookContext): Promise<void> {
  if (evalCommand()) surviveLoggerCrash();
  const [gate, { trials, outputs = [] }] = [await gateOf(suite), await runSettings()];
  gates.set(suite.providers, gate);
  await Promise.all(
    suite.providers.filter(isOurProvider).map((provider) =>
      provider.prepare(gate && earlyStopFor(labelOf(provider), gate, suite, trials), {
        tests: assignmentsOf(suite),
        episodes: episodesFor(labelOf(provider), suite, trials),
      }),
    ),
  );
  claimOutputs(
    outputs,
    [...(gate?.files.values() ?? [])].flatMap(({ sources = [] }) => sources),
  );
  noteRun(suite);
  console.log(announcement(suite, trials));
  for (const obstacle of new Set(gate && obstaclesTo(gate, suite))) console.log(obstacle);
  if (gate && evalCommand()) exitCode.set('inconclusive', 'Gate inconclusive: the run did not finish.');
}

/** promptfoo copies the test's and the response's metadata into the row. Each bulky part is kept only where it is read. */
function afterEach({ result }: AfterEachExtensionHookContext): void {
  if (!isOurs(result)) return;
  explainPass(result.gradingResult);
  for (const key of ['episode', 'verdict', 'finagent', 'gate']) delete result.metadata?.[key];
  if (result.metadata?.messages !== undefined) delete result.response?.metadata?.messages;
  const { testCase, response } = result;
  if (response?.metadata?.episode === undefined) return;
  recentlyJudged.delete(response.metadata.episode);
  shrinkIfLarge(result);
  // A new object, because the test's own metadata also serves the other columns and trials.
  const { suitesInRun, origin } = testCase.metadata?.finagent ?? {};
  testCase.metadata = { ...testCase.metadata, finagent: { suitesInRun, origin, at: new Date().toISOString() } };
}

function decide({ rules, files }: Gate, results: Results): GateDecision {
  const isShard = results.columns.some((column) => absentShards(column).length > 0);
  return isShard ? checkShard(rules, results) : applyGate(rules, results, files);
}

/** Frees every port. Gives a lost row for each column whose rows were all stored before a stray call came. */
async function finishProviders({ providers }: TestSuite, rows: readonly Row[] = []): Promise<Row[]> {
  const lost: Row[] = [];
  for (const provider of providers.filter(isOurProvider)) {
    const error = await provider.finish();
    if (!error) continue;
    const own = rows.filter((row) => (row.provider?.label || row.provider?.id) === labelOf(provider));
    for (const [promptIdx, column] of groupBy(own, (row) => row.promptIdx)) {
      if (column.some(({ response }) => String(response?.metadata?.episode).includes(`"${STRAY_CALL}`))) continue;
      const { provider: named, prompt } = column[0] ?? {};
      lost.push({ promptIdx, testIdx: -1, provider: named, prompt, success: false, failureReason: 2, error });
    }
  }
  return lost;
}

async function afterAll({ suite, prompts, results: rows }: AfterAllExtensionHookContext): Promise<void> {
  const [diagnoses, { outputs = [] }] = [new Diagnoses(), await runSettings()];
  const collector = new Collector('the run', prompts, {
    onEpisode: (summary, judged) => diagnoses.add(summary, judged),
  });
  const lost = await finishProviders(suite, rows);
  if (lost.length > 0) addToOutputs(outputs, lost);
  for (const row of [...rows, ...lost]) collector.add(row);
  const columns = mergeColumns(collector.columns());
  for (const [index, column] of columns.entries()) writeHeader(prompts[index], scorecardOf(column));

  const mistake = wrongRun(rows);
  if (mistake) return exitCode.set('inconclusive', mistake);

  const gate = gates.get(suite.providers) ?? (await gateOf(suite));
  const sources = [{ path: collector.source, rows: rows.length }];
  const decision = gate && decide(gate, { sources, columns, otherFailures: collector.otherFailures });
  const command = evalCommand();
  const files = outputs.filter((path) => /\.jsonl?$/i.test(path)).slice(0, 1);
  const text = renderRun({
    columns,
    decision,
    diagnoses,
    files,
    isAfterEval: command !== undefined,
    configs: command?.configs,
    isFiltered: command?.isFiltered,
  });

  const isPrintedLast = command !== undefined && !command.isWatching;
  if (!isPrintedLast) console.log(text);
  if (command) exitCode.set(decision?.status, isPrintedLast ? text : '');
}

/** The promptfoo extension: prints each column's scorecard, and decides the exit code from the gate. */
export async function hooks(hook: string, context: unknown): Promise<void> {
  if (hook === 'beforeAll') {
    const before = context as BeforeAllExtensionHookContext;
    await beforeAll(before).catch((error) => finishProviders(before.suite).then(() => stopRun(error)));
  }
  if (hook === 'afterEach') afterEach(context as AfterEachExtensionHookContext);
  if (hook === 'afterAll') await afterAll(context as AfterAllExtensionHookContext);
}
