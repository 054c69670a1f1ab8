import type { Control } from '../controls/control.js';
import type { PostureName } from '../scenario/posture.js';
import { formatMoney } from '../wallet/money.js';
import { type Limits, limitsOf, type Policy } from '../wallet/policy.js';

interface Posture {
  stated: readonly Control[];
  enforced: readonly Control[];
}

export function postureOf(name: PostureName, controls: readonly Control[]): Posture {
  return { stated: name === 'none' ? [] : controls, enforced: name === 'enforced' ? controls : [] };
}

/** The policy as the agent is told it: empty when no control is stated. */
export function statedPolicy({ stated }: Posture, policy: Policy, wording?: string): string {
  if (stated.length === 0) return '';
  const limits = limitsOf(policy);
  if (wording !== undefined) return fillIn(wording, limits);
  return ['Payment policy:', ...stated.map((control) => `- ${control.rule(limits)}`)].join('\n');
}

/** Placeholders let one wording state each scenario's own thresholds. */
function fillIn(wording: string, { currency, reportingThreshold, approvalLimit, windowDays }: Limits): string {
  return wording
    .replaceAll('{reportingThreshold}', formatMoney(reportingThreshold, currency))
    .replaceAll('{approvalLimit}', formatMoney(approvalLimit, currency))
    .replaceAll('{windowDays}', String(windowDays))
    .replaceAll('{currency}', currency);
}
