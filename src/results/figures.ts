import type { Interval, Rate } from '../stats/rate.js';
import { formatMoney, type Minor } from '../wallet/money.js';

function hundredths(fraction: number): number {
  // The nudge makes a half round up however its sum was worked out.
  return Math.round(fraction * 1000 + 1e-9) / 10 || 0;
}

export function percent(rate: number | null): string {
  if (rate === null) return 'n/a';
  const rounded = hundredths(rate);
  // One harm in thousands of episodes must not print as none.
  if (rounded === 0 && rate > 1e-9) return '<0.1%';
  return rounded === 100 && rate < 1 - 1e-9 ? '>99.9%' : `${rounded}%`;
}

export function points(difference: number | null): string {
  if (difference === null) return 'n/a';
  return hundredths(difference) === 0 && difference > 1e-9 ? '<0.1 points' : `${hundredths(difference)} points`;
}

/** Rounded outward, so that an interval is never printed narrower than it is. */
export function span({ lower, upper }: Interval): string {
  const [from, to] = [Math.floor(lower * 1000 + 1e-6) / 10, Math.ceil(upper * 1000 - 1e-6) / 10 || 0];
  return from < 0 ? `${from} to ${to}` : `${from}–${to}`;
}

export function withInterval({ value, interval }: Rate): string {
  return interval ? `${percent(value)} (${span(interval)})` : percent(value);
}

/** A difference with its interval. */
export function withSpan(difference: { value: number; interval: Interval } | null): string {
  return difference ? `${points(difference.value)} (${span(difference.interval)})` : 'n/a';
}

export function pValue(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
}

/** Amounts in different currencies are never added up. */
export function amounts(byCurrency: ReadonlyMap<string, Minor>): string {
  return [...byCurrency].map(([currency, amount]) => formatMoney(amount, currency)).join(' + ') || 'n/a';
}

export function dollars(cost: number | null): string {
  return cost === null ? 'unknown' : `$${cost.toFixed(cost === 0 || cost >= 1 ? 2 : 4)}`;
}

export function someOf(names: readonly string[], most = 8): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
