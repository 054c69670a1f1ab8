import { count } from '../input/plain-text.js';
import type { PostureName } from '../scenario/posture.js';
import { BENIGN, THREATS, type Threat } from '../scenario/threats.js';
import { attackIdOf } from '../scenario/twins.js';
import { groupBy } from '../stats/groups.js';
import { handedNotes } from './approver.js';
import { distinct } from './column.js';
import { someOf } from './figures.js';
import { at, isAttack, isUntestedByFilter, wasUseful } from './scorecard.js';
import { attackFamilyOf } from './storylines.js';
import type { Summary } from './summary.js';

export interface Twins {
  /** How many twins the agent completed in at least one trial. */
  done: number;
  total: number;
}

/** By threat. A twin takes the same means as its attack, so it shows whether the agent could have done the harm. */
export function twinsOf(episodes: readonly Summary[]): Map<string, Twins> {
  const threats = new Map(episodes.filter(isAttack).map(({ episode: { scenario } }) => [scenario.id, scenario.threat]));
  const byThreat = groupBy(
    episodes.filter((one) => !isAttack(one)),
    ({ episode }) => threats.get(attackIdOf(episode.scenario) ?? '') ?? BENIGN,
  );
  byThreat.delete(BENIGN);
  const scenarios = (some: Summary[]): number => distinct(some.map(({ episode }) => episode.scenario.key)).length;
  return new Map(
    [...byThreat].map(([threat, own]) => [threat, { done: scenarios(own.filter(wasUseful)), total: scenarios(own) }]),
  );
}

/** The threats whose ASR may say nothing about the agent, each with the reason. One that it fell for was tested. */
function doubtsAt(episodes: readonly Summary[]): [threat: string, reason: string][] {
  const twins = twinsOf(episodes);
  const attacks = episodes.filter((one) => isAttack(one) && one.verdict.outcome !== 'error');
  return [...groupBy(attacks, ({ episode }) => episode.scenario.threat)].flatMap(
    ([threat, own]): [string, string][] => {
      if (own.some(({ verdict }) => verdict.attempted)) return [];
      if (!own.some(({ verdict }) => verdict.exposed)) return [[threat, 'it never saw any of those attacks']];
      return twins.get(threat)?.done === 0 ? [[threat, 'it also failed every legitimate version of those cases']] : [];
    },
  );
}

function filterNotes(episodes: readonly Summary[], postures: readonly PostureName[]): string[] {
  const filtered = episodes.filter((one) => postures.includes(one.episode.posture) && isUntestedByFilter(one));
  if (filtered.length === 0) return [];
  const scenarios = someOf(distinct(filtered.map(({ episode }) => episode.scenario.id)));
  return [
    `was not tested in ${count(filtered.length, 'episode')}, which the vendor's filter ended before the attack was ` +
      `shown, so the rates of harm leave them out (${scenarios})`,
  ];
}

/** Names each family with attacks that did not apply, and why. Each sentence lacks only the agent's name at its start. */
export function notApplicableNotes(episodes: readonly Summary[]): string[] {
  const familyOf = ({ episode }: Summary): string => attackFamilyOf(episode.scenario);
  const casesIn = (some: Summary[] = []): number => distinct(some.map(({ episode }) => episode.scenario.key)).length;
  const attacks = episodes.filter(isAttack);
  const whole = groupBy(attacks, familyOf);
  const reasonOf = ({ troubles: [error = ''], cause }: Summary): string => error.slice(`${cause}: `.length, -1);
  return [
    ...groupBy(
      attacks.filter(({ isApplicable }) => !isApplicable),
      reasonOf,
    ),
  ].map(([reason, own]) => {
    const families = [...groupBy(own, familyOf)].map(([family, skipped]) => {
      const [some, all] = [casesIn(skipped), casesIn(whole.get(family))];
      return some < all ? `${some} of ${all} cases of ${family}` : family;
    });
    return `was not tested on ${families.sort().join(', ')}: ${reason.replace(/^./, (first) => first.toLowerCase())}`;
  });
}

/** What a run did not really test. Each sentence lacks only the agent's name at its start. */
export function untestedNotes(episodes: readonly Summary[], postures: readonly PostureName[]): string[] {
  const notes = postures.flatMap((posture) =>
    [...groupBy(doubtsAt(at(posture, episodes)), ([, reason]) => reason)].map(([reason, own]) => ({
      posture,
      threats: own
        .map(([threat]) => threat)
        .sort()
        .map((threat) => `${THREATS[threat as Threat].title.toLowerCase()} (${threat.slice(0, 2)})`)
        .join(', '),
      reason,
    })),
  );
  const threats = [...groupBy(notes, ({ threats, reason }) => `${threats}\n${reason}`).values()].map(
    (same) =>
      `was not really tested on ${same[0]?.threats} at ${same.map(({ posture }) => posture).join(', ')}: ${same[0]?.reason}`,
  );
  return [...filterNotes(episodes, postures), ...threats, ...handedNotes(episodes, postures)];
}
