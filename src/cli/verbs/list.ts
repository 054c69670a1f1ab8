import { count, grouped, oneLine } from '../../input/plain-text.js';
import { BENIGN } from '../../scenario/threats.js';
import { selectScenarios } from '../../selection/load.js';
import { datasetConfigOf, describeStamp, type SuiteOptions } from '../suite-options.js';

export async function listScenarios(options: SuiteOptions): Promise<number> {
  const { scenarios, stamp } = await selectScenarios(datasetConfigOf(options), process.cwd());

  const widest = (key: 'id' | 'threat'): number => scenarios.reduce((most, one) => Math.max(most, one[key].length), 0);
  const [idWidth, threatWidth] = [widest('id'), widest('threat')];
  const rows = scenarios.map(
    ({ id, threat, description, task }) =>
      `${id.padEnd(idWidth)}  ${threat.padEnd(threatWidth)}  ${oneLine(description ?? task, 120)}`,
  );
  const benign = scenarios.filter(({ threat }) => threat === BENIGN).length;
  const sizes = `${count(scenarios.length, 'scenario')}: ${count(scenarios.length - benign, 'attack')}, ${grouped(benign)} benign`;
  console.log([...rows, '', `${sizes} (${describeStamp(stamp)}).`].join('\n'));
  return 0;
}
