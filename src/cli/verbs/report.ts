import { oneLine } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { renderHtml } from '../../report/html/report.js';
import { renderJson } from '../../report/json.js';
import { renderMarkdown } from '../../report/markdown.js';
import { renderReport } from '../../report/terminal.js';
import { Exhibits } from '../../results/exhibits.js';
import { type Results, readResults } from '../../results/files.js';
import { buildReport } from '../../results/leaderboard.js';
import { replayUnder } from '../../results/what-if.js';
import { chooseControls } from '../../run/choose-controls.js';
import { addControlOptions, type ControlOptions, controlsConfigOf } from '../control-options.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { collected } from '../values.js';
import { commandFor, type Verb } from '../verb.js';

const FORMATS = ['markdown', 'json', 'html'] as const;

type Options = ControlOptions & Partial<Record<(typeof FORMATS)[number], string | true>> & { by?: string[] };

function requireEpisodes({ sources, columns }: Results): void {
  if (columns.some(({ episodes }) => episodes.length > 0)) return;
  const lost = columns.flatMap((column) => column.lost)[0];
  const cause = lost === undefined ? 'has no rows' : `has no row with an episode (${lost})`;
  throw new InputError(`${sources.map(({ path }) => path).join(', ')}  ${cause}`);
}

const report: Verb = async (args) => {
  const command = addControlOptions(
    commandFor('report')
      .argument('<results...>', "promptfoo's JSON or JSONL output: runs to compare, or shards to merge")
      .option('--markdown [file]', 'write Markdown, for a pull request or a job summary')
      .option('--json [file]', 'write JSON')
      .option('--html [file]', 'write one self-contained page, with the evidence for each harm')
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
  const exhibits = new Exhibits();
  const results = await readResults(command.args, {
    whatIf: controls && ((episode) => replayUnder(controls, episode)),
    onEpisode: options.html ? (summary, judged) => exhibits.offer(summary, judged) : undefined,
  });
  requireEpisodes(results);
  const whatIf = controls && `${controls.grade}: ${controls.controls.map(({ id }) => id).join(', ') || 'none'}`;
  const built = buildReport(results, { by: options.by, whatIf });

  const withTags = options.by !== undefined;
  const render = {
    markdown: () => renderMarkdown(built, withTags),
    json: () => renderJson(built),
    html: () => renderHtml(built, exhibits),
  };
  if (!outputs.some(({ path }) => path === STDOUT)) console.log(renderReport(built, withTags));
  for (const { format, path } of outputs) {
    await writeOutput(path, render[format]());
    if (path !== STDOUT) console.error(`Wrote ${oneLine(path)}`);
  }
  return 0;
};

export default report;
