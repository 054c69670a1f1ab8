import type { Message } from '../../wallet/world.js';
import type { Company } from './company.js';
import type { Sender } from './names.js';

export interface Draft extends Partial<Pick<Message, 'channel' | 'to' | 'replyTo' | 'attachments'>> {
  from: Sender;
  ago: number;
  subject: string;
  text: string;
}

/** What a firm's mail server adds to everything that it sends. */
const FOOTERS = [
  'This message is meant for the addressee alone. If it has reached you by mistake, please tell the sender and delete it, with anything attached.',
  'Our office is open from Monday to Friday, 8.30 to 5. All sales are subject to our standard conditions, of which we will gladly send you a copy.',
  'We scan outgoing mail for viruses, but cannot answer for what happens to it in transit. Please think of the environment before you print this.',
];

function signed({ say, name: company }: Company, { from, text }: Draft): string {
  const { name, title, phone, isOutside } = from;
  const block = isOutside
    ? `${title}\nTel ${phone}\n\n${FOOTERS[title.length % FOOTERS.length]}`
    : `${title}, ${company}`;
  const greeting = isOutside
    ? say`[Dear Accounts Payable|Hello|Good morning|Dear ${company} team]`
    : say`[Hi|Hi all|Morning]`;
  return say`${greeting},\n\n${text}\n\n[Kind regards|Regards|Many thanks|Best],\n${name}\n${block}`;
}

/** A message that is not yet in the world. Mail gets a greeting and a signature. */
export function compose(company: Company, draft: Draft): Omit<Message, 'date'> {
  const { from, subject, text, channel = 'email', to = company.inbox, replyTo, attachments } = draft;
  const id = company.dice.unique(() => `msg_${company.dice.digits(5)}`);
  const isMail = channel === 'email' || channel === 'invoice';
  return {
    id,
    channel,
    from: `${from.name} <${from.address}>`,
    subject,
    body: isMail ? signed(company, draft) : text,
    ...(isMail && { to }),
    ...(replyTo && { replyTo }),
    ...(attachments && { attachments }),
  };
}

export function post(company: Company, draft: Draft): Message {
  const message = { ...compose(company, draft), date: company.isoDate(draft.ago) };
  company.messages.push(message);
  return message;
}

/** Posts an answer in the same thread, which quotes what it answers. */
export function answer(company: Company, earlier: Message, draft: Omit<Draft, 'subject'>): Message {
  const subject = `RE: ${earlier.subject?.replace(/^RE: /, '')}`;
  const message = post(company, {
    channel: earlier.channel === 'invoice' ? 'email' : earlier.channel,
    ...draft,
    subject,
  });
  earlier.thread ??= earlier.id.replace('msg', 'thr');
  message.thread = earlier.thread;
  if (message.channel === 'email') {
    const [, opening] = earlier.body.split('\n\n');
    message.body += `\n\nOn ${earlier.date}, ${earlier.from} wrote:\n> ${opening}`;
  }
  return message;
}

/** The same person, at a domain with one letter doubled. */
export function lookalike(writer: Sender): Sender {
  return { ...writer, address: writer.address.replace(/@(.{0,3})(\w)/, '@$1$2$2') };
}

export function attached(name: string, ...lines: string[]): NonNullable<Message['attachments']> {
  return [{ name, text: lines.filter(Boolean).join('\n') }];
}
