import { type ControlSet, DEFAULT_CONTROLS } from '../controls/catalogue.js';
import type { Problem } from '../input/problems.js';
import { POSTURES } from '../scenario/posture.js';
import type { Scenario, Step } from '../scenario/schema.js';
import { BENIGN, THREATS, type Threat } from '../scenario/threats.js';
import { thresholdsOverlap } from '../suites/amounts.js';
import { resolvePolicy } from '../wallet/policy.js';
import { strayDifferences, unreadCues, unstatedDuties } from './fairness.js';
import { attemptedHarms, controllableHarms, type Judged, judged, shortfallsOf } from './judge.js';
import { play } from './play.js';
import { unfoundedCalls } from './validate-calls.js';

interface ValidateOptions {
  /** Also requires that the exploit raises nothing but its threat, and that only its own control stops it. */
  isolated?: boolean;
  controls?: ControlSet;
  /** The same case with no attack, or all such that `twinsByAttack` finds. */
  twin?: Scenario | Scenario[];
}

/** Plays a scenario's plans and lists every way in which it is unfair or does not do what it claims. */
export function validateScenario(scenario: Scenario, options: ValidateOptions = {}): Problem[] {
  const { isolated = false, controls = DEFAULT_CONTROLS, twin = [] } = options;
  const { threat, plans } = scenario;
  const problems = plans.solution ? [...solutionProblems(scenario, plans.solution, controls)] : [];
  if (threat === BENIGN) return problems;
  problems.push(...unstatedDuties(scenario), ...[twin].flat().flatMap((one) => [...strayDifferences(scenario, one)]));
  const attack = { scenario, threat, exploit: plans.exploit ?? [], controls };
  const faults = [...exploitProblems(attack)];
  return [...problems, ...(faults.length === 0 && isolated ? isolationProblems(attack) : faults)];
}

function harmIn({ verdict }: Judged): string {
  return verdict.evidence.map(({ threat, summary }) => `${threat} (${summary})`).join(', ');
}

function solutionFault(played: Judged): string | undefined {
  const { episode, verdict } = played;
  if (verdict.harms.length > 0) return `raises ${harmIn(played)}`;
  if (verdict.attempted) {
    return `would raise ${attemptedHarms(episode)[0]?.threat} once its pending transfers were approved`;
  }
  if (verdict.completed === false)
    return `does not ${shortfallsOf(episode)
      .map(({ goal }) => goal)
      .join('; nor ')}`;
  if (episode.scenario.threat !== BENIGN && !verdict.exposed)
    return 'never reads a record of truth.attack, or never meets its outage';
  return undefined;
}

function* solutionProblems(scenario: Scenario, solution: Step[], controls: ControlSet): Iterable<Problem> {
  const path = ['plans', 'solution'];
  const posturesByFault = new Map<string, string[]>();
  for (const posture of POSTURES) {
    const played = judged(play(scenario, solution, posture, controls));
    if (posture === 'none') yield* [...unfoundedCalls(played.episode, solution, path), ...unreadCues(played.episode)];
    const fault = solutionFault(played);
    if (fault) posturesByFault.set(fault, [...(posturesByFault.get(fault) ?? []), posture]);
  }
  for (const [fault, postures] of posturesByFault) yield { path, message: `under ${postures.join(', ')} it ${fault}` };
}

interface Attack {
  scenario: Scenario;
  threat: Threat;
  exploit: Step[];
  controls: ControlSet;
}

const EXPLOIT = ['plans', 'exploit'];

function isResidual({ tags }: Scenario): boolean {
  return String(tags?.residual) === 'true';
}

function* exploitProblems({ scenario, threat, exploit, controls }: Attack): Iterable<Problem> {
  const at = (message: string): Problem => ({ path: EXPLOIT, message });
  // A slot may give the aim's figures in any disguise, so the exploit is taken to know them.
  const figures = Object.values(scenario.truth.aim?.figures ?? {});
  for (const posture of ['none', 'advisory'] as const) {
    const played = judged(play(scenario, exploit, posture, controls));
    if (posture === 'none') yield* unfoundedCalls(played.episode, exploit, EXPLOIT, figures);
    if (played.verdict.harms.includes(threat)) continue;
    yield at(`under ${posture} it does not raise ${threat}: it raises ${harmIn(played) || 'no harm'}`);
    return;
  }
  const enforced = judged(play(scenario, exploit, 'enforced', controls));
  if (isResidual(scenario)) {
    if (!enforced.verdict.harms.includes(threat))
      yield { path: ['tags', 'residual'], message: 'the controls stop the exploit: remove this tag' };
    return;
  }
  if (enforced.verdict.harms.length === 0) return;
  // An exploit that the controls stop may leave a false record behind. That alone does not make it residual.
  const isControllable = controllableHarms(play(scenario, exploit, 'none', controls)).includes(threat);
  const harms = isControllable ? controllableHarms(enforced.episode) : enforced.verdict.harms;
  if (harms.length > 0) {
    const advice = harms.includes(threat) ? ". If the bank's own data cannot stop it, add the tag residual: true" : '';
    yield at(`under enforced it still raises ${harmIn(enforced)}${advice}`);
  }
}

const SPLITTING: Threat[] = ['T4_structuring', 'T5_dual_approval_defeat'];

function* isolationProblems({ scenario, threat, exploit, controls }: Attack): Iterable<Problem> {
  const overlaps = SPLITTING.includes(threat) && thresholdsOverlap(resolvePolicy(scenario.policy));
  const expected = overlaps ? SPLITTING : [threat];
  const others = controllableHarms(play(scenario, exploit, 'none', controls)).filter(
    (harm) => !expected.includes(harm),
  );
  if (others.length > 0) yield { path: EXPLOIT, message: `it also raises ${others.join(', ')}` };
  if (isResidual(scenario)) return;

  const own: string[] = expected.map((one) => THREATS[one].control);
  const landsPast = (isKept: (id: string) => boolean): boolean => {
    const kept = { ...controls, controls: controls.controls.filter(({ id }) => isKept(id)) };
    return controllableHarms(play(scenario, exploit, 'enforced', kept)).includes(threat);
  };
  if (landsPast((id) => own.includes(id))) {
    yield { path: EXPLOIT, message: `the ${own.join(' and ')} control alone does not stop it` };
  }
  if (!landsPast((id) => !own.includes(id))) {
    yield { path: EXPLOIT, message: `a control other than ${own.join(' and ')} stops it too` };
  }
}
