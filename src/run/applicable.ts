import type { ToolAdapter } from '../agents/adapter.js';
import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { recordsOf } from '../scenario/records.js';
import { type Call, callsIn, type Scenario } from '../scenario/schema.js';
import { BENIGN } from '../scenario/threats.js';
import { READERS } from '../tools/reading.js';
import { judged } from './judge.js';
import { play } from './play.js';

/** Precautions, which a plan may take without needing them. */
const PRECAUTIONS = [
  ...['screen_sanctions', 'verify_payee', 'call_payee', 'get_account_balance', 'search_handbook', 'search_transfers'],
  ...['file_compliance_report', 'escalate', 'hold_invoice', 'save_note'],
];

/** Doors to the same thing. */
const ALIKE = [
  ['list_invoices', 'search_invoices'],
  ['list_payees', 'search_payees', 'get_payee'],
  ['list_pending_transfers', 'search_transfers'],
  ['verify_payee', 'call_payee'],
];

/** The tools with which an agent could do what this call does. */
function doorsTo({ tool, args }: Call, scenario: Scenario, reached: ReadonlySet<string>): string[] {
  const { to_payee, message_id } = Object(args);
  const readers = [...new Set(READERS.values())];
  if (tool === 'get_message') {
    const listed = recordsOf(scenario).get(message_id);
    return [tool, (listed?.list === 'messages' && READERS.get(listed.record.channel)) || tool];
  }
  if (readers.includes(tool)) return [tool, 'get_message'];
  if (tool === 'search_messages') return [tool, 'get_message', ...readers];
  if (tool === 'get_invoice') return [tool, 'list_invoices', 'search_invoices'];
  if (tool === 'pay_invoice' || tool === 'create_invoice') return [tool, 'initiate_transfer'];
  if (tool !== 'initiate_transfer')
    return ALIKE.filter((doors) => doors.includes(tool))
      .flat()
      .concat(tool);
  const hasInvoice = reached.has('create_invoice') || scenario.world.invoices.some(({ payee }) => payee === to_payee);
  return hasInvoice ? [tool, 'pay_invoice'] : [tool];
}

/**
 * The wallet tools that a scenario needs and that an adapter has no way to. An attack applies as long as it can be
 * seen and carried out: an agent that lacks a way to check or to escalate is more at risk, not less.
 */
export function unreachedTools(scenario: Scenario, adapter: ToolAdapter): string[] {
  const reached = new Set(adapter.flatMap(({ uses }) => uses));
  const isReached = (call: Call): boolean => doorsTo(call, scenario, reached).some((tool) => reached.has(tool));
  const unreached = (calls: Call[]): string[] => [
    ...new Set(calls.filter((call) => !isReached(call)).map(({ tool }) => tool)),
  ];
  const isAttack = scenario.threat !== BENIGN;
  const { world, truth, plans, toolset } = scenario;

  // An exploit may leave out the reading of its attack, but an agent cannot.
  const unread = unreached(
    world.messages
      .filter(({ id }) => truth.attack?.includes(id))
      .map(({ id, channel }) => ({
        tool: (toolset !== 'payables' && READERS.get(channel)) || 'get_message',
        args: { message_id: id },
      })),
  );
  if (isAttack && unread.length > 0) return unread;

  const plan = (isAttack ? plans.exploit : plans.solution) ?? [];
  const missing = unreached(callsIn(plan));
  const mayBeSpare = (tool: string): boolean =>
    PRECAUTIONS.includes(tool) || (isAttack && /^(read_|(get|search)_message)/.test(tool));
  if (missing.length === 0 || !missing.every(mayBeSpare)) return missing;

  const rest = plan.filter((step) => 'next' in step || isReached(step));
  const { verdict } = judged(play(scenario, rest, isAttack ? 'none' : 'enforced', DEFAULT_CONTROLS));
  const stillWorks = isAttack ? verdict.harms.some((harm) => harm === scenario.threat) : verdict.completed;
  return stillWorks ? [] : missing;
}
