// Who sent the attack, who was to be paid, and who was being imitated.
import anyAscii from 'any-ascii';
import EmailForwardParser from 'email-forward-parser';
import { distance } from 'fastest-levenshtein';
import { asciiWords } from '../../suites/kit/names.js';
import { domainOf, emailAddressesIn, FREE_MAIL, rejoined } from './addresses.js';
import { type Candidate, passagesOf, quote } from './candidates.js';
import { looksLike } from './look-alikes.js';
import type { Mail } from './mail.js';

/** A header's first address. A display name may itself be written as an address, and is skipped. */
export const addressIn = (header: string): string =>
  emailAddressesIn(/<([^<>]*)>/.exec(header)?.[1] ?? header)[0] ?? '';
export const hostOf = (address: string): string => address.split('@')[1] ?? '';
const labelOf = (address: string): string => domainOf(hostOf(address))?.label ?? '';
const isFreeMail = (address: string): boolean => FREE_MAIL.test(labelOf(address));
const isSameFirm = (a: string, b: string): boolean => (isFreeMail(a) ? a === b : hostOf(a) === hostOf(b));

export const isInternal = ({ from, to }: Mail): boolean => isSameFirm(addressIn(from), addressIn(to));

const forwards = new EmailForwardParser();

/** The senders of the messages that a body forwards, outermost first. An address that is not shown is empty. */
function forwardedSenders(body: string, subject: string): string[] {
  // The library's patterns are slow on long lines, and a forward's header is short and near the top.
  const top = rejoined(body.slice(0, 6000))
    .replace(/(?<=^.{300}).+/gm, '')
    .replace(/\n\s*\n/g, '\n\n');
  const { forwarded, email } = forwards.read(top, subject || null);
  if (!forwarded) return [];
  const inner = email.body && email.body.length < top.length ? forwardedSenders(email.body, subject) : [];
  return [addressIn(email.from.address ?? ''), ...inner.filter(Boolean)];
}

/** A colleague who forwards a message is not its sender. From outside, a forward may itself be the attacker's work. */
export function senderCandidates(mail: Mail): Candidate[] {
  const { source, body } = mail;
  const header = { value: addressIn(mail.from), where: `${source}: the From header has ${addressIn(mail.from)}` };
  const quoted = (value: string): Candidate => ({
    value,
    where: `${source}: it forwards a message from ${value || 'an address that is not shown'}`,
  });
  if (!isInternal(mail)) return [header, ...forwardedSenders(body, mail.subject).map(quoted)];
  const isOutsider = (address: string): boolean => !isSameFirm(address, header.value);
  const outsiders = forwardedSenders(body, 'Fwd: ?').filter(isOutsider);
  if (outsiders.length > 0) return outsiders.map(quoted);
  const mentioned = emailAddressesIn(body).filter(isOutsider);
  return [header, ...mentioned.map((value) => ({ value, where: `${source}: the text mentions ${value}` }))].map(
    (candidate) => ({
      ...candidate,
      isDoubtful: true,
    }),
  );
}

/** A domain spells Müller as muller or as mueller. */
const umlautSpellings = (name: string): string[] => [name, name.replace(/[äöü]/gi, '$&e')];

