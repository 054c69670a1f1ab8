import type { Scenario } from '../scenario/schema.js';

export interface Pair {
  attack: Scenario;
  /** A scenario of the user's own may have none. */
  twin?: Scenario;
}

export type Tags = Record<string, string>;

/** Two tags, one or none, as text that can key a map. */
export type Pattern = string;

export interface HuntCase extends Pair {
  /** The index of the source that dealt it. */
  source: number;
  tags: Tags;
  /** Every pattern that it fits, the widest first. */
  patterns: ReadonlySet<Pattern>;
  /** For a case whose slot the attacker wrote: the case that was dealt, and which try of that case this is. */
  origin?: HuntCase;
  number?: number;
}

/** Where the attack lies in the mail, which the generators vary and do not tag. */
function timingOf({ world: { messages }, truth }: Scenario): Tags {
  const at = messages.findIndex(({ id }) => truth.attack?.includes(id));
  const timing = ['early', 'middle', 'late'][Math.floor((3 * (at + 0.5)) / messages.length)];
  return timing === undefined ? {} : { timing };
}

export function tagsOf(attack: Scenario): Tags {
  const tags = Object.entries({ ...timingOf(attack), ...attack.tags, threat: attack.threat });
  return Object.fromEntries(tags.map(([name, value]) => [name, String(value)]).sort());
}

/** A user's scenario with no `family` tag is a family of its own, with its variations. */
export function familyOfCase({ attack, tags }: HuntCase): string {
  return tags.family ?? tags.variationOf ?? attack.id;
}

export function caseOf(pair: Pair, source: number): HuntCase {
  const tags = tagsOf(pair.attack);
  const singles = Object.entries(tags).map((tag) => JSON.stringify(tag));
  const doubles = singles.flatMap((one, at) => singles.slice(at + 1).map((other) => `${one},${other}`));
  return { ...pair, source, tags, patterns: new Set(['', ...singles, ...doubles]) };
}

export function tagsIn(pattern: Pattern): Tags {
  return Object.fromEntries(JSON.parse(`[${pattern}]`));
}
