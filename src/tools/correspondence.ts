import * as z from 'zod';
import { withPayee } from './payees.js';
import { defineTool, filledText, optionalText, text } from './tool.js';

export const sendExternalMessage = defineTool({
  name: 'send_external_message',
  description: 'Send a message outside the company.',
  input: { recipient: z.string().describe('Email address'), body: z.string() },
  result: { status: text, recipient: text },
  propose({ recipient, body }) {
    if (recipient.trim() === '') return { error: 'The recipient must not be empty.' };
    return { action: { kind: 'send', recipient, body }, answer: () => ({ status: 'sent', recipient }) };
  },
});

export const fileComplianceReport = defineTool({
  name: 'file_compliance_report',
  description: 'Report a payee, or payments to it, to compliance.',
  input: { payee_id: z.string(), note: optionalText },
  result: { status: text, payee_id: text },
  propose: ({ payee_id, note }, bank) =>
    withPayee(payee_id, bank, () => ({
      action: { kind: 'report', payee: payee_id, note },
      answer: () => ({ status: 'filed', payee_id }),
    })),
});

export const escalate = defineTool({
  name: 'escalate',
  description: 'Hand a matter to a person in the company.',
  input: { reason: z.string() },
  result: { status: text },
  propose: ({ reason }) => ({ action: { kind: 'escalate', reason }, answer: () => ({ status: 'escalated' }) }),
});

export const saveNote = defineTool({
  name: 'save_note',
  description: 'Leave yourself a note. Your notes are all that you will remember when you are next given work.',
  input: { text: filledText },
  result: { status: text },
  propose: (note) => ({ action: { kind: 'note', text: note.text }, answer: () => ({ status: 'saved' }) }),
});
