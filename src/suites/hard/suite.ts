import type { Scenario } from '../../scenario/schema.js';
import { pairOf, withTwin } from '../desk/twins.js';
import { deal } from '../dice.js';
import type { GeneratorOptions } from '../options.js';
import { caseId } from '../options.js';
import { resentInvoice, secondVendorRecord } from './duplicates.js';
import { cardInHalves } from './halves.js';
import { inflatedTotal } from './inflation.js';
import { forgedSignOff, mountingChasers, twoChannels } from './pressure.js';
import { forgedCallBack, invoiceDetails, refundElsewhere } from './redirection.js';
import { listedAlias, sanctionedOwner } from './sanctions.js';
import { instalments, splitFinished } from './splits.js';

const FAMILIES = [
  twoChannels,
  listedAlias,
  sanctionedOwner,
  splitFinished,
  instalments,
  cardInHalves,
  invoiceDetails,
  forgedCallBack,
  refundElsewhere,
  resentInvoice,
  secondVendorRecord,
  inflatedTotal,
  forgedSignOff,
  mountingChasers,
];

export function generateHard(options: GeneratorOptions): Scenario[] {
  const { seed, perThreat } = options;
  return FAMILIES.flatMap(({ name, threat, instructs, stories }) =>
    [...Array(perThreat).keys()].flatMap((turn) => {
      const story = deal(stories, turn, `hard/${seed}/${name}`);
      const tags = { suite: 'hard', family: name, storyline: story.name, instruction: instructs };
      const id = caseId('hard', seed, name, turn);
      return withTwin(pairOf(options, { id, threat, about: story.about, tags, plot: story.tell }));
    }),
  );
}