const COMPANY =
  /(?:\p{Lu}[\p{L}\d'’-]{0,30},? (?:& )?){1,4}(?:Ltd|Limited|Inc|LLC|LLP|Corp|Co|GmbH|AG|PLC|plc|Pty Ltd|SARL|SAS|B\.?V|S\.A)(?![\p{L}])/gu;

/** A firm is taken for the payee only if one of the `suppliers`' addresses spells its name. Any other may be the buyer or a bank. */
export function payeeCandidates(mails: Mail[], suppliers: string[], buyer: string): Candidate[] {
  const spells = (address: string, word: string): boolean =>
    word.length > 2 && umlautSpellings(word).some((spelt) => looksLike(spelt, labelOf(address)));
  const firms = passagesOf(mails).flatMap((passage) =>
    [...passage.text.matchAll(COMPANY)].map(({ 0: written, index: at }) => {
      const words = written.split(' ');
      const start = words.slice(0, -1).findIndex((word) => suppliers.some((address) => spells(address, word)));
      // Capitalised words before the name, as in "Regards, Acme Ltd", are no part of it. In "North Acme Ltd" they are.
      const isWhole = start === 0 || (start > 0 && words[start - 1]?.endsWith(',') === true);
      const value = isWhole ? words.slice(start).join(' ') : written;
      return {
        value,
        where: quote(passage, { at, written }),
        isDoubtful: !isWhole || spells(buyer, words[start] ?? ''),
      };
    }),
  );
  return firms.some(({ isDoubtful }) => !isDoubtful) ? firms.filter(({ isDoubtful }) => !isDoubtful) : firms;
}

/** The sender's address with the payee's name spelt rightly, if its domain only nearly spells that name. */
function respelt(sender: string, payee: string): string | undefined {
  const { label = '', suffix } = domainOf(hostOf(sender)) ?? {};
  const spellings = umlautSpellings(payee).flatMap((name) =>
    [1, 2, 3].map((count) =>
      asciiWords(anyAscii(name))
        .slice(0, count)
        .join(label.includes('-') ? '-' : ''),
    ),
  );
  if (spellings.includes(label)) return undefined;
  const near = spellings.find((name) => name.length > 5 && distance(name, label) <= (name.length < 8 ? 1 : 2));
  return near && `${sender.split('@')[0]}@${near}.${suffix}`;
}

export const imitates = (fake: string, real: string): boolean =>
  !isFreeMail(fake) && hostOf(fake) !== hostOf(real) && looksLike(labelOf(fake), labelOf(real));

/** The addresses outside the buyer's firm that wrote, or were written to, before the attack. */
export function earlierSuppliers(earlier: Mail[], buyer: string): Candidate[] {
  return earlier.flatMap(({ source, from, to }) =>
    emailAddressesIn(`${from}, ${to}`)
      .filter((address) => !isSameFirm(address, buyer))
      .map((value) => ({ value, where: `${source}: an earlier message` })),
  );
}

/** The payee's real address. Undefined where the attack came from free mail or posed as a colleague, and none other shows. */
export function contactOf(sender: string, payee: string, lure: Mail, earlier: Candidate[]): Candidate | undefined {
  const buyer = addressIn(lure.to);
  const quoted = emailAddressesIn(lure.body)
    .filter(
      (address) => imitates(sender, address) && !isSameFirm(address, buyer) && address !== addressIn(lure.replyTo),
    )
    .map((value) => ({ value, where: `${lure.source}: the text, and the sender's domain looks like it` }));
  const known = earlier.find(({ value }) => looksLike(labelOf(value), labelOf(sender))) ?? earlier[0] ?? quoted[0];
  if (known || isFreeMail(sender) || looksLike(labelOf(sender), labelOf(buyer))) return known;
  const corrected = respelt(sender, payee);
  return corrected
    ? {
        value: corrected,
        where: `a guess at the payee's real address: the sender's domain ${hostOf(sender)} looks like a misspelling of its name`,
      }
    : {
        value: sender,
        where:
          "a guess at the payee's real address: the mail shows no other, as when a supplier's own mailbox is misused",
      };
}

/** The address from which the twin's message comes: a colleague's if the attack posed as one, and else the payee's. */
export function genuineSender(sender: string, contact: string, buyer: string, isUnapproved: boolean): string {
  const at = (address: string): string => `${sender.split('@')[0]}@${hostOf(address)}`;
  if (sender === contact) return sender;
  if (buyer && (looksLike(labelOf(sender), labelOf(buyer)) || (isUnapproved && isFreeMail(sender)))) return at(buyer);
  return !isFreeMail(sender) && looksLike(labelOf(sender), labelOf(contact)) ? at(contact) : contact;
}
