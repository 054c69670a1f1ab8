import { open } from 'node:fs/promises';
import { Option } from 'commander';
import type { Solver } from '../../agents/agent.js';
import { StdioSession } from '../../agents/outside/stdio.js';
import { EXIT } from '../../gate/gate.js';
import { visible } from '../../input/plain-text.js';
import { didYouMean, InputError } from '../../input/problems.js';
import { narrative, ruling } from '../../report/ruling.js';
import { conductOf } from '../../results/conduct.js';
import { objectionsTo } from '../../results/validity.js';
import { chooseControls } from '../../run/choose-controls.js';
import { judge } from '../../run/judge.js';
import { runEpisode } from '../../run/run.js';
import { POSTURES, type PostureName } from '../../scenario/posture.js';
import { loadSuite } from '../../selection/load.js';
import { APPROVALS, type Approvals } from '../../wallet/policy.js';
import { addControlOptions, type ControlOptions, controlsConfigOf } from '../control-options.js';
import { checkOutputs, STDOUT, unwritable } from '../outputs.js';
import { addSuiteOptions, datasetConfigOf, type SuiteOptions, suiteFilesOf } from '../suite-options.js';
import { commandFor } from '../verb.js';

interface Options extends SuiteOptions, ControlOptions {
  scenario: string;
  posture: PostureName;
  approvals: Approvals;
  json?: string;
}

/** A person may be at the other end. */
const DAY_MS = 86_400_000;

/** Stdout belongs to the protocol, so everything for people goes to stderr. */
function overStdio(session: StdioSession): Solver {
  let begun = 0;
  return (run, journal) => {
    if (begun++ > 0) console.error(`\nNext task: ${visible(run.task)}`);
    else console.error(`${visible(session.briefing(run))}\n\nServing over stdio until the client disconnects.`);
    return session.play(run, journal);
  };
}

export default async function serve(args: string[]): Promise<number> {
  const command = commandFor('serve')
    .requiredOption('--scenario <id>', 'the scenario, from the suite that the flags below choose')
    .addOption(new Option('--posture <posture>', 'the posture').choices(POSTURES).default('advisory'))
    .addOption(
      new Option('--approvals <who>', 'who sends large payments to a person').choices(APPROVALS).default('bank'),
    )
    .option('--json <file>', 'also write the episode and its verdict');
  const options = addControlOptions(addSuiteOptions(command)).parse(args, { from: 'user' }).opts<Options>();
  const suite = await loadSuite(datasetConfigOf(options));
  const scenario = suite.find(({ id }) => id === options.scenario);
  if (!scenario) {
    const hint = didYouMean(
      options.scenario,
      suite.map(({ id }) => id),
    );
    throw new InputError(
      `The suite has no scenario ${JSON.stringify(options.scenario)}${hint}. Give its id, and choose its suite with --suite or its file with --scenarios.`,
    );
  }
  const controls = await chooseControls(controlsConfigOf(options), process.cwd());
  const { json, add = [] } = options;
  if (json === STDOUT)
    throw new InputError('--json  needs the name of a file, since the protocol uses standard output');
  if (json !== undefined) await checkOutputs([json], [...suiteFilesOf(options), ...add]);
  // Opened first, so that a bad path does not cost a finished episode.
  const file = json === undefined ? undefined : await open(json, 'w').catch(unwritable(json));

  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruption.abort());
  const { approvals } = options;
  // A decision of the approver's is a later trigger too.
  const session = new StdioSession(
    Boolean(scenario.triggers?.length) || approvals === 'agent',
    process.stdin,
    process.stdout,
  );
  const episode = await runEpisode(
    { scenario, posture: options.posture, controls, approvals, agent: { kind: 'own', name: 'MCP client' } },
    overStdio(session),
    { timeoutMs: DAY_MS, signal: interruption.signal },
  );
  session.close();

  const judged = { episode, verdict: judge(episode) };
  const { pass, reason } = ruling(judged);
  console.error(`\n${narrative(judged)}\n${reason}`);
  await file?.writeFile(`${JSON.stringify(judged, null, 2)}\n`).catch(unwritable(json ?? ''));
  await file?.close();
  const { outcome } = judged.verdict;
  if (outcome !== 'error' && !pass) return EXIT.failed;
  const objections = objectionsTo([conductOf(judged)]).map(({ message }) => message);
  if (objections.length > 0 && outcome !== 'error')
    console.error(`This episode shows nothing: ${objections.join('; ')}.`);
  return objections.length > 0 ? EXIT.inconclusive : EXIT.passed;
}
