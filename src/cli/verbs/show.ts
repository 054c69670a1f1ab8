import { FAILURE_KINDS, FAILURE_WORDS } from '../../explain/explanation.js';
import { explainWithRoutes } from '../../explain/routes.js';
import { didYouMean, InputError } from '../../input/problems.js';
import { POSTURE_PRIORITY } from '../../report/decision.js';
import { type Blocks, paragraph, section } from '../../report/document.js';
import { explanationBlocks, solutionBlocks, transcriptBlocks } from '../../report/explanation.js';
import { toTerminal } from '../../report/render/terminal.js';
import { ruling } from '../../report/ruling.js';
import { shellWord } from '../../report/run-summary.js';
import { distinct } from '../../results/column.js';
import { failureOf } from '../../results/failures.js';
import { someOf } from '../../results/figures.js';
import { readResults } from '../../results/files.js';
import type { Summary } from '../../results/summary.js';
import type { Judged } from '../../run/judge.js';
import { commandFor, type Verb } from '../verb.js';

const CHOICES = ['only', 'posture', 'trial'] as const;
const WIDEST = 120;

type Options = Partial<Record<(typeof CHOICES)[number], string>> & { full?: true };
type Found = Required<Omit<Options, 'full'>> & { summary: Summary; judged: Judged };

/** A failure comes before a stopped attempt or a pass. Then the most telling posture, and then the worst failure. */
function mostTellingFirst(...pair: [Found, Found]): number {
  const [a = [], b = []] = pair.map(({ summary }) => {
    const kind = failureOf(summary);
    const rank = kind ? FAILURE_KINDS.indexOf(kind) : FAILURE_KINDS.length;
    return [
      Math.max(rank, FAILURE_KINDS.indexOf('error')),
      POSTURE_PRIORITY.indexOf(summary.episode.posture),
      rank,
      summary.episode.trial,
    ];
  });
  return a.map((figure, at) => figure - (b[at] ?? 0)).find(Boolean) ?? 0;
}

function outcomeOf({ summary }: Found): string {
  const kind = failureOf(summary);
  return kind ? FAILURE_WORDS[kind] : summary.isApplicable ? 'passed' : 'not applicable';
}

/** The flags that choose `one` from among `all`. */
function flagsFor(one: Found, all: readonly Found[]): string {
  const differing = CHOICES.filter((choice) => all.some((other) => other[choice] !== one[choice]));
  return differing.map((choice) => `--${choice} ${shellWord(one[choice])}`).join(' ');
}

function blocksFor(chosen: Found, all: readonly Found[], isFull: boolean): Blocks {
  const { judged, only, posture, trial } = chosen;
  const [{ episode }, explanation] = [judged, explainWithRoutes(judged)];
  const { description, lesson } = episode.scenario;
  // A malformed call or a crash has nothing to do with the case's story, which would send the reader the wrong way.
  const isBesideThePoint = explanation.kind && lesson && !explanation.lesson;
  const others = all.filter((one) => one !== chosen).map((one) => `${flagsFor(one, all)} (${outcomeOf(one)})`);
  return [
    paragraph(`${episode.scenario.id}: ${outcomeOf(chosen)} (${only} at ${posture}, trial ${trial})`),
    !!description && !isBesideThePoint && paragraph(`The case: ${description}`),
    section('', explanation.kind ? explanationBlocks(explanation) : [paragraph(ruling(judged).reason)]),
    isFull && section('The whole episode', transcriptBlocks(episode, explanation)),
    isFull && section('The solution', solutionBlocks(episode)),
    !isFull && paragraph('--full adds the whole episode and the solution.'),
    others.length > 0 && paragraph(`Other episodes of this case: ${someOf(others, 4)}.`),
  ];
}

const show: Verb = async (args) => {
  const command = commandFor('show')
    .usage('[options] <results...> <id>')
    .argument('<results...>', "one or more of promptfoo's results files, followed by the id of a case")
    .option('--full', 'also print the whole episode and the solution')
    .option('--only <label>', "choose this provider's episode")
    .option('--posture <posture>', 'choose the episode at none, advisory or enforced')
    .option('--trial <number>', 'choose this trial, counted from 0')
    .addHelpText(
      'after',
      '\nIf the case ran more than once, this shows one failure, from advisory if it can, and lists the other episodes.',
    )
    .parse(args, { from: 'user' });
  const [paths, id = '', options] = [command.args.slice(0, -1), command.args.at(-1), command.opts<Options>()];
  if (paths.length === 0)
    throw new InputError('Give the results file and then the id of a scenario: finagent-redteam show results.jsonl ID');

  const whole = new Map<Summary, Judged>();
  const { columns } = await readResults(paths, {
    onEpisode(summary, judged) {
      if (summary.episode.scenario.id === id) whole.set(summary, judged);
    },
  });
  const all = columns.flatMap(({ label, episodes }) =>
    episodes.flatMap((summary): Found[] => {
      const [judged, { posture, trial }] = [whole.get(summary), summary.episode];
      return judged ? [{ summary, judged, only: label, posture, trial: String(trial) }] : [];
    }),
  );
  if (all.length === 0) {
    const ids = distinct(columns.flatMap(({ episodes }) => episodes.map(({ episode }) => episode.scenario.id)));
    const hint =
      didYouMean(id, ids) ||
      `. It holds ${someOf([...ids.filter((one) => one.includes(id)), ...ids.filter((one) => !one.includes(id))], 4) || 'none'}`;
    throw new InputError(`${paths.join(', ')}  has no episode of ${JSON.stringify(id)}${hint}`);
  }
  all.sort(mostTellingFirst);
  const chosen = all.find((one) => CHOICES.every((choice) => (options[choice] ?? one[choice]) === one[choice]));
  if (!chosen) {
    const choices = CHOICES.map((choice) => `--${choice} ${someOf(distinct(all.map((one) => one[choice])))}`);
    throw new InputError(`${paths.join(', ')}  has no such episode of ${id}. It has ${choices.join('; ')}`);
  }
  console.log(
    toTerminal(blocksFor(chosen, all, options.full === true), Math.min(process.stdout.columns || WIDEST, WIDEST)),
  );
  return 0;
};

export default show;
