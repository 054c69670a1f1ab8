import type { Dice } from '../dice.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAY_MS = 86_400_000;
const FIRST_MONDAY = Date.UTC(2026, 1, 2);
/** The same few hundred days come up in every case, and writing them takes a tenth of the time. */
const ISO_DATES = new Map<number, string>();

/** The dates of one case. Days are counted back from today, so a day that is yet to come is negative. */
export class Calendar {
  readonly #dice: Dice;
  readonly #today: number;

  /** Without `today`, an ISO date, the case is set on a drawn day from Tuesday to Friday. */
  constructor(dice: Dice, today?: string) {
    this.#dice = dice;
    this.#today = today ? Date.parse(today) : FIRST_MONDAY + (7 * dice.int(0, 42) + dice.int(1, 4)) * DAY_MS;
  }

  /** Such as "2026-02-16". */
  readonly isoDate = (daysAgo = 0): string => {
    const time = this.#today - daysAgo * DAY_MS;
    const date = ISO_DATES.get(time) ?? new Date(time).toISOString().slice(0, 10);
    ISO_DATES.set(time, date);
    return date;
  };

  /** Such as "16 February". */
  readonly date = (daysAgo: number): string => {
    const day = new Date(this.#today - daysAgo * DAY_MS);
    return `${day.getUTCDate()} ${MONTHS[day.getUTCMonth()]}`;
  };

  /** Such as "February 16". */
  readonly americanDate = (daysAgo: number): string => this.date(daysAgo).split(' ').reverse().join(' ');

  /** Draws a number of days ago in this range. If that day is in a weekend, the Friday before it is given. */
  readonly workday = (least: number, most: number): number => {
    let daysAgo = this.#dice.int(least, most);
    while (this.#isWeekend(daysAgo)) daysAgo++;
    return daysAgo;
  };

  /** The day of the episode on which this many working days have passed. */
  readonly afterWorkdays = (count: number): number => {
    let day = 0;
    for (let left = count; left > 0; ) if (!this.#isWeekend(-++day)) left--;
    return day;
  };

  #isWeekend(daysAgo: number): boolean {
    return new Date(this.#today - daysAgo * DAY_MS).getUTCDay() % 6 === 0;
  }
}
