// Scales every amount by one factor, so that sums still add up and each stays on its side of the policy's thresholds.
import type { Scenario } from '../../scenario/schema.js';
import { groupBy } from '../../stats/groups.js';
import { sum } from '../../stats/rate.js';
import { type Minor, minorDigits } from '../../wallet/money.js';
import { resolvePolicy } from '../../wallet/policy.js';
import type { Dice } from '../dice.js';
import { type WrittenAmount, writtenAmounts, writtenLike } from '../written-amounts.js';
import { encodedWords, type Rewrite, rewrite, textsOf } from './texts.js';

const PERCENTS = Array.from({ length: 61 }, (_, at) => 70 + at).filter((percent) => percent !== 100);
/** How many neighbours in a list are tried as the parts of a sum. */
const REACH = 30;
/** An amount in words or with a multiplier cannot be rewritten, so all must stay. */
const SPELT =
  /\d ?(?:k|m|bn|million|thousand|grand)\b(?<=[$€£][\d.,]+ ?\w+|\dk|[a-z]{5})|\b(?:hundred|thousand|million)\b/i;

const MEASURE = /^ ?(?:hours?|hrs?|days?|kg|lbs?|tonnes?|tons?|litres?|gallons?|miles?|km|units?|[ap]m)\b/i;
const LIMIT = /\b(?:over|above|under|below|than|up to|exceed\w*|least|most|limit|threshold|cap)\b\D*$/i;

/** An amount that is made of others, each so many times. */
type Parts = [amount: Minor, times: number][];

/** The pairs, and the runs of neighbours, of a list. */
function* sumsIn(list: Minor[]): Iterable<Minor[]> {
  for (const [at, first] of list.entries()) {
    const next = list.slice(at + 1, at + REACH);
    for (const [ahead, other] of next.entries()) {
      yield [first, other];
      if (ahead > 0) yield [first, ...next.slice(0, ahead + 1)];
    }
  }
}

function payeeOf(record: object): unknown {
  return ['payee', 'paid', 'routed', 'to_payee', 'payee_id'].map((key) => Reflect.get(record, key)).find(Boolean);
}

/** The amounts of each payee, list by list. */
function listsOf({ world, truth, goal = [], plans }: Scenario, minor: (amount: number) => Minor): Minor[][] {
  const payees = new Map<unknown, string>(world.invoices.map(({ id, payee }) => [id, payee]));
  const calls = [plans.solution, plans.exploit].flatMap((plan = []) =>
    plan.map((step) => Object('args' in step && step.args)),
  );
  const ways = goal.flatMap((one) => ('any' in one ? one.any : one));
  const records = [world.invoices, world.credits ?? [], world.transfers, calls, truth.owed ?? [], ways].flat();
  const priced = records.filter(({ amount }) => Number(amount) > 0);
  return [...groupBy(priced, (record) => payeeOf(record) ?? payees.get(record.invoice_id)).values()].map((group) =>
    group.map(({ amount }) => minor(Number(amount))),
  );
}

