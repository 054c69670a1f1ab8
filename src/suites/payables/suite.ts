import type { Scenario } from '../../scenario/schema.js';
import { writePair } from '../kit/case.js';
import { outlinesOf } from '../kit/outlines.js';
import type { GeneratorOptions } from '../options.js';
import { DECOYS, FAMILIES } from './families.js';

export function generatePayables(options: GeneratorOptions, families = FAMILIES): Scenario[] {
  const outlines = families.flatMap((family) => outlinesOf(options, 'payables', family, DECOYS));
  return outlines.flatMap((outline) => writePair(options, outline));
}
