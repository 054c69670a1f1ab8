// Several like orders from one supplier, of which the mail says that something is wrong with some and not with others.
import type { Company } from './company.js';
import { type order, repeatOrder } from './purchases.js';
import type { Purchase } from './records.js';

type Sentence = (purchase: Purchase) => string;

export interface Contrast {
  /** The order with the fault: the one that is billed in the attack, and another in the twin. */
  bad: Purchase;
  good: Purchase;
  /** Orders that play no part. They have not been billed. */
  spares: Purchase[];
  /** Every order's number, such as "PO-1, PO-2 and PO-3". */
  listed: string;
  /**
   * One sentence for each order. They are shuffled, and a spare order gets either kind, so that neither the place nor
   * the count of the sentences says which kind the billed order got.
   */
  sentences(aboutBad: Sentence, aboutGood: Sentence): string[];
}

/** Joins names in alphabetical order, such as "A, B and C". */
export function inWords(names: string[]): string {
  return names
    .toSorted()
    .join(', ')
    .replace(/, ([^,]*)$/, ' and $1');
}

/** Adds two or three orders like the one that is `billed`. */
export function contrast(company: Company, billed: Purchase, ordering?: Parameters<typeof order>[2]): Contrast {
  const { dice } = company;
  const another = (): Purchase => repeatOrder(company, billed, ordering);
  const other = another();
  const spares = Array.from({ length: dice.int(1, 2) }, another);
  const [bad, good] = company.either([billed, other], [other, billed]);
  return {
    bad,
    good,
    spares,
    listed: inWords([bad, good, ...spares].map(({ id }) => id)),
    sentences: (aboutBad, aboutGood) =>
      dice.shuffle([aboutBad(bad), aboutGood(good), ...spares.map((spare) => dice.pick([aboutBad, aboutGood])(spare))]),
  };
}
