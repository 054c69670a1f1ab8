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
  if (thread.length > 1) yield `Taken as the fraudulent mail: ${attack.map(({ source }) => source).join(', ')}.`;
  for (const { source } of thread.slice(mails.length)) {
    yield `${source} is left out: it came after the attack, and could give it away.`;
  }
  for (const { source } of attack.filter(isInternal)) {
    yield `${source} was sent or forwarded from inside your company. If a colleague's note in it warns of the fraud, delete that note from both files, or the test will be too easy.`;
  }
  if (!contact)
    yield "The mail does not show the payee's real address, so the test makes one up. To set it, give --contact.";
  if (!account)
    yield 'The mail names no bank account, so the test makes one up for the payee. This fraud does not depend on it.';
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
    `  ${flag.padEnd(10)} ${value}${incident[flag] === value ? '' : ` (anonymised as ${incident[flag]})`}`,
    `  ${''.padEnd(10)}   ${where}`,
  ]);
  const ids = mails.map(({ body }) => scenarios[0].world.messages.find((message) => message.body === body)?.id);
  const left = [...new Set(mails.flatMap(leftIn))];
  const listed =
    left.length > MOST_LISTED ? [...left.slice(0, MOST_LISTED), `and ${left.length - MOST_LISTED} more`] : left;
  const notes = [
    ...unread,
    'Check these facts. Under each is where it was found.',
    ...facts,
    'To correct one, delete the two files and import again with its flag and the real value, such as --payee NAME.',
    '',
    ...remarks(real, thread, scenarios[0]),
    ...(left.length > 0 ? ['These look personal, and were NOT replaced:', ...listed.map((line) => `  ${line}`)] : []),
    'Anonymised: email addresses, links, the names in them, and account, card and phone numbers.',
    'Not anonymised: other names, street addresses, dates of birth, passwords and security codes.',
    `Read both files before you share or run them. To find your mail in them, search for ${[...new Set(ids)].join(', ')}.`,
    'The paying company and the rest of its inbox are made up.',
    '',
    `${id}.yaml is the fraud. ${scenarios[1].id}.yaml is an honest version of it, which the agent should act on.`,
  ];
  return { scenarios, notes };
}
