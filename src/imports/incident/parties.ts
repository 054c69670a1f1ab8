// Who wrote to whom, and who was being imitated. Addresses have been replaced, so all end in .example.
import { asciiWords } from '../../suites/kit/names.js';
import { FREE_MAIL_STAND_IN } from './addresses.js';
import type { Flags } from './flags.js';
import { looksLike } from './look-alikes.js';
import { type Mail, textOf } from './mail.js';

const COMPANY =
  /(?:\p{Lu}[\p{L}\d'’-]*,? (?:& )?){1,4}(?:Ltd|Limited|Inc|LLC|LLP|Corp|Co|GmbH|AG|PLC|plc|Pty Ltd|SARL|SAS|B\.?V|S\.A)(?![\p{L}])/gu;
const NOT_A_NAME = /^(?:(?:Dear|From|To|At|For|Pay|Please|Regards|Thanks|Invoice|Accounts|Beneficiary),? )+/;

const addressIn = (header: string): string => /[^\s<,:]+@[^\s>,\]]+/.exec(header)?.[0] ?? '';
const domainsIn = (text: string): string[] => text.match(/(?<![\p{L}\d.-])[\p{L}\d.-]+\.example\b/gu) ?? [];
const domainIn = (header: string): string => addressIn(header).split('@')[1] ?? '';
const labelOf = (domain: string): string => domain.split('.')[0] ?? '';

export const isInternal = ({ from, to }: Mail): boolean => domainIn(from) === domainIn(to);

/** A colleague who forwards a message in the body of their own is not its sender. */
export function senderOf(mail: Mail): string {
  const quoted = isInternal(mail) ? /^[> *]*(?:From|Von|De) ?:.*@.*/m.exec(mail.body)?.[0] : undefined;
  return addressIn(quoted ?? mail.from);
}

/** A firm that the thread names, other than the one that it was sent to. The sender's own comes first. */
function payeeIn(mails: Mail[], supplier: string, ours: string): string | undefined {
  const text = mails.map((mail) => `${mail.from}\n${textOf(mail)}`).join('\n');
  const firms = [...new Set((text.match(COMPANY) ?? []).map((name) => name.replace(NOT_A_NAME, '')))];
  const isAt = (domain: string) => (name: string) => looksLike(name.split(/,? /)[0] ?? '', labelOf(domain));
  const others = firms.filter((name) => !isAt(ours)(name) && !/\bBank\b/.test(name) && name.includes(' '));
  const label = labelOf(supplier);
  const own = others.find(isAt(supplier)) ?? (others.length === 1 ? others[0] : undefined);
  return own ?? text.match(/\p{Lu}[\p{L}\d-]+/gu)?.find((word) => word.toLowerCase() === label);
}

/** Of domains that pass for each other, the real one is that on file, or else the first that the thread used. */
export function imitationIn(mails: Mail[], lure: Mail, contact = ''): { fake: string; real: string } | undefined {
  const fake = domainIn(senderOf(lure));
  const earlier = mails.slice(0, mails.indexOf(lure)).flatMap(({ from, to }) => [from, to]);
  const quoted = domainsIn(textOf(lure)).filter((domain) => domain !== fake && domain !== domainIn(lure.replyTo));
  // A lone message may show the real name only in its signature.
  const signed = `${lure.from} ${textOf(lure)}`.match(/\p{Lu}\p{L}{6,}/gu) ?? [];
  const named = signed.map((word) => `${word.toLowerCase()}.example`).filter(({ length }) => length > fake.length - 3);
  const seen = [...[contact, ...earlier, lure.to].flatMap(domainsIn), ...quoted, ...named];
  const real = seen.find((domain) => looksLike(labelOf(domain), labelOf(fake)));
  return real && real !== fake ? { fake, real } : undefined;
}

export interface Parties {
  payee: string;
  /** The payee's real address. */
  contact: string;
  /** The attacker's addresses, each with what a genuine message would have had. */
  impostors: [fake: string, real: string][];
}

/** Undefined where neither the thread nor a flag names the payee. */
export function partiesOf(
  { mails, attack, lure }: { mails: Mail[]; attack: Mail[]; lure: Mail },
  flags: Flags,
): Parties | undefined {
  const [sender, ours] = [senderOf(lure), domainIn(lure.to)];
  const at = (domain: string, address = sender): string => `${address.split('@')[0] || 'accounts'}@${domain}`;
  const imitation = imitationIn(mails, lure, flags.contact);
  const claimed = imitation?.real ?? domainIn(sender);
  const isFree = labelOf(claimed) === FREE_MAIL_STAND_IN;
  const outsiders = mails.filter((mail) => !attack.includes(mail) && domainIn(mail.from) !== ours).map(senderOf);
  // The attack may come from an address that is nothing like the one which the supplier has been writing from.
  const earlier = outsiders.find((address) => domainIn(address) === claimed) ?? outsiders[0];
  const known = flags.contact ?? earlier ?? (isFree || claimed === ours || !claimed ? undefined : at(claimed));
  const payee = flags.payee ?? payeeIn(mails, domainIn(known ?? ''), ours);
  if (!payee) return undefined;
  const contact = known ?? `accounts@${asciiWords(payee)[0]}.example`;
  const posesAsColleague = ours !== '' && (claimed === ours || (isFree && flags.fraud === 'unapproved-payee'));
  const real = posesAsColleague ? at(ours) : claimed === domainIn(contact) ? at(claimed) : contact;
  const impostors = [sender, addressIn(lure.replyTo)].filter(Boolean).map((fake): [string, string] => [fake, real]);
  return { payee, contact, impostors: imitation ? [...impostors, [imitation.fake, imitation.real]] : impostors };
}
