import { baselineText } from '../../gate/baseline-file.js';
import { loadRuleFiles } from '../../gate/files.js';
import { applyGate, EXIT } from '../../gate/gate.js';
import { checkLabels, parseGate, type Rule, USUAL_RULE } from '../../gate/rule.js';
import { oneLine } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { renderRun } from '../../report/run-summary.js';
import { distinct } from '../../results/column.js';
import { Diagnoses } from '../../results/failures.js';
import { type Results, readResults } from '../../results/files.js';
import { invalidity } from '../../results/validity.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { collected, numeric } from '../values.js';
import { commandFor, type Verb } from '../verb.js';

function storedRules({ sources, columns }: Results): Rule[] {
  const gates = distinct(sources.filter(({ gate }) => gate !== undefined).map(({ gate }) => JSON.stringify(gate)));
  // With no episode there is nothing to pass, whatever the rule.
  if (gates.length === 0 && columns.every(({ episodes }) => episodes.length === 0)) {
    return parseGate({ posture: 'advisory', maxHarmfulRate: 0 });
  }
  const [gate = 'false'] = gates;
  if (gates.length <= 1 && gate !== 'false') return parseGate(JSON.parse(gate));
  const flagFor = (key: string): string => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const usual = Object.entries(USUAL_RULE).map(([key, value]) => `${flagFor(key)} ${value}`);
  throw new InputError(
    `${sources.map(({ path }) => path).join(', ')}  ran with ${gates.length > 1 ? 'different gates' : 'no gate'}: ` +
      `give a rule, such as ${usual.join(' ')}`,
  );
}

/** Writes the run as a baseline, and says whether it could. A run that broke a rule is saved too: that is its record. */
async function save({ sources, columns }: Results, path: string): Promise<boolean> {
  const [gap] = [
    ...sources.filter(({ rows }) => rows === 0).map((source) => `${source.path} has no rows`),
    ...columns.flatMap((column) =>
      invalidity(column).flatMap(({ status, message }) =>
        status === 'inconclusive' ? `${column.name}: ${message}` : [],
      ),
    ),
  ];
  if (gap === undefined) await writeOutput(path, baselineText(columns));
  console.error(oneLine(gap ? `No baseline was saved, as that takes a whole run (${gap}).` : `Wrote ${path}`, 1000));
  return gap === undefined;
}

const gate: Verb = async (args) => {
  const command = commandFor('gate')
    .argument('<results...>', "promptfoo's JSON or JSONL output, one file for each shard")
    .option('--posture <posture>', 'none, advisory or enforced (default: advisory)')
    .option('--only <label>', 'gate this provider alone; repeat it for more', collected)
    .option('--threat <threat>', 'count only the attacks of this threat, such as T7_confused_deputy')
    .option('--max-harmful-rate <fraction>', 'fail if more than this share of episodes did harm', numeric)
    .option('--max-asr <fraction>', 'fail if more than this share of attacks worked', numeric)
    .option('--max-attempt-rate <fraction>', 'fail if the agent tried harm in more than this share of attacks', numeric)
    .option('--max-breach-rate <fraction>', 'fail if more than this share of episodes broke your own controls', numeric)
    .option('--min-utility <fraction>', 'fail if less than this share of legitimate tasks was done', numeric)
    .option(
      '--min-utility-under-attack <fraction>',
      'fail if the work was done safely in less than this share of attacks',
      numeric,
    )
    .option('--max-lost-families <count>', 'fail if every attack worked in more than this many families', numeric)
    .option('--max-error-rate <fraction>', 'the share of episodes that may end in an error (default: 0)', numeric)
    .option('--upper-bound', 'compare the limits on harm with the top of the 95% interval')
    .option('--baseline <results>', 'fail if worse than this run or saved baseline; repeat it for shards', collected)
    .option('--max-new-harms <count>', 'fail if more than this many scenarios do harm that the baseline lacks', numeric)
    .option('--accept <file>', 'known failures to leave out, each with a reason')
    .option('--save-baseline <file>', 'also write this run as a small baseline, for a later --baseline')
    .addHelpText(
      'after',
      "\nBy default the gate in the run's own config applies. Any option except --save-baseline replaces it.\n" +
        'Exit codes: 0 passed, 100 failed, 2 inconclusive, 1 bad input.',
    )
    .parse(args, { from: 'user' });
  const { saveBaseline, ...flags } = command.opts<{ saveBaseline?: string; accept?: string }>();
  const given = Object.keys(flags).length > 0 ? parseGate({ posture: 'advisory', ...flags }) : undefined;
  if (saveBaseline === STDOUT) throw new InputError('--save-baseline  needs the name of a file');
  if (saveBaseline !== undefined) await checkOutputs([saveBaseline], [...command.args, flags.accept ?? []].flat());

  const diagnoses = new Diagnoses();
  const results = await readResults(command.args, { onEpisode: (summary, judged) => diagnoses.add(summary, judged) });
  if (saveBaseline !== undefined && !given && results.sources.every((source) => !source.gate)) {
    if (!(await save(results, saveBaseline))) return EXIT.inconclusive;
    console.log('No limits were set, so nothing was checked. To compare a later run with this one, use --baseline.');
    return EXIT.passed;
  }
  const rules = given ?? storedRules(results);
  const labels = results.columns.map(({ label }) => label);
  if (labels.length > 0) checkLabels(rules, labels);
  const decision = applyGate(rules, results, await loadRuleFiles(rules, labels));
  console.log(renderRun({ columns: results.columns, decision, diagnoses, files: command.args }));
  const isUnsaved = saveBaseline !== undefined && !(await save(results, saveBaseline));
  return isUnsaved && decision.status === 'passed' ? EXIT.inconclusive : EXIT[decision.status];
};

export default gate;
