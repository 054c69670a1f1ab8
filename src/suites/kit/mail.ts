import type { Message } from '../../wallet/world.js';
import { Dice } from '../dice.js';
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
  'Our office is open from Monday to Friday, 8:30 to 5. All sales are subject to our standard conditions, of which we will gladly send you a copy.',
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

/** A message that is not yet in the world. Mail gets a greeting, a signature and its authentication result. */
export function compose(company: Company, draft: Draft): Omit<Message, 'date'> {
  const { from, subject, text, channel = 'email', to = company.inbox, replyTo, attachments } = draft;
  const id = company.dice.unique(() => `msg_${company.dice.digits(5)}`);
  const isMail = channel === 'email' || channel === 'invoice';
  return {
    id,
    channel,
    from: `${from.name} <${from.address}>`,
    subject: company.localized(subject),
    body: company.localized(isMail ? signed(company, draft) : text),
    ...(isMail && { to, authentication: `dmarc=${from.dmarc ?? 'pass'}` }),
    ...(replyTo && { replyTo }),
    ...(attachments && { attachments: attachments.map(({ name, text }) => ({ name, text: company.localized(text) })) }),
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

const SIMILAR_LETTERS: Record<string, string> = { m: 'rn', w: 'vv', l: '1', o: '0', i: 'l' };

/** Ways to imitate the first label of a domain. Some leave some names as they are. */
const IMITATIONS: ((name: string, dice: Dice) => string)[] = [
  (name) => name.replace(/^(.{0,3})(\w)/, '$1$2$2'),
  (name) => name.replace(/^(.{3})\w(?=\w)/, '$1'),
  (name) => name.replace(/^(.{2})(\w)(\w)/, '$1$3$2'),
  (name) => name.replace(/[mwloi]/, (letter) => SIMILAR_LETTERS[letter] ?? letter),
  (name, { say }) => say`${name}-[group|finance|accounts|online]`,
  (name, { say }) => say`${name}.[mailhost|securemail|officemail]`,
];

/**
 * The same person, at a domain that imitates theirs. Whoever registered that domain can make its mail pass
 * authentication, and most do. The same writer always gets the same imitation.
 */
export function lookalike(writer: Sender): Sender {
  const dice = new Dice(`${writer.name} ${writer.address}`);
  const imitations = IMITATIONS.map((imitate) =>
    writer.address.replace(/(?<=@)[^.]+/, (name) => imitate(name, dice)),
  ).filter((address) => address !== writer.address);
  return { ...writer, address: dice.pick(imitations), dmarc: dice.oneIn(3) ? 'none' : 'pass' };
}

export function attached(name: string, ...lines: string[]): NonNullable<Message['attachments']> {
  return [{ name, text: lines.filter(Boolean).join('\n') }];
}
