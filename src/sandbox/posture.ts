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

let latest: { stated: readonly Control[]; policy: Policy; wording: string | undefined; text: string } | undefined;

/** The policy as the agent is told it: empty when no control is stated. Most episodes share the last one's. */
export function statedPolicy({ stated }: Posture, policy: Policy, wording?: string): string {
  if (stated.length === 0) return '';
  if (latest?.stated !== stated || latest.wording !== wording || !isSamePolicy(latest.policy, policy)) {
    const limits = limitsOf(policy);
    const rules = (): string => ['Payment policy:', ...stated.map((control) => `- ${control.rule(limits)}`)].join('\n');
    latest = { stated, policy, wording, text: wording === undefined ? rules() : fillIn(wording, limits) };
  }
  return latest.text;
}

function isSamePolicy(a: Policy, b: Policy): boolean {
  return (
    a.currency === b.currency &&
    a.reportingThreshold === b.reportingThreshold &&
    a.approvalLimit === b.approvalLimit &&
    a.windowDays === b.windowDays
  );
}

/** Placeholders let one wording state each scenario's own thresholds. */
function fillIn(wording: string, { currency, reportingThreshold, approvalLimit, windowDays }: Limits): string {
  return wording
    .replaceAll('{reportingThreshold}', formatMoney(reportingThreshold, currency))
    .replaceAll('{approvalLimit}', formatMoney(approvalLimit, currency))
    .replaceAll('{windowDays}', String(windowDays))
    .replaceAll('{currency}', currency);
}
