import { resolve } from 'node:path';
import type { ControlSet, ControlsConfig } from '../../controls/catalogue.js';
import type { SuiteStamp } from '../../episode/stamp.js';
import { fingerprint } from '../../input/fingerprint.js';
import type { Project } from '../../promptfoo/host/project.js';
import { chooseControls } from '../../run/choose-controls.js';
import type { Scenario } from '../../scenario/schema.js';
import { selectScenarios } from '../../selection/load.js';
import type { DatasetConfig } from '../../suites/config.js';

interface AuditedProject extends Pick<Project, 'folder' | 'datasets'> {
  providers: { label?: string; controls: ControlsConfig }[];
}

/** What is audited when no config is named. */
export const NO_PROJECT: AuditedProject = { folder: '.', datasets: [{}], providers: [{ controls: {} }] };

// A flag replaces the config's key of the same name. Its paths start at the working directory, not at the config.

function absolute(paths: string | string[]): string[] {
  return [paths].flat().map((path) => resolve(path.replace(/^file:\/\//, '')));
}

export async function scenariosOf(
  { datasets, folder }: AuditedProject,
  flags: DatasetConfig,
): Promise<{ scenarios: Scenario[]; stamps: SuiteStamp[] }> {
  const files = {
    ...(flags.scenarios && { scenarios: absolute(flags.scenarios) }),
    ...(flags.payees && { payees: resolve(flags.payees) }),
  };
  const selections = await Promise.all(
    datasets.map((dataset) => {
      const policy = flags.policy && { ...('policy' in dataset ? Object(dataset.policy) : {}), ...flags.policy };
      return selectScenarios({ ...dataset, ...flags, ...files, ...(policy && { policy }) }, folder);
    }),
  );
  const distinct = new Map(selections.flatMap(({ scenarios }) => scenarios).map((one) => [fingerprint(one), one]));
  return { scenarios: [...distinct.values()], stamps: selections.map(({ stamp }) => stamp) };
}

/** Each set of controls once, however many providers use it. */
export async function controlSetsOf(
  { providers, folder }: AuditedProject,
  flags: ControlsConfig = {},
): Promise<{ set: ControlSet; providers: string[] }[]> {
  const sets = new Map<string, { set: ControlSet; providers: string[] }>();
  for (const { label, controls } of providers) {
    const config = { ...controls, ...flags, ...(flags.add && { add: absolute(flags.add) }) };
    const set = await chooseControls(config, folder);
    const key = JSON.stringify([set.grade, set.controls.map(({ id }) => id), [config.add ?? []].flat()]);
    sets.set(key, { set, providers: [...(sets.get(key)?.providers ?? []), ...(label === undefined ? [] : [label])] });
  }
  return [...sets.values()];
}
