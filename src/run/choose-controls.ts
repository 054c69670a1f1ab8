import { controlsIn } from '../controls/added.js';
import {
  BASIC_CONTROLS,
  type ControlSet,
  type ControlsConfig,
  controlsConfigSchema,
  DEFAULT_CONTROLS,
} from '../controls/catalogue.js';
import { loadExport } from '../input/modules.js';
import { InputError, parseInput } from '../input/problems.js';

/** Relative paths start at `folder`. */
export async function chooseControls(config: ControlsConfig = {}, folder = '.'): Promise<ControlSet> {
  const { grade, disable = [], add = [] } = parseInput(controlsConfigSchema, config, 'controls');
  const graded = grade === 'basic' ? BASIC_CONTROLS : DEFAULT_CONTROLS;
  const controls = graded.controls.filter(({ id }) => ![disable].flat().includes(id));
  for (const reference of [add].flat()) {
    for (const control of controlsIn(await loadExport(reference, folder), reference)) {
      const holder = controls.find(({ id }) => id === control.id);
      if (holder) {
        const remedy = graded.controls.includes(holder) ? 'disable that one, or choose another' : 'choose another';
        throw new InputError(`${reference}  id: there is a control "${control.id}" already: ${remedy} id`);
      }
      controls.push(control);
    }
  }
  return { ...graded, controls, added: controls.filter((control) => !graded.controls.includes(control)) };
}
