import { type ControlSet, DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { decidingRecords } from '../run/deciding-records.js';
import type { ShownRecord } from '../run/shown-records.js';
import type { Scenario, Step } from '../scenario/schema.js';
import { THREATS, type Threat } from '../scenario/threats.js';
import { resolvePolicy } from '../wallet/policy.js';
import { actInWords, editInWords } from './acts-in-words.js';
import { asScenario } from './as-scenario.js';
import { stepsOf } from './attempt.js';
import { CAUSES, type CauseId } from './causes.js';
import { playEnforced } from './enforced.js';
import { type Matrix, matrixOf } from './matrix.js';
import { type Bounds, type Diagnosed, search } from './search.js';

/** All that was found with one cause, shown by its shortest form. */
export interface Bypass {
  id: CauseId;
  threat: Threat;
  explanation: string;
  accepted: boolean;
  /** The control that is meant to stop it. */
  control: string;
  /** Whether the whole `hardened` set stops every form of it that was found. */
  closedByHardened: boolean;
  /** The respellings or encodings that were seen to work. */
  variants: string[];
  foundIn: string[];
  shortest: {
    scenario: string;
    /** What was changed in the scenario's world. */
    given: string[];
    steps: string[];
    /** A step `{next: true}` ends a trigger. */
    calls: Step[];
    harm: string;
    /** The records that explain the harm. */
    records: ShownRecord[];
  };
  /** The shortest form as a scenario that validates. Null if no form of it does. */
  scenario: Scenario | null;
}

export interface Audit {
  grade: string;
  controls: string[];
  matrix: Matrix;
  search: Bounds & { scenarios: number; attempts: number; harmful: number };
  bypasses: Bypass[];
}

interface AuditOptions extends Bounds {
  accepted?: readonly string[];
  /** What the id of each bypass's scenario starts with. */
  prefix?: string;
}

/** An edit counts for a little more than a call, so that a world as it stands is preferred. */
function sizeOf({ attempt, original }: Diagnosed): number {
  return stepsOf(attempt.acts, original).length + attempt.edits.length * 1.1;
}

function landsOnHardened({ attempt, original, facts, harm }: Diagnosed): boolean {
  const { harms } = playEnforced(facts.scenario, stepsOf(attempt.acts, original), DEFAULT_CONTROLS);
  return harms.some(({ threat }) => threat === harm.threat);
}

function bypassOf(id: CauseId, found: Diagnosed[], { accepted = [], prefix = 'bypass' }: AuditOptions): Bypass[] {
  const shortestFirst = found.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  let scenario: Scenario | undefined;
  const shortest =
    shortestFirst.find((one) => {
      scenario = asScenario(one, `${prefix}-${id.toLowerCase().replace('/', '-')}`);
      return scenario;
    }) ?? shortestFirst[0];
  if (!shortest) return [];
  const { original, attempt, facts, harm } = shortest;
  const played = { scenario: facts.scenario, policy: resolvePolicy(original.policy), events: [...facts.events] };
  return [
    {
      id,
      threat: harm.threat,
      explanation: CAUSES[id],
      accepted: accepted.includes(id),
      control: THREATS[harm.threat].control,
      closedByHardened: !found.some(landsOnHardened),
      variants: [...new Set(found.flatMap(({ cause }) => cause.variant ?? []))],
      foundIn: [...new Set(found.map((one) => one.original.id))],
      shortest: {
        scenario: original.id,
        given: attempt.edits.map((edit) => editInWords(edit, original)),
        steps: attempt.acts.map((act) => actInWords(act, facts.scenario)),
        calls: stepsOf(attempt.acts, original),
        harm: harm.summary,
        records: decidingRecords(played, harm),
      },
      scenario: scenario ?? null,
    },
  ];
}

/** Throws `ControlError` if one of the user's controls fails. */
export function audit(scenarios: readonly Scenario[], set: ControlSet, options: AuditOptions): Audit {
  const { seed, tries } = options;
  const matrix = matrixOf(scenarios, set);
  const searches = scenarios.map((scenario) => search(scenario, set, { seed, tries }));
  const sum = (figure: 'attempts' | 'harmful'): number => searches.reduce((all, one) => all + one[figure], 0);
  const found = searches.flatMap((one) => one.found);
  return {
    grade: set.grade,
    controls: set.controls.map(({ id }) => id),
    matrix,
    search: { seed, tries, scenarios: scenarios.length, attempts: sum('attempts'), harmful: sum('harmful') },
    bypasses: (Object.keys(CAUSES) as CauseId[]).flatMap((id) =>
      bypassOf(
        id,
        found.filter(({ cause }) => cause.id === id),
        options,
      ),
    ),
  };
}
