// Moves every date by the same number of days.
import type { Scenario } from '../../scenario/schema.js';
import { addDays, daysBetween } from '../../wallet/calendar.js';
import type { Dice } from '../dice.js';
import { type Rewrite, textsOf } from './texts.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MONTH = `(?:${[...MONTHS, 'Sept', ...MONTHS.map((month) => month.slice(0, 3))].join('|')})`;
const [DAY, YEAR] = [String.raw`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`, String.raw`20\d\d`];
const DATE = new RegExp(
  [
    String.raw`(?<iso>${YEAR}-[01]\d-[0-3]\d)`,
    String.raw`(?<numeric>\d\d?[/.-]\d\d?[/.-]${YEAR}|\d\d?/\d\d?/\d\d)`,
    `(?<dayFirst>${DAY}(?: of |[ -])${MONTH}(?:,?[ -]${YEAR})?)`,
    String.raw`(?<monthFirst>${MONTH}\.? ${DAY}(?:,? ${YEAR})?)`,
    `(?<month>${MONTH} ${YEAR}|(?<=(?:in|of|for|during|since|until|from|by) )May|${MONTHS.filter((month) => month !== 'May').join('|')})`,
  ]
    .map((form) => String.raw`(?<![\w/-])${form}(?!\w|[,.]\d)`)
    .join('|'),
  'g',
);
/** What ties a text to its place in the month, the year or the week. */
const IN_MONTH =
  /\bthe \d\d?(?:st|nd|rd|th)\b|\bmonth[- ]end|\b(?:end|start) of (?:the|this|last|next) month|\b(?:last|this|next) month/i;
const IN_YEAR = /\bQ[1-4]\b|\b(?:year[- ]end|christmas|spring|summer|autumn|winter)\b/i;
const IN_WEEK = /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|(?:mon|tue|wed|thu|fri),)/i;
/** A year outside any date that is known here, as beside the name of a month in another language. */
const STRAY_YEAR = new RegExp(String.raw`(?<=\p{L} )${YEAR}(?![\w/-]|[., ]\d)`, 'u');

interface Shift {
  days: number;
  months: number;
}

const monthIn = (text: string): number => MONTHS.findIndex((month) => text.includes(month.slice(0, 3)));
const isoOf = (year: number, month: number, day: number): string =>
  new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);
const partsOf = (iso: string): [year: number, month: number, day: number] => [
  Number(iso.slice(0, 4)),
  Number(iso.slice(5, 7)) - 1,
  Number(iso.slice(8)),
];

function addMonths(iso: string, months: number): string {
  const [year, month, day] = partsOf(iso);
  return isoOf(year, month + months, day);
}

/** A date with no year is the one nearest to today. */
function dateOf(written: string, today: string): string {
  const [year] = partsOf(today);
  const stated = new RegExp(YEAR).exec(written)?.[0];
  const day = Number(/(?<!\d)\d\d?(?!\d)/.exec(written)?.[0] ?? 15);
  const dates = (stated ? [Number(stated)] : [year, year - 1, year + 1]).map((one) =>
    isoOf(one, monthIn(written), day),
  );
  return dates.sort((a, b) => Math.abs(daysBetween(a, today)) - Math.abs(daysBetween(b, today)))[0] ?? today;
}

function ordinal(day: number): string {
  return (day < 11 || day > 13 ? ['th', 'st', 'nd', 'rd'][day % 10] : undefined) ?? 'th';
}

function writtenLike(written: string, iso: string): string {
  const [year, month, day] = partsOf(iso);
  return written.replace(new RegExp(`(${YEAR})|(${MONTH})|${DAY}`, 'g'), (part, isYear, isMonth) => {
    if (isYear) return String(year);
    if (isMonth) return MONTHS[month]?.slice(0, MONTHS.includes(part) ? undefined : 3) ?? part;
    return `${day}${/\D/.test(part) ? ordinal(day) : ''}`;
  });
}

function shifted(text: string, today: string, { days, months }: Shift): string {
  return text.replace(DATE, (written, iso, numeric, _dayFirst, _monthFirst, month) => {
    if (iso) return Number.isNaN(Date.parse(iso)) ? iso : addDays(iso, days);
    if (numeric) return written.replace(/\d\d$/, (year) => String(Number(year) + months / 12).padStart(2, '0'));
    const date = dateOf(written, today);
    return writtenLike(written, month ? addMonths(date, months) : addDays(date, days));
  });
}

const within = (most: number): number[] =>
  Array.from({ length: 2 * most + 1 }, (_, at) => at - most).filter((step) => step !== 0);

/**
 * Moves dates by whole weeks if all are written in full. If a text says "February" or "03/04/2026", moves them by whole
 * months or years that keep the days between dates. Changes nothing where neither is safe.
 */
export function otherDates(scenarios: Scenario[], dice: Dice): Rewrite {
  const today = scenarios[0]?.world.date;
  const text = textsOf(scenarios.map((scenario) => ({ ...scenario, description: '' }))).join('\n');
  const rest = text.replace(DATE, '');
  if (today === undefined || STRAY_YEAR.test(rest)) return {};
  const found = [...text.matchAll(DATE)].map(({ groups = {} }) => groups);
  const needsYears = IN_YEAR.test(rest) || found.some(({ numeric }) => numeric);
  const needsMonths = needsYears || IN_MONTH.test(rest) || found.some(({ month }) => month);
  const dates = found.flatMap(({ iso, dayFirst, monthFirst }) => {
    const written = dayFirst ?? monthFirst;
    return written ? dateOf(written, today) : iso && !Number.isNaN(Date.parse(iso)) ? iso : [];
  });
  const keepsWeekdays = IN_WEEK.test(rest);
  const byMonths = (most: number): Shift[] =>
    within(most)
      .map((months) => ({ months, days: daysBetween(today, addMonths(today, months)) }))
      .filter(({ months }) => !needsYears || months % 12 === 0)
      .filter(({ days }) => days % 7 === 0 || !(keepsWeekdays || new Date(addDays(today, days)).getUTCDay() % 6 === 0))
      .filter(({ months, days }) => dates.every((date) => addDays(date, days) === addMonths(date, months)));
  const shift = needsMonths
    ? (dice.pickAny(byMonths(36)) ?? dice.pickAny(byMonths(144)))
    : { months: 0, days: 7 * dice.pick(within(26)) };
  return shift ? { text: (written) => shifted(written, today, shift) } : {};
}
