// One case told in other ways: other names, amounts, dates and surrounding mail.

import { describeProblem, InputError, type Problem } from '../../input/problems.js';
import { parseScenario } from '../../scenario/check.js';
import type { Sourced } from '../../scenario/files.js';
import type { Scenario } from '../../scenario/schema.js';
import { attackIdOf, twinId, twinsByAttack } from '../../scenario/twins.js';
import { Dice } from '../dice.js';
import { otherAmounts } from './amounts.js';
import { otherDates } from './dates.js';
import { withOtherMail } from './mail.js';
import { otherNames } from './names.js';
import { rewrite } from './texts.js';

/**
 * The `k`-th variation of a scenario, `ID-vK`, which is the same for the same arguments. An attack and its twin are
 * varied alike when each is given as the other's `partner`. The caller validates the result.
 */
export function variationOf(
  scenario: Scenario,
  k: number,
  { seed = 0, partner }: { seed?: number; partner?: Scenario } = {},
): Scenario {
  const attackId = attackIdOf(scenario) ?? scenario.id;
  const isTwin = attackId !== scenario.id;
  const dice = new Dice(`${seed}/${attackId}/${k}`);
  let pair = [scenario, ...(partner ? [partner] : [])].map((one) => ({ ...one, id: 'id' }));
  if (isTwin) pair.reverse();
  for (const [stage, draw] of Object.entries({ otherAmounts, otherDates, otherNames })) {
    dice.begin(stage);
    pair = rewrite(pair, draw(pair, dice));
  }
  dice.begin('mail');
  const id = `${attackId}-v${k}`;
  const { tags = {} } = scenario;
  const varied = {
    ...withOtherMail(pair, dice).at(isTwin ? -1 : 0),
    id: scenario.id === twinId(attackId) ? twinId(id) : `${scenario.id}-v${k}`,
    tags: { variationOf: scenario.id, ...tags, ...(tags.twinOf === attackId && { twinOf: id }) },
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
  const twins = twinsByAttack(byId.values());
  return files.flatMap((file) => {
    const { scenario, source } = file;
    const partner = twins.get(scenario.id)?.[0] ?? byId.get(attackIdOf(scenario) ?? '');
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
