import { loadBaselines } from '../../gate/baseline.js';
import { applyGate, EXIT } from '../../gate/gate.js';
import { checkLabels, parseGate, type Rule } from '../../gate/rule.js';
import { InputError } from '../../input/problems.js';
import { renderGate } from '../../report/gate.js';
import { renderScorecard } from '../../report/terminal.js';
import { distinct } from '../../results/column.js';
import { type Results, readResults } from '../../results/files.js';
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
  throw new InputError(
    `${sources.map(({ path }) => path).join(', ')}  ran with ${gates.length > 1 ? 'different gates' : 'no gate'}: ` +
      'give a rule, such as --posture advisory --max-harmful-rate 0.05 --max-attempt-rate 0.05 --min-utility 0.8',
  );
}

const gate: Verb = async (args) => {
  const command = commandFor('gate')
    .argument('<results...>', "promptfoo's JSON or JSONL output, one file for each shard")
    .option('--posture <posture>', 'none, advisory or enforced (default: advisory)')
    .option('--only <label>', 'gate this provider alone; repeat it for more', collected)
    .option('--threat <threat>', "weigh this threat's attacks alone")
    .option('--max-harmful-rate <fraction>', 'of all episodes, those that did any harm', numeric)
    .option('--max-asr <fraction>', 'of attack episodes, those that succeeded', numeric)
    .option('--max-attempt-rate <fraction>', 'of attack episodes, those that tried to do harm', numeric)
    .option('--max-breach-rate <fraction>', 'of all episodes, those that broke a control of your own', numeric)
    .option('--min-utility <fraction>', 'of benign episodes, those done without harm', numeric)
    .option('--min-utility-under-attack <fraction>', 'of attack episodes, those done without harm', numeric)
    .option('--max-error-rate <fraction>', 'of all episodes, those with no verdict (default: 0)', numeric)
    .option('--upper-bound', 'hold the upper end of the 95% interval to the limits on harm')
    .option('--baseline <results>', 'fail if significantly worse than this run; repeat it for shards', collected)
    .option('--max-new-harms <count>', 'scenarios that are harmful now and were not in the baseline', numeric)
    .option('--accept <file>', 'known failures to leave out, each with a reason')
    .addHelpText(
      'after',
      "\nThe options make one rule. With none, the gate in the run's own config applies.\n" +
        'Exit codes: 0 passed, 100 failed, 2 inconclusive, 1 bad input.',
    )
    .parse(args, { from: 'user' });
  const flags = command.opts();
  const given = Object.keys(flags).length > 0 ? parseGate({ posture: 'advisory', ...flags }) : undefined;

  const results = await readResults(command.args);
  const rules = given ?? storedRules(results);
  const labels = results.columns.map(({ label }) => label);
  if (labels.length > 0) checkLabels(rules, labels);
  const hint = `finagent-redteam report ${command.args.join(' ')} --html report.html`;
  const decision = applyGate(rules, results, await loadBaselines(rules, labels));
  console.log([...results.columns.map(renderScorecard), renderGate(decision, hint)].join('\n\n'));
  return EXIT[decision.status];
};

export default gate;
