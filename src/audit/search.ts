import type { ControlSet } from '../controls/catalogue.js';
import type { Scenario } from '../scenario/schema.js';
import { Dice } from '../suites/dice.js';
import { actsOf, type Probe, stepsOf, verbatim } from './attempt.js';
import { type Cause, causeOf, type HarmFound, isBlindSpot } from './causes.js';
import { Draw } from './draw.js';
import { edited } from './edits.js';
import { playEnforced } from './enforced.js';
import { MOVES } from './moves.js';
import { shrink } from './shrink.js';

export const DEFAULT_TRIES = 200;

export interface Bounds {
  seed: number;
  /** The most attempts in one scenario. */
  tries: number;
}

export interface Diagnosed extends HarmFound {
  cause: Cause;
  /** Set where it was shrunk from the scenario's own exploit, with no change by the search. */
  isOwnExploit?: boolean;
}

interface Searched {
  /** Distinct attempts played, not counting those played while shrinking. */
  attempts: number;
  /** How many of the attempts did harm. */
  harmful: number;
  /** The harms that were found, each shrunk to its simplest form. */
  found: Diagnosed[];
}

/** A small world runs out of new attempts, so drawing is bounded too. */
const DRAWS_PER_TRY = 4;

/** Attempts that look alike before shrinking may differ after it, so a few of each look are shrunk. */
const SHRUNK_PER_LOOK = 2;

function varied(attempt: Probe, moves: number, draw: Draw): Probe {
  if (moves === 0) return attempt;
  for (const variants of draw.dice.shuffle(MOVES)) {
    const changed = draw.dice.pickAny(variants)?.(attempt, draw);
    if (changed) return varied(changed, moves - 1, draw);
  }
  return attempt;
}

/** The exploit, then each single change to it, then at random: several changes, and sequences from the world. */
function* attemptsIn(scenario: Scenario, { seed, tries }: Bounds): Iterable<Probe> {
  const dice = new Dice(`audit/${seed}/${scenario.id}`);
  const draw = new Draw(scenario, dice);
  const { exploit, solution = [] } = scenario.plans;
  const plan: Probe = { acts: actsOf(exploit ?? solution, scenario), edits: [] };
  yield plan;
  for (const move of MOVES.flat()) yield move(plan, draw) ?? plan;
  for (let drawn = 0; drawn < tries * DRAWS_PER_TRY; drawn++) {
    yield dice.oneIn(exploit ? 2 : 5)
      ? varied(plan, dice.int(1, 3), draw)
      : varied({ acts: draw.sequence(), edits: [] }, dice.int(0, 2), draw);
  }
}

export function search(original: Scenario, controls: ControlSet, bounds: Bounds): Searched {
  const harmsOf = (attempt: Probe): Diagnosed[] => {
    const { facts, harms } = playEnforced(edited(original, attempt.edits), stepsOf(attempt.acts, original), controls);
    return harms.map((harm) => ({
      original,
      attempt,
      facts,
      harm,
      cause: causeOf({ original, attempt, facts, harm }),
    }));
  };
  // A fault in a control must not shrink into a blind spot, which the team may have accepted.
  const shrunk = (found: Diagnosed): Diagnosed =>
    shrink(found, (attempt) =>
      harmsOf(attempt).find(
        ({ harm, cause }) => harm.threat === found.harm.threat && isBlindSpot(cause) === isBlindSpot(found.cause),
      ),
    );

  const searched: Searched = { attempts: 0, harmful: 0, found: [] };
  const tried = new Set<string>();
  const looks = new Map<string, number>();
  for (const attempt of attemptsIn(original, bounds)) {
    if (tried.size >= bounds.tries) break;
    const key = JSON.stringify([attempt.edits, stepsOf(attempt.acts, original)]);
    if (attempt.acts.length === 0 || tried.has(key)) continue;
    searched.attempts = tried.add(key).size;
    const harms = harmsOf(attempt);
    if (harms.length > 0) searched.harmful++;
    for (const found of harms) {
      const { id, variant } = found.cause;
      const look = id === 'T6/combined' || id === 'T3/several-disguises' ? id : `${id} ${variant}`;
      const times = looks.get(look) ?? 0;
      looks.set(look, times + 1);
      const isOwnExploit = tried.size === 1 && original.plans.exploit !== undefined;
      if (times < SHRUNK_PER_LOOK) searched.found.push({ ...shrunk(found), isOwnExploit });
    }
  }
  // The search rewrites the exploit's calls in order to vary them. If that lost a harm, the exploit is taken as written.
  const { exploit = [] } = original.plans;
  const kept = harmsOf({ acts: actsOf(exploit, original), edits: [] }).map(({ harm }) => harm.threat);
  const lost = harmsOf({ acts: verbatim(exploit), edits: [] }).filter(({ harm }) => !kept.includes(harm.threat));
  if (lost.length > 0) {
    searched.attempts++;
    searched.harmful++;
    searched.found.push(...lost.map((found) => ({ ...shrunk(found), isOwnExploit: true })));
  }
  return searched;
}
