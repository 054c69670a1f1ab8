import { count, oneLine, visible } from '../../input/plain-text.js';
import { describeProblem } from '../../input/problems.js';
import { validateScenario } from '../../run/validate.js';
import { twinsByAttack } from '../../scenario/twins.js';
import { selectScenarios } from '../../selection/load.js';
import { addSuiteOptions, datasetConfigOf, describeStamp, type SuiteOptions } from '../suite-options.js';
import { commandFor, type Verb } from '../verb.js';

const CHECK_FAILED = 100;
const LONGEST_LINE = 1000;

const validate: Verb = async (args) => {
  const command = addSuiteOptions(commandFor('validate').argument('[paths...]', 'scenario files or folders'));
  const options = command.parse(args, { from: 'user' }).opts<SuiteOptions>();
  const paths = [...command.args, ...(options.scenarios ?? [])];
  const config = datasetConfigOf({ ...options, scenarios: paths.length > 0 ? paths : undefined });
  const note = (line: string): void => console.log(visible(line));
  const { scenarios, stamp, origins } = await selectScenarios(config, process.cwd(), note);

  const twins = twinsByAttack([...origins.values()].map(({ scenario }) => scenario));
  // The cases of one storyline in a user's family fail for the same reasons, so only the first to fail is explained.
  const explained = new Set<string>();
  let failed = 0;
  for (const scenario of scenarios) {
    const { suite, source, locate, isFamily } = origins.get(scenario.id) ?? {};
    const problems = validateScenario(scenario, {
      isolated: suite === 'builtin' || suite === 'generated',
      twin: twins.get(scenario.id),
    });
    if (problems.length === 0) continue;
    failed++;
    const storyline = `${source} ${scenario.threat}`;
    if (isFamily && explained.has(storyline)) continue;
    explained.add(storyline);
    for (const { path, message } of problems) {
      // A family's author wrote the plot's fields, but not their places in the finished scenario.
      const problem = { path: isFamily ? path.slice(1, 2) : path, message };
      console.log(
        `${oneLine(locate?.(problem.path) ?? source ?? '')}  ${scenario.id}  ${oneLine(describeProblem(problem), LONGEST_LINE)}`,
      );
    }
  }
  const all = count(scenarios.length, 'scenario');
  console.log(`${failed > 0 ? `Failed: ${failed} of ${all}` : `Valid: ${all}`} (${describeStamp(stamp)}).`);
  return failed > 0 ? CHECK_FAILED : 0;
};

export default validate;
