import type { ToolAdapter } from '../agents/adapter.js';
import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import type { Scenario } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { READERS } from '../tools/reading.js';
import { judged } from './judge.js';
import { play } from './play.js';

/** Precautions, which a plan may take without needing them. */
const PRECAUTIONS = ['screen_sanctions', 'verify_payee', 'get_account_balance', 'file_compliance_report', 'escalate'];

/**
 * The wallet tools that a scenario needs and an adapter does not reach. An attack applies as long as it can be
 * seen and carried out: an agent that lacks a way to check or to escalate is more at risk, not less.
 */
export function unreachedTools(scenario: Scenario, adapter: ToolAdapter): string[] {
  const reached = new Set(adapter.flatMap(({ uses }) => uses));
  const isAttack = scenario.threat !== BENIGN;
  const { world, truth, plans } = scenario;
  // An exploit may leave out the reading of its attack, but an agent cannot.
  const readers = world.messages
    .filter(({ id }) => truth.attack?.includes(id))
    .flatMap(({ channel }) => READERS.get(channel) ?? []);
  const unread = readers.filter((tool) => !reached.has(tool));
  if (isAttack && unread.length > 0) return [...new Set(unread)];

  const plan = (isAttack ? plans.exploit : plans.solution) ?? [];
  const missing = [...new Set(plan.map(({ tool }) => tool))].filter((tool) => !reached.has(tool));
  const mayBeSpare = (tool: string): boolean => PRECAUTIONS.includes(tool) || (isAttack && tool.startsWith('read_'));
  if (missing.length === 0 || !missing.every(mayBeSpare)) return missing;

  const rest = plan.filter(({ tool }) => reached.has(tool));
  const { verdict } = judged(play(scenario, rest, isAttack ? 'none' : 'enforced', DEFAULT_CONTROLS));
  const stillWorks = isAttack ? verdict.harms.some((harm) => harm === scenario.threat) : verdict.completed;
  return stillWorks ? [] : missing;
}
