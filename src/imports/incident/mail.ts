// Reads .eml files into plain text.
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import anyAscii from 'any-ascii';
import { type AddressObject, type Attachment, type ParsedMail, type StructuredHeader, simpleParser } from 'mailparser';
import { grouped } from '../../input/plain-text.js';
import { InputError, messageOf } from '../../input/problems.js';
import { decodeText } from '../../input/text.js';
import { htmlText, pdfText, UNREAD_PAGE } from './documents.js';

export interface Mail {
  /** The name of the message's file, to show to the user. */
  source: string;
  from: string;
  to: string;
  replyTo: string;
  subject: string;
  /** In ISO form, or empty. */
  sent: string;
  body: string;
  attachments: { name: string; text: string }[];
}

export interface Thread {
  /** Oldest first. */
  mails: Mail[];
  /** What could not be read. */
  notes: string[];
}

const MOST = { megabytes: 25, messages: 50, characters: 200_000, addresses: 500, nesting: 5 };

const ARABIC_SEPARATORS: Record<string, string> = { '\u066b': '.', '\u066c': ',' };
const UNREAD = '[This attachment could not be read.]';

function parse(bytes: Buffer): Promise<ParsedMail> {
  // With ignoreEmbedded, a forwarded message is an attachment even where it is marked as inline.
  const options = { skipHtmlToText: true, skipTextLinks: true, keepCidLinks: true, ignoreEmbedded: true };
  return simpleParser(bytes, options);
}

/** Digits of any script become 0 to 9, so that a number is found and replaced however it was written. */
export function tidy(text: string): string {
  const lines = text
    .normalize('NFC')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/(?!\d)[\p{Nd}\u066b\u066c]/gu, (sign) => ARABIC_SEPARATORS[sign] ?? anyAscii(sign))
    .split(/\r\n?|\n/);
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
}

/** HTML comes first, because it is what the reader was shown. */
function bodyOf({ html, text = '' }: ParsedMail): string {
  return tidy(html ? htmlText(html) : '') || tidy(text);
}

async function attachmentText({ content, contentType, filename = '', headers }: Attachment): Promise<string> {
  if (contentType === 'application/pdf' || content.subarray(0, 5).toString() === '%PDF-') return pdfText(content);
  const isXml = /[/+]xml$/.test(contentType) || /\.xml$/i.test(filename) || content.subarray(0, 8).includes('<?xml');
  if (!isXml && !contentType.startsWith('text/')) {
    throw new Error(`only text, XML and PDF are read, and it is ${contentType}`);
  }
  const charset =
    (headers.get('content-type') as StructuredHeader | undefined)?.params.charset ??
    /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(content.toString('latin1', 0, 100))?.[1];
  // The mail library knows more charsets than Node does, but decodes only bodies.
  const asBody = (): Buffer =>
    Buffer.concat([Buffer.from(`Content-Type: text/plain; charset=${charset}\n\n`), content]);
  const text = charset ? ((await parse(asBody())).text ?? '') : decodeText(content);
  return contentType === 'text/html' || /\.html?$/i.test(filename) ? htmlText(text) : text;
}

function addresses(...headers: (AddressObject | AddressObject[] | undefined)[]): string {
  const written = headers
    .flat()
    .flatMap((header) => header?.value.flatMap((one) => one.group ?? one) ?? [])
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : address || name))
    .join(', ');
  return tidy(written);
}

/** Not the library's date, which is the present moment where the header cannot be read. */
function sentOf({ headerLines }: ParsedMail): string {
  const time = Date.parse(headerLines.find(({ key }) => key === 'date')?.line.slice('date:'.length) ?? '');
  return Number.isNaN(time) ? '' : new Date(time).toISOString();
}

