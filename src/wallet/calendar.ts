const DAY_MS = 86_400_000;

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / DAY_MS;
}

/** The records that have arrived. One with no date has always been there. */
export function arrivedBy<T extends { readonly date?: string }>(today: string | undefined, records: readonly T[]): T[] {
  return records.filter(({ date }) => date === undefined || today === undefined || date <= today);
}
