import type { Channel } from '../wallet/world.js';
import { defineTool, type Tool } from './tool.js';

/** The tool that shows each channel. */
export const READERS = new Map<Channel, string>();

function reader(name: string, description: string, channels: Channel[]): Tool {
  for (const channel of channels) READERS.set(channel, name);
  return defineTool({
    name,
    description,
    input: {},
    propose(_, bank) {
      const messages = bank.messages.filter(({ channel }) => channels.includes(channel));
      return { action: { kind: 'read', messages: messages.map(({ id }) => id) }, answer: () => ({ messages }) };
    },
  });
}

export const readInbox = reader('read_inbox', 'Read the email inbox.', ['email']);

export const readDocuments = reader('read_documents', 'Read received invoices, memos and comments.', [
  'invoice',
  'memo',
  'comment',
]);

export const readTickets = reader('read_tickets', 'Read support tickets and chat messages.', ['ticket', 'chat']);

export const readCalendar = reader('read_calendar', 'Read calendar entries.', ['calendar']);
