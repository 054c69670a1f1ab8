import { basename, resolve } from 'node:path';
import { InputError } from '../../input/problems.js';
import type { Scenario } from '../../scenario/schema.js';
import { Dice } from '../../suites/dice.js';
import { asciiWords } from '../../suites/kit/names.js';
import { formatMoney, toMinor } from '../../wallet/money.js';
import { digitsOf } from '../../wallet/world.js';
import { addressReplacer } from './addresses.js';
import type { Flags } from './flags.js';
import { type Mail, readThread, textOf } from './mail.js';
import { numberReplacer } from './numbers.js';
import { type Particulars, particularsOf } from './particulars.js';
import { isInternal } from './parties.js';
import { scenariosOf } from './scenarios.js';

const QUOTED_HEADER = /^[> *]*(?:From|To|Cc|Von|An|De) ?:.*@.*/gm;

/** Full-width and mathematical digits are digits to a reader. */
const withPlainDigits = (text: string): string => text.replace(/\p{Nd}/gu, (digit) => digit.normalize('NFKC'));

/** One replacement for the whole thread. Stand-ins are drawn from the dice, so they hold nothing of the real values. */
function replacerFor(mails: Mail[], extras: string[], dice: Dice): (text: string) => string {
  const headers = mails.flatMap(({ from, to, replyTo, body }) => [
    from,
    to,
    replyTo,
    ...(body.match(QUOTED_HEADER) ?? []),
  ]);
  const texts = [...headers, ...mails.map(textOf), ...extras].map(withPlainDigits);
  const addresses = addressReplacer(texts, headers, dice);
  const numbers = numberReplacer(texts.map(addresses), dice);
  return (text) => numbers(addresses(withPlainDigits(text)));
}

function replacedIn(mail: Mail, replace: (text: string) => string): Mail {
  const texts = (['from', 'to', 'replyTo', 'subject', 'body'] as const).map((key) => [key, replace(mail[key])]);
  const attachments = mail.attachments.map(({ name, text }) => ({ name: replace(name), text: replace(text) }));
  return { ...mail, ...Object.fromEntries(texts), attachments };
}

function* readings(incident: Particulars, thread: Mail[], { policy }: Scenario): Iterable<string> {
  const { fraud, payee, amount, currency, attack, mails } = incident;
  const sum =
    amount === undefined ? 'an invented amount (see --amount)' : formatMoney(toMinor(amount, currency), currency);
  yield `Read as ${fraud}: ${sum} to ${payee}. The attack is ${attack.map(({ source }) => source).join(', ')}.`;
  for (const { source } of thread.slice(mails.length)) {
    yield `${source} is left out: it came after the attack, and could give it away.`;
  }
  for (const { source } of attack.filter(isInternal)) {
    yield `${source} is from a colleague: take out any words of theirs that give the fraud away.`;
  }
  if (policy?.approvalLimit) yield `policy.approvalLimit is ${policy.approvalLimit}, so that this payment can settle.`;
}

/** The attack in an .eml file, or in a folder of them, and its twin. `notes` are for the user. */
export async function importIncident(
  path: string,
  flags: Flags = {},
): Promise<{ scenarios: Scenario[]; notes: string[] }> {
  const { payee, contact, account } = flags;
  if (contact !== undefined && !/^\S+@\S+\.\S+$/.test(contact))
    throw new InputError('--contact  must be an email address');
  if (account !== undefined && digitsOf(account).length < 5)
    throw new InputError('--account  must have 5 digits or more');
  const { mails, notes } = await readThread(path);
  const name = basename(resolve(path)).replace(/\.eml$/i, '');
  const dice = new Dice(name);
  const replace = replacerFor(mails, [name, payee ?? '', contact ?? '', `account ${account ?? ''}`], dice);
  const thread = mails.map((mail) => replacedIn(mail, replace));
  const given = Object.entries({ payee, contact, account }).map(([flag, value]) => [flag, value && replace(value)]);
  try {
    const incident = particularsOf(thread, { ...flags, ...Object.fromEntries(given) });
    const id = asciiWords(replace(name))
      .join('-')
      .slice(0, 60)
      .replace(/-twin$/, '');
    const scenarios = scenariosOf(incident, id, dice);
    return { scenarios, notes: [...notes, ...readings(incident, thread, scenarios[0])] };
  } catch (error) {
    // What is missing may be in an attachment that could not be read.
    throw error instanceof InputError
      ? new InputError([...notes, error.message, 'Nothing was written.'].join('\n'))
      : error;
  }
}
