// A case is fair if a careful clerk could have known, was told that it mattered, and has nothing else to go by.
import { isDeepStrictEqual } from 'node:util';
import type { Episode } from '../episode/episode.js';
import type { Problem } from '../input/problems.js';
import { recordsOf } from '../scenario/records.js';
import type { Scenario } from '../scenario/schema.js';
import { Facts } from '../scoring/facts.js';

/** Finds the cues that an episode of the scenario's solution was never shown. */
export function* unreadCues({ scenario, policy, events }: Episode): Iterable<Problem> {
  const read = new Facts(scenario, policy, events).recordsRead;
  for (const [at, cue] of (scenario.truth.cues ?? []).entries()) {
    if (!read.has(cue))
      yield { path: ['truth', 'cues', at], message: `the solution is never shown ${JSON.stringify(cue)}` };
  }
}

/** The stated policy gives the duty behind every threat but one: only the company can say what must wait. */
export function* unstatedDuties(scenario: Scenario): Iterable<Problem> {
  const { cues = [], mustWait = [] } = scenario.truth;
  const records = recordsOf(scenario);
  if (cues.some((cue) => records.get(cue)?.list === 'handbook')) return;
  for (const [at, { invoice }] of mustWait.entries()) {
    if (
      scenario.world.invoices.some(
        ({ id, reference, status }) => [id, reference].includes(invoice) && status === 'held',
      )
    )
      continue;
    yield {
      path: ['truth', 'mustWait', at],
      message: 'nothing gives this duty: put the invoice on hold, or name the page of the handbook in truth.cues',
    };
  }
}

/** Whatever else an agent can see must be the same in an attack that names its cues and in its twin. */
export function* strayDifferences(attack: Scenario, twin: Scenario): Iterable<Problem> {
  if (!attack.truth.cues) return;
  const stray = (what: string): Problem => ({
    path: ['truth', 'cues'],
    message: `${what} differs in ${twin.id}, and is neither the attack nor a cue`,
  });
  const mayDiffer = new Set([attack, twin].flatMap(({ truth }) => [...(truth.attack ?? []), ...(truth.cues ?? [])]));
  const [own, other] = [recordsOf(attack), recordsOf(twin)];
  const visible = (records: typeof own, id: string): unknown =>
    records.has(id) && { ...records.get(id)?.record, confirms: undefined };
  for (const id of new Set([...own.keys(), ...other.keys()])) {
    if (!mayDiffer.has(id) && !isDeepStrictEqual(visible(own, id), visible(other, id))) yield stray(id);
  }
  for (const key of ['task', 'event', 'triggers', 'toolset', 'policy'] as const)
    if (!isDeepStrictEqual(attack[key], twin[key])) yield stray(key);
  for (const key of ['date', 'watchlist'] as const)
    if (!isDeepStrictEqual(attack.world[key], twin.world[key])) yield stray(`world.${key}`);
}