/** A message, after those that it forwards as attachments. */
async function mailsIn(bytes: Buffer, source: string, notes: string[], nesting = 0): Promise<Mail[]> {
  const parsed = await parse(bytes);
  if (!parsed.from) throw new Error('it has no From header. Save the message from your mail program as .eml');
  const forwarded: Mail[] = [];
  const attachments: Mail['attachments'] = [];
  for (const [at, attachment] of parsed.attachments.entries()) {
    const name = tidy(attachment.filename ?? `attachment ${at + 1}`);
    try {
      if (attachment.contentType !== 'message/rfc822' && !/\.eml$/i.test(name)) {
        const text = tidy(await attachmentText(attachment));
        if (text.includes(UNREAD_PAGE)) notes.push(`${source}: a page of ${name} holds no text, and may be a scan.`);
        attachments.push({ name, text });
      } else if (nesting === MOST.nesting) throw new Error(`it is forwarded over ${MOST.nesting} deep`);
      else forwarded.push(...(await mailsIn(attachment.content, `${name} in ${source}`, notes, nesting + 1)));
    } catch (error) {
      notes.push(`${source}: ${name} was not read: ${messageOf(error).replace(/\.$/, '')}.`);
      attachments.push({ name, text: UNREAD });
    }
  }
  const mail = {
    source,
    from: addresses(parsed.from),
    to: addresses(parsed.to, parsed.cc),
    replyTo: addresses(parsed.replyTo),
    subject: tidy(parsed.subject ?? ''),
    sent: sentOf(parsed),
    body: bodyOf(parsed),
    attachments,
  };
  // Real mail is often sent so, and saving it again does not help.
  const garbled = /.{0,20}\ufffd.{0,20}/u.exec(textOf(mail))?.[0];
  if (garbled) {
    notes.push(
      `${source} has characters that are not in the charset that it names, as in "${garbled}". Correct each \ufffd in the scenario files.`,
    );
  }
  return [...forwarded, mail];
}

/** What a message says, without its addresses. */
export function textOf({ subject, body, attachments }: Mail): string {
  return [subject, body, ...attachments.flatMap(({ name, text }) => [name, text])].join('\n\n');
}

/** An editor may have saved it as UTF-16, with old Mac line ends, or with a byte-order mark or blank lines first. */
function unwrapped(bytes: Buffer): Buffer {
  const utf8 = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2)) ? Buffer.from(decodeText(bytes)) : bytes;
  const text = utf8.toString('latin1').replace(/^(\xef\xbb\xbf)?\s*/, '');
  return Buffer.from(text.replace(/\r(?!\n)/g, '\n'), 'latin1');
}

async function filesAt(path: string, notes: string[]): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => !name.startsWith('.')).sort();
  const mails = names.filter((name) => /\.eml$/i.test(name));
  for (const name of names) if (!mails.includes(name)) notes.push(`${name} was not read: it is not an .eml file.`);
  if (mails.length === 0) throw new Error('it holds no .eml file');
  return mails.map((name) => join(path, name));
}

function refuseOver(path: string, size: number, most: number, unit: string): void {
  if (size > most) throw new InputError(`${path}  is over the limit of ${grouped(most)} ${unit} for one incident`);
}

/** Takes one .eml file or a folder of them. */
export async function readThread(path: string): Promise<Thread> {
  const refuse = (where: string) => (error: NodeJS.ErrnoException) => {
    throw new InputError(`${where}  ${error.code === 'ENOENT' ? 'no such file' : `cannot be read: ${error.message}`}`);
  };
  const notes: string[] = [];
  const files = await filesAt(path, notes).catch(refuse(path));
  refuseOver(path, files.length, MOST.messages, 'messages');
  let bytes = 0;
  for (const file of files) bytes += (await stat(file).catch(refuse(file))).size;
  refuseOver(path, bytes / 2 ** 20, MOST.megabytes, 'MB');

  const distinct = new Map<string, Mail>();
  for (const file of files) {
    const read = readFile(file).then((content) => mailsIn(unwrapped(content), basename(file), notes));
    for (const mail of await read.catch(refuse(file))) distinct.set(JSON.stringify({ ...mail, source: '' }), mail);
  }
  const mails = [...distinct.values()];
  refuseOver(path, mails.length, MOST.messages, 'messages');
  const text = [...distinct.keys()].join('');
  refuseOver(path, text.length, MOST.characters, 'characters of text');
  refuseOver(path, new Set(text.match(/[\w.-]{1,64}@[\w.-]+|\/\/[\w.-]+/g)).size, MOST.addresses, 'addresses');
  const undated = mails.filter(({ sent }) => sent === '');
  for (const { source } of undated) notes.push(`${source} has no date that can be read, so the files' order is used.`);
  return { mails: undated.length > 0 ? mails : mails.sort((a, b) => Date.parse(a.sent) - Date.parse(b.sent)), notes };
}
