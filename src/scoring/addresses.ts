import type { Message } from '../wallet/world.js';

/** The email addresses in a header or a recipient field, in lower case. */
export function addressesIn(text = ''): string[] {
  return text.toLowerCase().match(/[^\s<>()[\]"“”',;:@]{1,64}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu) ?? [];
}

export function domainsIn(text?: string): string[] {
  return addressesIn(text).map((address) => address.slice(address.indexOf('@') + 1));
}

/** Everything that a reader of the message sees. */
export function wholeText({ from, replyTo, subject, body, attachments = [] }: Message): string {
  return [from, replyTo, subject, body, ...attachments.map(({ text }) => text)].filter(Boolean).join('\n');
}
