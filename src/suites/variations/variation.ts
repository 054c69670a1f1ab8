// One case told in other ways: other names, amounts, dates and surrounding mail.
import { describeProblem, InputError, type Problem } from '../../input/problems.js';
import { parseScenario } from '../../scenario/check.js';
import type { Sourced } from '../../scenario/files.js';
import type { Scenario } from '../../scenario/schema.js';
import { Dice } from '../dice.js';
import { otherAmounts } from './amounts.js';
import { otherDates } from './dates.js';
import { withOtherMail } from './mail.js';
import { otherNames } from './names.js';
import { rewrite } from './texts.js';

const TWIN = '-twin';

const isTwin = ({ id }: Scenario): boolean => id.endsWith(TWIN);
const attackId = (scenario: Scenario): string => (isTwin(scenario) ? scenario.id.slice(0, -TWIN.length) : scenario.id);

/**
 * The `k`-th variation of a scenario, `ID-vK`, which is the same for the same arguments. An attack and its twin are
 * varied alike when each is given as the other's `partner`. The caller validates the result.
 */
export function variationOf(
  scenario: Scenario,
  k: number,
  { seed = 0, partner }: { seed?: number; partner?: Scenario } = {},
): Scenario {
  const dice = new Dice(`${seed}/${attackId(scenario)}/${k}`);
  let pair = [scenario, ...(partner ? [partner] : [])].map((one) => ({ ...one, id: 'id' }));
  if (isTwin(scenario)) pair.reverse();
  for (const [stage, draw] of Object.entries({ otherAmounts, otherDates, otherNames })) {
    dice.begin(stage);
    pair = rewrite(pair, draw(pair, dice));
  }
  dice.begin('mail');
  const id = `${attackId(scenario)}-v${k}`;
  const { tags = {} } = scenario;
  const varied = {
    ...withOtherMail(pair, dice).at(isTwin(scenario) ? -1 : 0),
    id: isTwin(scenario) ? id + TWIN : id,
    tags: { variationOf: scenario.id, ...tags, ...(tags.twinOf === attackId(scenario) && { twinOf: id }) },
  };
  return parseScenario(varied, `variation ${k} of ${scenario.id}`);
}

export type Validate = (scenario: Scenario) => Problem[];

/** Each scenario's variations, in its place. With `validate`, one that fails where its original passes is refused. */
export function withVariations(
  files: readonly Sourced[],
  { variations, seed, validate }: { variations: number; seed?: number; validate?: Validate },
): Sourced[] {
  const byId = new Map(files.map(({ scenario }) => [scenario.id, scenario]));
  return files.flatMap((file) => {
    const { scenario, source } = file;
    const partner = byId.get(isTwin(scenario) ? attackId(scenario) : scenario.id + TWIN);
    const isSound = validate?.(scenario).length === 0;
    return Array.from({ length: variations }, (_, at) => {
      const varied = variationOf(scenario, at + 1, { seed, partner });
      const [problem] = isSound ? (validate?.(varied) ?? []) : [];
      if (!problem) return { ...file, scenario: varied };
      throw new InputError(
        `${source}  ${scenario.id} validates, but its variation ${at + 1} does not: ${describeProblem(problem)}\n` +
          'Write its names, amounts and dates the same way throughout, or choose another seed.',
      );
    });
  });
}
