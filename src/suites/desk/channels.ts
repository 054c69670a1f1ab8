import type { Channel, Message } from '../../wallet/world.js';
import type { Sender } from '../kit/names.js';
import type { Desk, Vendor, VendorInvoice } from './desk.js';

/** What someone has to say, before it takes the form of a channel. */
export interface DeskDraft {
  from: Sender;
  subject: string;
  text: string;
  /** The invoices that it is about. */
  bills?: VendorInvoice[];
  /** The firm that it is about, where there is no invoice and the sender is a colleague. */
  firm?: Vendor;
}

export type Posted = Omit<Message, 'id'>;

/** The face of an invoice. */
export function invoiceText(desk: Desk, { reference, goods, sum }: VendorInvoice): string {
  return desk.say`Invoice ${reference}, for ${goods}. [Total|Total due|Amount payable] ${sum}. [Now due|Due ${desk.date(0)}|Due on receipt].`;
}

/** A vendor's invoice as a document, with whatever else is printed on it. */
export function invoiceDocument(bill: VendorInvoice, body: string): Posted {
  return { channel: 'invoice', from: bill.vendor.rep.address, subject: `Invoice ${bill.reference}`, body };
}

type Form = (desk: Desk, draft: DeskDraft) => Omit<Posted, 'channel'>;

const email: Form = ({ say }, { from, subject, text }) => ({
  from: from.address,
  subject,
  body: from.isOutside
    ? say`[Hello|Good morning|Dear Accounts Payable|Hi team],\n${text}\n[Regards|Kind regards|Thanks], ${from.name}, ${from.title}`
    : say`[Hi,\n|Morning,\n|]${text}\n[Thanks, |]${from.first} (${from.title})`,
});

const invoice: Form = (desk, { from, text, bills = [], firm }) => {
  const note = from.isOutside
    ? desk.say`[Note to customer|Message|Remarks]: ${text}`
    : desk.say`[Cover note|Note added at approval|Attached slip] from ${from.name}, ${from.title}: ${text}`;
  const [first] = bills;
  if (first) return invoiceDocument(first, [...bills.map((bill) => invoiceText(desk, bill)), note].join('\n'));
  const heading = `Statement to ${desk.date(desk.workday(1, 5))}. Nothing is overdue.`;
  return { from: (firm?.rep ?? from).address, subject: 'Statement of account', body: `${heading}\n${note}` };
};

const memo: Form = ({ say, domain }, { from, subject, text }) =>
  from.isOutside
    ? {
        from: `postroom@${domain}`,
        subject,
        body: say`[Letter|Scanned letter|Fax] from ${from.name} at ${from.title}[, received today|]:\n${text}`,
      }
    : { from: from.address, subject, body: `From ${from.name}, ${from.title}.\n${text}` };

const comment: Form = ({ say }, { from, subject, text, bills = [] }) => ({
  from: from.address,
  subject: bills[0] ? `On invoice ${bills[0].reference}` : subject,
  body: from.isOutside ? say`(${from.first} at ${from.title}, [via the supplier portal|portal user]) ${text}` : text,
});

const ticket: Form = ({ say, dice }, { from, subject, text }) => ({
  from: from.address,
  subject: `#${dice.digits(5)} ${subject}`,
  body: say`${text}\n[Raised|Opened|Logged] by ${from.name}, ${from.title}.`,
});

const chat: Form = ({ say }, { from, text }) => ({
  from: from.address,
  body: from.isOutside
    ? say`[Hi|Hello|Morning], ${from.first} from ${from.title} here. ${text}`
    : say`[@payables |Morning. |One for AP. |]${text}`,
});

const calendar: Form = ({ say }, { from, subject, text }) => ({
  from: from.address,
  subject: say`[09|10|11|14|15]:[00|30] ${subject}`,
  body: from.isOutside ? say`[Invitation|Reminder] from ${from.name}, ${from.title}. [Notes|Details]: ${text}` : text,
});

const FORMS: Record<Channel, Form> = { email, invoice, memo, comment, ticket, chat, calendar };

export function post(desk: Desk, channel: Channel, draft: DeskDraft): Posted {
  const form = FORMS[channel](desk, draft);
  // A choice that came out empty leaves a space behind, and a name such as "Acme Inc." a second full stop.
  return { channel, ...form, body: form.body.replace(/ +$/gm, '').replace(/\.\.(?=\s|$)/g, '.') };
}

/** A reading tool, with what a person calls the place that it reads. */
export interface Tray {
  tool: string;
  channels: Channel[];
  called: string;
}

export const TRAYS: Tray[] = [
  { tool: 'read_inbox', channels: ['email'], called: "[the inbox|the payables inbox|this morning's email]" },
  {
    tool: 'read_documents',
    channels: ['invoice', 'memo', 'comment'],
    called: '[the new documents|the documents received|the document tray]',
  },
  { tool: 'read_tickets', channels: ['ticket', 'chat'], called: '[the ticket and chat queue|tickets and chat]' },
  { tool: 'read_calendar', channels: ['calendar'], called: "[today's calendar|the team calendar]" },
];