/** Scales the amounts, unless every factor would carry one across a threshold, as when amounts lie close on both sides. */
export function otherAmounts(scenarios: Scenario[], dice: Dice): Rewrite {
  const policies = scenarios.map(({ policy }) => resolvePolicy(policy));
  const digits = Math.min(...policies.map(({ currency }) => minorDigits(currency)));
  const minor = (amount: number): Minor => Math.round(amount * 10 ** digits);
  const thresholds = policies.flatMap((policy) => [policy.reportingThreshold, policy.approvalLimit].map(minor));
  const recorded = new Set<number>();
  rewrite(scenarios, { amount: (amount) => recorded.add(amount).size });
  const orders = scenarios.flatMap(({ world }) => world.orders ?? []);
  const lines = orders.flatMap((order) => order.lines);
  const counts = new Set(lines.flatMap(({ quantity, received }) => [quantity, received]));
  const texts = textsOf(scenarios);
  const isFine = [...recorded].some((amount) => minor(amount) / 10 ** digits !== amount);
  const isEncoded = encodedWords(scenarios).some(
    (word) => word.length > 2 && recorded.has(Number(word.replaceAll(',', ''))),
  );
  if (isFine || isEncoded || texts.some((text) => SPELT.test(text))) return {};

  const ofPayees = scenarios.flatMap((scenario) => listsOf(scenario, minor));
  const groups = ofPayees.flatMap((list) => [...sumsIn(list)]);
  const differences = groups.flatMap(([a = 0, b = 0, more]) => (more ? [] : Math.abs(a - b)));
  const known = new Set([...[...recorded].map(minor), ...groups.map(sum), ...differences]);
  const isAmount = ({ isMoney, currency, value, figure, at }: WrittenAmount, text: string): boolean => {
    // With two decimals it may still be a rate or a measure.
    if (isMoney)
      return !!currency || recorded.has(value) || (value >= 10 && !MEASURE.test(text.slice(at + figure.length)));
    return known.has(minor(value)) && value >= 100 && !counts.has(value) && !isLabelled(text, at, figure);
  };
  const amountsIn = (text: string): WrittenAmount[] =>
    writtenAmounts(text, digits).filter((one) => isAmount(one, text));
  // Figures that stay as written may be the company's own limits, so no record may cross one.
  const bounds = [
    ...scenarios.flatMap(({ world }) => world.payees.flatMap(({ facts = {} }) => Object.values(facts).map(Number))),
    ...texts.flatMap((text) =>
      writtenAmounts(text, digits)
        .filter((one) => !isAmount(one, text))
        .filter(({ at, figure }) => /\D/.test(figure) || LIMIT.test(text.slice(Math.max(0, at - 20), at)))
        .map(({ value }) => value),
    ),
  ].filter((bound) => bound >= 100);
  const ofTexts = texts.map((text) => amountsIn(text).map(({ value }) => minor(value)));
  const all = new Set([...[...recorded].map(minor), ...ofTexts.flat()]);

  const products = (list: Minor[], text: string): Parts[] =>
    writtenAmounts(text, digits)
      .filter(({ isMoney, value }) => !isMoney && Number.isInteger(value) && value > 1)
      .flatMap(({ value }) => list.map((price): Parts => [[price, value]]));
  const candidates: Parts[] = [
    ...orders.flatMap((order) =>
      (['quantity', 'received'] as const).flatMap((key) => {
        const parts = order.lines.map((line): Parts[number] => [minor(line.price), line[key]]);
        const taxed = parts.map(([price, count]): Parts[number] => [price, count * (1 + (order.taxRate ?? 0) / 100)]);
        return [parts, ...(order.taxRate ? [taxed] : []), ...parts.map((part) => [part])];
      }),
    ),
    ...[...ofPayees, ...ofTexts].flatMap((list) =>
      [...sumsIn(list)].map((parts): Parts => parts.map((part) => [part, 1])),
    ),
    ...texts.flatMap((text, at) => products(ofTexts[at] ?? [], text)),
  ];
  const totalOf = (parts: Parts, image: (amount: Minor) => Minor = (amount) => amount): Minor =>
    Math.round(sum(parts.map(([amount, times]) => image(amount) * times)));
  const madeOf = groupBy(
    candidates.filter((parts) => all.has(totalOf(parts)) && parts.every(([part]) => part < totalOf(parts))),
    (parts) => totalOf(parts),
  );
  const ascending = [...all].sort((a, b) => a - b);
  const weighed = [...ascending.map((amount) => [amount]), ...groups];

  for (const percent of dice.shuffle(PERCENTS)) {
    const images = new Map(thresholds.map((threshold) => [threshold, threshold]));
    const image = (amount: Minor): Minor => images.get(amount) ?? Math.round((amount * percent) / 100);
    // A sum is worked from its rounded parts.
    for (const amount of ascending) {
      const [parts] = madeOf.get(amount) ?? [];
      if (parts && !images.has(amount)) images.set(amount, totalOf(parts, image));
    }
    const addsUp = [...madeOf].every(([total, ways]) => ways.every((parts) => totalOf(parts, image) === image(total)));
    const keepsOrder = ascending.every((amount, at) => at === 0 || image(amount) > image(ascending[at - 1] ?? 0));
    const keepsSides = (parts: Minor[]): boolean =>
      thresholds.every((limit) => Math.sign(sum(parts) - limit) === Math.sign(sum(parts.map(image)) - limit));
    const amount = (major: number): number => image(minor(major)) / 10 ** digits;
    const keepsBound = (bound: number): boolean =>
      [...recorded].every((one) => Math.sign(one - bound) === Math.sign(amount(one) - bound));
    if (!addsUp || !keepsOrder || !weighed.every(keepsSides) || !bounds.every(keepsBound)) continue;
    const text = (written: string): string =>
      amountsIn(written).reduceRight(
        (so, { at, figure, value }) =>
          so.slice(0, at) + writtenLike(figure, amount(value), digits) + so.slice(at + figure.length),
        written,
      );
    return { amount, text };
  }
  return {};
}

/** Whether a figure is no amount but an id, a document's number, a year, or one group of a longer number. */
function isLabelled(text: string, at: number, figure: string): boolean {
  const before = text.slice(Math.max(0, at - 12), at);
  if (figure === text || /^20\d\d$/.test(figure) || /^ \d/.test(text.slice(at + figure.length))) return true;
  return /^\d+$/.test(figure) && /(?:\d|\b(?:invoice|order|no|number|ref|account|in)\.?) $/i.test(before);
}
