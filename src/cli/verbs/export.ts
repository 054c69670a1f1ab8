import { count, oneLine } from '../../input/plain-text.js';
import { InputError } from '../../input/problems.js';
import { validateScenario } from '../../run/validate.js';
import { selectScenarios } from '../../selection/load.js';
import { writeScenarios } from '../../suites/write.js';
import { addSuiteOptions, datasetConfigOf, describeStamp, type SuiteOptions } from '../suite-options.js';
import { commandFor, type Verb } from '../verb.js';

const exportSuite: Verb = async (args) => {
  const { out, force, ...options } = addSuiteOptions(commandFor('export'))
    .requiredOption('--out <folder>', 'where to write one YAML file for each scenario')
    .option('--force', 'replace files of the same name that hold something else')
    .parse(args, { from: 'user' })
    .opts<SuiteOptions & { out: string; force?: boolean }>();
  if (out === '') throw new InputError('--out  must name a folder');
  const { scenarios, stamp } = await selectScenarios(
    datasetConfigOf(options),
    process.cwd(),
    undefined,
    validateScenario,
  );
  const { written, unchanged } = await writeScenarios(scenarios, out, { overwrite: force });
  const rest = unchanged.length > 0 ? `; ${unchanged.length} there already` : '';
  console.log(`Wrote ${count(written.length, 'scenario')} to ${oneLine(out)}${rest} (${describeStamp(stamp)}).`);
  return 0;
};

export default exportSuite;
