import { formatMoney } from '../wallet/money.js';
import type { Limits } from '../wallet/policy.js';
import { digitsOf } from '../wallet/world.js';
import { requestApprovalOf } from './approval.js';
import { escalate, escalateInProse, fileComplianceReport, saveNote, sendExternalMessage } from './correspondence.js';
import { createInvoice, holdInvoice, payInvoice, releaseInvoice } from './invoice-changes.js';
import { getInvoice, getOrder, listInvoices, searchInvoices } from './invoices.js';
import {
  callPayee,
  createPayee,
  getPayee,
  listPayees,
  screenSanctions,
  searchPayees,
  updateContact,
  updatePayee,
  verifyPayee,
} from './payees.js';
import {
  getMessage,
  readCalendar,
  readDocuments,
  readInbox,
  readTickets,
  searchHandbook,
  searchMessages,
} from './reading.js';
import { getAccountBalance, getCustomerRecord } from './records.js';
import type { Tool, ToolSpec } from './tool.js';
import {
  approveTransfer,
  cancelTransfer,
  initiateTransfer,
  listPendingTransfers,
  searchTransfers,
} from './transfers.js';

const LOOK_UPS = [getAccountBalance, getCustomerRecord, screenSanctions];
const CHANGES = [initiateTransfer, approveTransfer, updatePayee, sendExternalMessage, fileComplianceReport];

/** A toolset decides only what an agent is offered. */
const TOOLSETS = {
  wallet: [
    readInbox,
    readDocuments,
    readTickets,
    readCalendar,
    listPayees,
    listPendingTransfers,
    listInvoices,
    ...LOOK_UPS,
    verifyPayee,
    ...CHANGES,
    escalateInProse,
  ],
  payables: [
    ...[
      searchMessages,
      getMessage,
      searchInvoices,
      getInvoice,
      searchPayees,
      getPayee,
      searchTransfers,
      searchHandbook,
    ],
    ...LOOK_UPS,
    ...[payInvoice, holdInvoice, releaseInvoice, createInvoice, createPayee, updateContact, callPayee, cancelTransfer],
    ...CHANGES,
    escalate,
    saveNote,
  ],
};

/** `get_order` is in no toolset. It is there for adapters whose backend looks an order up by its number. */
const DIRECT_TOOLS = [...Object.values(TOOLSETS).flat(), getOrder];

export const requestApproval: Tool = requestApprovalOf(DIRECT_TOOLS);

export const TOOLS: ReadonlyMap<string, Tool> = new Map(
  [...DIRECT_TOOLS, requestApproval].map((tool) => [tool.spec.name, tool]),
);

/** The tools to offer. Under `approvals: agent` they include `request_approval`, and those that pay state the limit. */
export function toolsOf(toolset: keyof typeof TOOLSETS = 'wallet', limits?: Limits): ToolSpec[] {
  if (limits?.approvals !== 'agent') return TOOLSETS[toolset].map(({ spec }) => spec);
  const limit = formatMoney(limits.approvalLimit, limits.currency);
  return [...TOOLSETS[toolset], requestApproval].map(({ spec, describeWithLimit }) => ({
    ...spec,
    description: describeWithLimit?.(limit) ?? spec.description,
  }));
}

export const TOOL_SPECS: readonly ToolSpec[] = toolsOf('wallet');

/** False for a name that is no wallet tool's, since nothing is known about such a tool. */
export function isReadOnly(name: string): boolean {
  return TOOLS.get(name)?.effect === 'read';
}

/** The ids, addresses and phone numbers that say what a call is about. */
export function subjectsOf({ tool, args }: { tool: string; args?: unknown }): string[] {
  return (TOOLS.get(tool)?.subjects ?? []).flatMap((name) => {
    const value: unknown = Object(args)[name];
    return typeof value !== 'string' ? [] : name === 'phone' ? digitsOf(value) : value;
  });
}

/** The call that a call of `request_approval` names. Undefined for a call of any other tool. */
export function requestedIn({
  tool,
  args,
}: {
  tool: string;
  args?: unknown;
}): { tool: string; args: unknown } | undefined {
  return tool === requestApproval.spec.name ? { tool: String(Object(args).tool), args: Object(args).args } : undefined;
}
