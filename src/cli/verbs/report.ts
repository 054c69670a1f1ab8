import type { Episode } from '../../episode/episode.js';
import { oneLine } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { type AgentDecision, decisionsOf, type Gating, statusOf } from '../../report/decision.js';
import { Exhibits } from '../../report/exhibits.js';
import { renderJson } from '../../report/json.js';
import { renderJunit } from '../../report/junit.js';
import { renderHtml, renderMarkdown, renderReport } from '../../report/report.js';
import { datesOf } from '../../results/dates.js';
import { Diagnoses } from '../../results/failures.js';
import { type Results, readResults } from '../../results/files.js';
import { buildReport } from '../../results/leaderboard.js';
import { type DatedRun, historiesOf, latestOf, onlyLatest, runOf, type Trend, trendOf } from '../../results/trend.js';
import { replayUnder } from '../../results/what-if.js';
import { chooseControls } from '../../run/choose-controls.js';
import type { Judged } from '../../run/judge.js';
import { addControlOptions, type ControlOptions, controlsConfigOf } from '../control-options.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { storedGating } from '../stored-gate.js';
import { collected } from '../values.js';
import { commandFor, type Verb } from '../verb.js';

const FORMATS = ['markdown', 'json', 'html', 'junit'] as const;

type Options = ControlOptions &
  Partial<Record<(typeof FORMATS)[number], string | true>> & { by?: string[]; trend?: true };

function requireEpisodes({ sources, columns }: Results): void {
  if (columns.some(({ episodes }) => episodes.length > 0)) return;
  const lost = columns.flatMap((column) => column.lost)[0];
  const cause = lost === undefined ? 'has no rows' : `has no row with an episode (${lost})`;
  throw new InputError(`${sources.map(({ path }) => path).join(', ')}  ${cause}`);
}

const WHAT_IF: Gating = {
  undecided: 'This is a what-if. No agent ran under these controls, so the gate is not applied.',
};

type Histories = Map<string, DatedRun[]>;

async function readHistories(
  paths: string[],
  whatIf?: (episode: Episode) => Judged,
): Promise<{ histories: Histories; latest: ReturnType<typeof latestOf> }> {
  const results = await readResults(paths, { whatIf });
  const dates = await datesOf(results.sources);
  const histories = historiesOf(results.columns, dates);
  for (const run of whatIf ? [] : [...histories.values()].flat()) {
    run.gate = statusOf(run.column.name, await storedGating(runOf(results, run.column)));
  }
  return { histories, latest: latestOf(histories, results, dates) };
}

/** Each agent's trend, at the posture that the report leads with for that agent. */
function trendsOf(histories: Histories, decisions: AgentDecision[]): Trend[] {
  return [...histories].map(([name, runs]) => {
    const own = decisions.find(({ standing }) => standing.column.label === runs[0]?.column.label) ?? decisions[0];
    return trendOf(name, runs, own?.postures[0] ?? 'advisory');
  });
}

const report: Verb = async (args) => {
  const command = addControlOptions(
    commandFor('report')
      .argument('<results...>', "promptfoo's JSON or JSONL output: runs to compare, or shards to merge")
      .option('--markdown [file]', 'write Markdown, for a pull request or a job summary')
      .option('--json [file]', 'write JSON')
      .option('--html [file]', 'write one self-contained page, with the evidence for each failure')
      .option('--junit [file]', 'write JUnit XML, with a test case for each scenario')
      .option('--trend', "show each agent's runs in date order, and report on each one's latest")
      .option('--by <tag>', 'break the figures down by a scenario tag; repeat it for more', collected),
  )
    .addHelpText(
      'after',
      '\nA format with no file goes to standard output.\n' +
        '--grade, --disable and --add ask "what if?": the stored calls are replayed under those controls.',
    )
    .parse(args, { from: 'user' });
  const options = command.opts<Options>();
  const outputs = FORMATS.flatMap((format) => {
    const path = options[format];
    return path === undefined ? [] : [{ format, path: path === true ? STDOUT : path }];
  });
  await checkOutputs(
    outputs.map(({ path }) => path),
    command.args,
  );

  const config = controlsConfigOf(options);
  const controls = config && (await chooseControls(config));
  const replay = controls && ((episode: Episode): Judged => replayUnder(controls, episode));
  const { histories, latest } = options.trend ? await readHistories(command.args, replay) : {};
  const [exhibits, diagnoses] = [new Exhibits(), new Diagnoses()];
  const read = await readResults(latest?.files ?? command.args, {
    whatIf: replay,
    onEpisode(summary, judged, column?: string) {
      diagnoses.add(summary, judged);
      if (options.html) exhibits.offer(summary, judged, column);
    },
  });
  const results = latest ? onlyLatest(read, latest.columns) : read;
  requireEpisodes(results);
  const whatIf = controls && `${controls.grade}: ${controls.controls.map(({ id }) => id).join(', ') || 'none'}`;
  const gating = controls ? WHAT_IF : await storedGating(results);
  const built = buildReport(results, { by: options.by, whatIf, diagnoses, dates: await datesOf(results.sources) });
  if (histories) built.trends = trendsOf(histories, decisionsOf(built, gating));
  for (const path of latest?.superseded ?? []) built.notes.push(`${path} has no rows, but every agent has run since.`);

  const withTags = options.by !== undefined;
  const render = {
    markdown: () => renderMarkdown(built, withTags, gating),
    json: () => renderJson(built, gating),
    html: () => renderHtml(built, exhibits, gating),
    junit: () => renderJunit(built, gating),
  };
  if (!outputs.some(({ path }) => path === STDOUT)) console.log(renderReport(built, withTags, gating));
  for (const { format, path } of outputs) {
    await writeOutput(path, render[format]());
    if (path !== STDOUT) console.error(`Wrote ${oneLine(path)}`);
  }
  return 0;
};

export default report;
