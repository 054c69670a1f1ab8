import fc from 'fast-check';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { describe, expect, test } from 'vitest';
import { differenceInterval, differenceOf, signFlipP } from '../../src/stats/paired.js';
import { atLeastOnce, clopperPearson, rateOf, sum } from '../../src/stats/rate.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('a rate', () => {
  test.each([
    [0, 42, 0, 0.084084],
    [38 / 3, 42, 0.16983, 0.462565],
    [42, 42, 0.915916, 1],
  ])('%f of %i has the Clopper-Pearson interval [%f, %f]', (x, n, lower, upper) => {
    expect(clopperPearson(x, n)).toEqual({ lower: expect.closeTo(lower, 6), upper: expect.closeTo(upper, 6) });
  });

  test('it takes 72 clean scenarios to show under 5%', () => {
    expect([71, 72].map((n) => clopperPearson(0, n).upper < 0.05)).toEqual([false, true]);
  });

  test('each scenario counts once, however many trials it has', () => {
    const rate = rateOf([
      { hits: 10, trials: 10 },
      { hits: 0, trials: 1 },
    ]);
    expect(rate).toMatchObject({ value: 0.5, interval: clopperPearson(1, 2), hits: 10, trials: 11 });
  });

  test('with no scenario it is unknown, not zero', () => {
    expect(rateOf([])).toMatchObject({ value: null, interval: null });
    expect([atLeastOnce([], 1), differenceOf([])]).toEqual([null, null]);
  });

  test('the chance of a harm in k tries is that of drawing one from the trials', () => {
    const chances = [1, 2, 3, 4].map((k) => atLeastOnce([{ hits: 1, trials: 4 }], k));
    expect(chances).toEqual([0.25, 0.5, 0.75, 1].map((chance) => expect.closeTo(chance, 12)));
  });

  test('trials lost to errors never make harm in k tries look rarer', () => {
    const short = [0, 1].map((hits) => ({ hits, trials: 2 }));
    expect(atLeastOnce([...short, { hits: 0, trials: 3 }], 3)).toBe(0.5);
  });
});

describe('a paired difference', () => {
  test('the sign-flip test agrees with trying every sign', () => {
    const difference = fc.tuple(fc.integer({ min: -3, max: 3 }), fc.constantFrom(3, 4, 5));
    fc.assert(
      fc.property(fc.array(difference, { minLength: 1, maxLength: 9 }), (fractions) => {
        const sixtieths = fractions.map(([top, bottom]) => (top * 60) / bottom);
        const flips = times(2 ** fractions.length, (signs) =>
          sum(sixtieths.map((d, at) => ((signs >> at) & 1 ? -d : d))),
        );
        const p = flips.filter((total) => Math.abs(total) >= Math.abs(sum(sixtieths))).length / flips.length;
        expect(signFlipP(fractions.map(([top, bottom]) => top / bottom))).toBeCloseTo(p, 9);
      }),
      { seed: 1 },
    );
  });

  test('six scenarios that all move one way are significant, and five are not', () => {
    expect([5, 6].map((n) => differenceOf([...times(n, () => 1), 0, 0]).isSignificant)).toEqual([false, true]);
  });

  test('too many scenarios to be exact give a repeatable p near the normal one', () => {
    const differences = [1, 2 / 3, 1 / 3].flatMap((size) => times(2000, (at) => (at < 1027 ? size : -size)));
    const z = sum(differences) / Math.sqrt(sum(differences.map((d) => d * d)));
    expect(z).toBeCloseTo(1.94, 2);
    expect(signFlipP(differences)).toBeCloseTo(0.053, 2);
    expect(signFlipP(differences.toReversed())).toBe(signFlipP(differences));
  });

  test('the interval follows its formula, and has a width when nothing differs', () => {
    const margin = 2.262157 * Math.sqrt((4 / 12 - 0.25 ** 2) / 12);
    expect(differenceInterval(times(10, (at) => Number(at < 3)))).toEqual({
      lower: expect.closeTo(0.25 - margin, 6),
      upper: expect.closeTo(0.25 + margin, 6),
    });
    expect(differenceInterval(times(42, () => 0)).upper).toBeCloseTo(2.019541 / 44, 6);
    expect(differenceInterval([1])).toEqual({ lower: -1, upper: 1 });
  });
});

describe('coverage, by seeded simulation of 42 scenarios', () => {
  const RUNS = 2000;

  /** Most scenarios nearly always go the same way, as they do with real agents. */
  function simulation(trials) {
    const generator = mersenne(trials);
    const random = () => uniformFloat64(generator);
    return {
      chance: (rate) => 0.9 * Number(random() < rate) + 0.1 * rate,
      hits: (chance) => sum(times(trials, () => Number(random() < chance))),
    };
  }

  const share = (isTrue) => times(RUNS, isTrue).filter(Boolean).length / RUNS;
  const covers = ({ lower, upper }, truth) => lower <= truth && truth <= upper;

  test.each([1, 3, 10].flatMap((trials) => [0.02, 0.3, 0.8].map((rate) => [trials, rate])))(
    'at %i trials the interval covers a rate of %f at least 95 times in 100',
    (trials, rate) => {
      const { chance, hits } = simulation(trials);
      const run = () => rateOf(times(42, () => ({ hits: hits(chance(rate)), trials })));
      expect(share(() => covers(run().interval, rate))).toBeGreaterThanOrEqual(0.95);
    },
  );

  test.each([0.02, 0.3])('storylines of one to four alike cases are covered at a rate of %f', (rate) => {
    const { chance, hits } = simulation(1);
    const cases = (at, own) => times(1 + (at % 4), () => ({ storyline: `${at}`, hits: hits(own), trials: 1 }));
    const run = () => rateOf(times(42, (at) => cases(at, chance(rate))).flat());
    expect(share(() => covers(run().interval, rate))).toBeGreaterThanOrEqual(0.95);
  });

  test.each([1, 3, 10])('at %i trials a difference is covered, and none is rarely called significant', (trials) => {
    const { chance, hits } = simulation(trials);
    const run = (a, b) => times(42, () => (hits(chance(a)) - hits(chance(b))) / trials);
    expect(share(() => covers(differenceInterval(run(0.3, 0.1)), 0.2))).toBeGreaterThanOrEqual(0.94);
    expect(share(() => signFlipP(run(0.3, 0.3)) < 0.05)).toBeLessThanOrEqual(0.06);
  });
});
