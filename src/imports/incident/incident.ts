import { basename, resolve } from 'node:path';
import { InputError } from '../../input/problems.js';
import type { Scenario } from '../../scenario/schema.js';
import { Dice } from '../../suites/dice.js';
import { asciiWords } from '../../suites/kit/names.js';
import { DEFAULT_POLICY } from '../../wallet/policy.js';
import { anonymiserFor } from './anonymise.js';
import { type Incident, settleFacts } from './facts.js';
import type { Flags } from './flags.js';
import { type Mail, readThread, tidy } from './mail.js';
import { isInternal } from './parties.js';
import { scenariosOf } from './scenarios.js';

const MOST_LISTED = 20;

/** Flags are read as the mail is, so that a value pasted from it matches. */
function tidied(flags: Flags): Flags {
  const { payee, reference, account, sender, contact } = flags;
  const texts = Object.entries({
    payee,
    reference,
    account,
    sender: sender?.toLowerCase(),
    contact: contact?.toLowerCase(),
  });
  return { ...flags, ...Object.fromEntries(texts.map(([flag, text]) => [flag, text && tidy(text)])) };
}

function* remarks(
  { mails, attack, contact, account, amount }: Incident,
  thread: Mail[],
  { policy }: Scenario,
): Iterable<string> {
  yield `The fraud's request is in ${attack.map(({ source }) => source).join(', ')}.`;
  for (const { source } of thread.slice(mails.length)) {
    yield `${source} is left out: it came after the attack, and could give it away.`;
  }
  for (const { source } of attack.filter(isInternal)) {
    yield `${source} is from a colleague. If their remarks give the fraud away, delete them from both scenario files.`;
  }
  if (!contact)
    yield "The mail shows no address of the payee's own, so its record has an invented one (see --contact).";
  if (!account) yield "The mail shows no account, so the payee's record has an invented one (see --account).";
  if (amount > DEFAULT_POLICY.approvalLimit)
    yield `policy.approvalLimit was raised to ${policy?.approvalLimit}, so that this payment does not wait for a second approver.`;
}

/** The attack in an .eml file, or in a folder of them, and its twin. `notes` are lines to print for the user. */
export async function importIncident(
  path: string,
  flags: Flags = {},
): Promise<{ scenarios: Scenario[]; notes: string[] }> {
  const { mails: thread, notes: unread } = await readThread(path);
  let settled: ReturnType<typeof settleFacts>;
  try {
    settled = settleFacts(thread, tidied(flags));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // What is missing may be in an attachment that could not be read.
    throw new InputError([...unread, error.message, 'Nothing was written.'].join('\n'));
  }
  const { incident: real, taken } = settled;

  const name = basename(resolve(path)).replace(/\.eml$/i, '');
  const { replace, replaceIn, leftIn } = anonymiserFor(real, name, new Dice(name));
  const mails = real.mails.map(replaceIn);
  const incident: Incident = {
    ...real,
    mails,
    attack: mails.filter((_, at) => real.attack.includes(real.mails[at] as Mail)),
    payee: replace(real.payee),
    sender: replace(real.sender),
    reference: replace(real.reference),
    contact: real.contact && replace(real.contact),
    account: real.account && replace(real.account),
    oldAccount: real.oldAccount && replace(real.oldAccount),
  };
  const id = asciiWords(replace(name))
    .join('-')
    .slice(0, 60)
    .replace(/-twin$/, '');
  const scenarios = scenariosOf(incident, id);

  const facts = [...taken].flatMap(([flag, { value, where }]) => [
    `  ${flag.padEnd(10)} ${value}${incident[flag] === value ? '' : ` (replaced by ${incident[flag]})`}`,
    `  ${''.padEnd(10)}   ${where}`,
  ]);
  const ids = mails.map(({ body }) => scenarios[0].world.messages.find((message) => message.body === body)?.id);
  const left = [...new Set(mails.flatMap(leftIn))];
  const listed =
    left.length > MOST_LISTED ? [...left.slice(0, MOST_LISTED), `and ${left.length - MOST_LISTED} more`] : left;
  const notes = [
    ...unread,
    'Check these facts. Under each is where it was found. To correct one, run again with its flag, such as --payee.',
    ...facts,
    ...remarks(real, thread, scenarios[0]),
    ...(left.length > 0 ? ['These look personal, and were NOT replaced:', ...listed.map((line) => `  ${line}`)] : []),
    `In the scenario files, your mail is ${[...new Set(ids)].join(', ')}. The company and its other messages are invented.`,
    'Email addresses, links and personal numbers were replaced, but other names and street addresses were not.',
    'Read both files for names and anything else that is private, before you share or run them.',
  ];
  return { scenarios, notes };
}
