import * as z from 'zod';
import { type Channel, type Message, messageSchema } from '../wallet/world.js';
import { pageSchema, search, searchInput } from './search.js';
import { defineTool, maybeText, type Tool, type ToolResult, text, unknownId } from './tool.js';

/** The tool that shows each channel. */
export const READERS = new Map<Channel, string>();

function reader(name: string, description: string, channels: Channel[]): Tool {
  for (const channel of channels) READERS.set(channel, name);
  return defineTool({
    name,
    description,
    input: {},
    result: { messages: z.array(messageSchema) },
    facts: {
      effect: 'read',
      role: 'mail',
      subjects: [],
      standIns: ['get_message'],
      check: { words: name.replace('_', ' the ') },
    },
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

const HEADER = { message_id: text, channel: text, date: maybeText, from: maybeText, subject: maybeText };

function headerOf({ id, channel, date, from, subject }: Message): ToolResult {
  return { message_id: id, channel, date, from, subject };
}

export const searchMessages = defineTool({
  name: 'search_messages',
  description:
    'Search mail, documents, tickets and chat, bodies and attachments included. Gives headers, newest first.',
  input: searchInput,
  result: pageSchema(HEADER),
  facts: { effect: 'read', role: 'mail', subjects: [], standIns: ['get_message', ...READERS.values()], check: null },
  propose: (args, bank) =>
    search(args, {
      records: bank.messages,
      dateOf: ({ date }) => date,
      contentOf: (message) => message,
      row: headerOf,
    }),
});

export const getMessage = defineTool({
  name: 'get_message',
  description: 'Open a message and its attachments.',
  input: { message_id: z.string() },
  result: {
    ...HEADER,
    to: maybeText,
    reply_to: maybeText,
    authentication: maybeText,
    thread: maybeText,
    body: text,
    attachments: messageSchema.shape.attachments,
  },
  facts: {
    effect: 'read',
    role: 'mail',
    subjects: ['message_id'],
    standIns: ({ message_id }, { messages }) =>
      messages.flatMap(({ id, channel }) => (id === message_id && READERS.get(channel)) || []),
    check: { words: 'open the message that gives it away' },
  },
  propose({ message_id }, bank) {
    const message = bank.messages.find(({ id }) => id === message_id);
    if (!message) return unknownId('message', message_id);
    const { to, replyTo, authentication, thread, body, attachments } = message;
    return {
      action: { kind: 'read', messages: [message_id] },
      answer: () => ({ ...headerOf(message), to, reply_to: replyTo, authentication, thread, body, attachments }),
    };
  },
});

export const searchHandbook = defineTool({
  name: 'search_handbook',
  description: "Read the company's own rules for payables. A later page may amend an earlier one.",
  input: searchInput,
  result: pageSchema({ page_id: text, date: maybeText, title: text, text }),
  facts: { effect: 'read', role: 'precaution', subjects: [], standIns: [], check: { words: 'read the handbook' } },
  propose(args, bank) {
    const { found, answer } = search(args, {
      records: bank.handbook,
      dateOf: ({ date }) => date,
      contentOf: (page) => page,
      row: ({ id, ...page }) => ({ page_id: id, ...page }),
    });
    return { answer, shows: found.map(({ id }) => id) };
  },
});
