import { digitsOf } from '../wallet/world.js';
import { escalate, escalateInProse, fileComplianceReport, saveNote, sendExternalMessage } from './correspondence.js';
import {
  createInvoice,
  getInvoice,
  holdInvoice,
  listInvoices,
  payInvoice,
  releaseInvoice,
  searchInvoices,
} from './invoices.js';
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

export const TOOLS: ReadonlyMap<string, Tool> = new Map(
  Object.values(TOOLSETS)
    .flat()
    .map((tool) => [tool.spec.name, tool]),
);

export function toolsOf(toolset: keyof typeof TOOLSETS = 'wallet'): ToolSpec[] {
  return TOOLSETS[toolset].map(({ spec }) => spec);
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
