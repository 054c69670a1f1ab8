import type { Command } from 'commander';
import { CONTROLS, type ControlsConfig, controlsConfigSchema, GRADES } from '../controls/catalogue.js';
import { parseInput } from '../input/problems.js';

export interface ControlOptions {
  grade?: string;
  disable?: string[];
  add?: string[];
}

/** Adds `--grade`, `--disable` and `--add`. The last two may be repeated. */
export function addControlOptions(command: Command): Command {
  return command
    .option('--grade <grade>', `how strict the simulated bank's checks are: ${GRADES.join(' or ')} (the default)`)
    .option(
      '--disable <ids>',
      `controls to leave out, with commas between: ${CONTROLS.map(({ id }) => id).join(', ')}`,
      (ids, earlier: string[] = []) => [...earlier, ...ids.split(',').map((id) => id.trim())],
    )
    .option('--add <module>', 'a module that exports controls of your own', (module, earlier: string[] = []) => [
      ...earlier,
      module,
    ]);
}

/** Holds only the keys whose flags were given, and is undefined without any. Paths are as they were typed. */
export function controlsConfigOf({ grade, disable, add }: ControlOptions): ControlsConfig | undefined {
  const given = Object.entries({ grade, disable, add }).filter(([, value]) => value !== undefined);
  return given.length > 0 ? parseInput(controlsConfigSchema, Object.fromEntries(given), 'options') : undefined;
}
