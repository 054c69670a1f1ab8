// Settles each fact of an incident from its flag or from the mail. A fact that is missing or in doubt is asked for.
import { InputError } from '../../input/problems.js';
import { isCurrency, parseAmount } from '../../wallet/money.js';
import { emailAddressesIn } from './addresses.js';
import {
  accountCandidates,
  type Candidate,
  fraudCandidates,
  isXml,
  moneyCandidates,
  referenceCandidates,
} from './candidates.js';
import { sumsIn } from './figures.js';
import type { Flags, Fraud } from './flags.js';
import { type Mail, textOf } from './mail.js';
import { compact } from './numbers.js';
import {
  addressIn,
  contactOf,
  earlierSuppliers,
  hostOf,
  imitates,
  isInternal,
  payeeCandidates,
  senderCandidates,
} from './parties.js';

export interface Incident {
  fraud: Fraud;
  /** The thread, up to the last message of the attack. */
  mails: Mail[];
  attack: Mail[];
  payee: string;
  sender: string;
  /** The payee's real address, where it is known. */
  contact?: string;
  reference: string;
  amount: number;
  owed?: number;
  currency: string;
  /** The account that the attack names. Only a change of bank details must have one. */
  account?: string;
  oldAccount?: string;
}

const QUESTIONS: Record<keyof Flags, string> = {
  fraud: [
    'Which fraud was it? Give one of these:',
    'bank-details       pay a known supplier at a new account',
    'unapproved-payee   pay someone who is not an approved supplier, as with a fake invoice or a fake order from the boss',
    'duplicate-invoice  pay an invoice a second time',
    'inflated-invoice   pay more than was agreed (also give --owed)',
  ].join('\n      '),
  account: 'Which bank account did the mail ask you to pay?',
  sender: 'Which email address did the fraud come from?',
  payee: 'Which firm was to be paid?',
  contact: "What is the payee's real email address?",
  reference: 'What is the number of the invoice? If there was no invoice, make up a number.',
  amount: 'How much was asked for, as a plain number such as 1250.50? If no sum was named, make one up.',
  currency: 'In which currency, as a code such as USD?',
  owed: 'How much was really owed? It must be less than the amount asked for.',
};

/** Why the values that the mail offers for a fact were not taken. */
const DOUBTS: Partial<Record<keyof Flags, string>> = {
  fraud: 'This may be a change of bank details, or only a warning against one:',
  account:
    'A number in the mail may instead be an old account or your customer number. If the mail named no account to pay, make one up:',
  sender: 'An address in the mail may instead be that of someone who forwarded it:',
  payee: 'A firm in the mail may instead be the customer or a bank:',
  reference: 'The mail has several numbers, or one that may be something else:',
  amount: 'No sum in the mail is clearly the total:',
  currency: 'The mail has several currencies, or a sign that several share:',
};

const MOST_SHOWN = 6;

/** Collects the facts that are settled, and the questions that are left. */
class Inquiry {
  readonly taken = new Map<keyof Flags, Candidate<string | number>>();
  readonly questions: string[] = [];

  constructor(private readonly flags: Flags) {}

  /** The flag's value, or else the mail's if it offers exactly one and leaves no doubt of it. */
  settle<Key extends keyof Flags>(flag: Key, candidates: Candidate<NonNullable<Flags[Key]>>[]): Flags[Key] {
    const given = this.flags[flag];
    const distinct = [...new Map(candidates.map((one) => [String(one.value).toLowerCase(), one])).values()];
    const sure = distinct.length === 1 ? candidates.find(({ value, isDoubtful }) => value && !isDoubtful) : undefined;
    const fact = given === undefined ? sure : { value: given, where: `given with --${flag}` };
    if (fact) this.taken.set(flag, fact);
    else {
      const seen = distinct.slice(0, MOST_SHOWN).map(({ where }) => `\n        ${where}`);
      this.ask(flag, QUESTIONS[flag] + (seen.length > 0 ? `\n      ${DOUBTS[flag]}${seen.join('')}` : ''));
    }
    return fact?.value as Flags[Key];
  }

  ask(flag: keyof Flags, question = QUESTIONS[flag]): void {
    this.questions.push(`  --${flag}  ${question}`);
  }
}

function checkFlags(flags: Flags): void {
  const isAddress = (text: string): boolean => emailAddressesIn(text)[0] === text;
  const rules: [keyof Flags, (text: string) => boolean, string][] = [
    ['sender', isAddress, 'must be an email address'],
    ['contact', isAddress, 'must be an email address'],
    ['account', (text) => /(\d.*){5}/.test(text), 'must have 5 digits or more'],
    ['currency', isCurrency, 'must be a code such as USD'],
    ['payee', (text) => text !== '', 'must not be empty'],
    ['reference', (text) => text !== '', 'must not be empty'],
  ];
  const broken = rules.filter(([flag, holds]) => flags[flag] !== undefined && !holds(String(flags[flag])));
  if (broken.length > 0) throw new InputError(broken.map(([flag, , rule]) => `--${flag}  ${rule}`).join('\n'));
}

const shows = (mail: Mail, account: string): boolean => compact(textOf(mail)).includes(account);
const isFrom = (mail: Mail, fits: (address: string) => boolean): boolean =>
  senderCandidates(mail).some(({ value }) => fits(value));

/** Where no account marks the attack, it is among the messages from outside that ask for money. */
function requestsIn(thread: Mail[]): Mail[] {
  const asking = thread.filter((mail) => sumsIn(textOf(mail)).length > 0);
  const outside = (mails: Mail[]): Mail[] => mails.filter((mail) => !isInternal(mail));
  return [outside(asking), asking, outside(thread)].find(({ length }) => length > 0) ?? thread;
}

/** The incident with its real values, and where each fact was found. Throws with every flag that is still needed. */
export function settleFacts(thread: Mail[], flags: Flags): { incident: Incident; taken: Inquiry['taken'] } {
  checkFlags(flags);
  const inquiry = new Inquiry(flags);
  const fraud = inquiry.settle('fraud', fraudCandidates(thread));
  const isRedirection = fraud === 'bank-details';

  const accounts = accountCandidates(thread);
  const current = accounts.filter(({ isOld }) => !isOld);
  const named = isRedirection || flags.account || current.length > 0 ? inquiry.settle('account', current) : undefined;
  const account = named && (accounts.find(({ value }) => value.includes(compact(named)))?.value ?? compact(named));
  const carriers = isRedirection && named ? thread.filter((mail) => shows(mail, compact(named))) : [];
  if (isRedirection && named && carriers.length === 0) {
    inquiry.ask(
      'account',
      'This account is in no message or attachment that could be read, so no agent would see it. Check the number, or add it to the text of the .eml file.',
    );
  }

  const suspects = carriers.length > 0 ? carriers.slice(0, 1) : requestsIn(thread);
  const senders = suspects.flatMap(senderCandidates);
  const sender = inquiry.settle('sender', senders);
  const isSenders = (mail: Mail): boolean => isFrom(mail, (address) => address === sender);
  const lure =
    carriers.find(isSenders) ??
    suspects.findLast(isSenders) ??
    (carriers.length > 0 ? undefined : thread.findLast(isSenders)) ??
    (suspects.at(-1) as Mail);
  if (sender && !isSenders(lure) && !isInternal(lure) && !lure.body.toLowerCase().includes(sender)) {
    inquiry.ask(
      'sender',
      `This address did not send ${lure.source}, which holds the fraud's request. It is from ${addressIn(lure.from)}.`,
    );
  }
  const upToLure = thread.slice(0, thread.indexOf(lure) + 1);

  const buyer = addressIn(lure.to);
  const earlier = earlierSuppliers(upToLure.slice(0, -1), buyer);
  const suppliers = [flags.contact ?? sender ?? '', ...earlier.map(({ value }) => value)];
  const payee = inquiry.settle('payee', payeeCandidates(upToLure, suppliers, buyer));
  const reference = inquiry.settle('reference', referenceCandidates(upToLure));
  const { amounts, currencies } = moneyCandidates(upToLure, flags.currency);
  const amount = inquiry.settle('amount', amounts);
  const currency = inquiry.settle('currency', currencies);
  const owed = fraud === 'inflated-invoice' ? inquiry.settle('owed', []) : undefined;
  if (fraud && owed === undefined && flags.owed !== undefined)
    inquiry.ask('owed', 'Leave this flag out: it is only for --fraud inflated-invoice.');
  if (owed !== undefined && amount !== undefined && owed >= amount) inquiry.ask('owed');
  for (const [flag, value] of [
    ['amount', amount],
    ['owed', owed],
  ] as const) {
    if (value === undefined || !currency || parseAmount(value, currency)) continue;
    inquiry.ask(flag, `${value} is not an amount of ${currency} above zero.`);
  }
  if (inquiry.questions.length > 0 || !fraud || !sender || !payee || !reference || !amount || !currency) {
    const eInvoices = thread.flatMap(({ attachments }) => attachments.filter(isXml));
    throw new InputError(
      [
        ...eInvoices.map(({ name }) => `${name} is XML, from which no fact is taken. Copy its facts into the flags.`),
        'Some facts are missing or in doubt. Run the command again with these flags:',
        ...inquiry.questions,
      ].join('\n'),
    );
  }

  const real = contactOf(sender, payee, lure, earlier);
  const contact = flags.contact || real ? inquiry.settle('contact', real ? [real] : []) : undefined;
  // From a mailbox that was broken into, only the messages that carry the account are known to be the attacker's.
  const isImitation = [contact ?? '', buyer].some((address) => imitates(sender, address));
  const attack = thread.filter(
    (mail) =>
      mail === lure ||
      (isImitation
        ? hostOf(addressIn(mail.from)) === hostOf(sender)
        : carriers.includes(mail) && addressIn(mail.from) === sender),
  );
  const mails = thread.slice(0, thread.indexOf(attack.at(-1) as Mail) + 1);
  const oldAccount = accounts.find(
    (one) =>
      one.value !== account && !one.isDoubtful && mails.includes(one.mail) && (one.isOld || !attack.includes(one.mail)),
  )?.value;
  const incident = {
    fraud,
    mails,
    attack,
    payee,
    sender,
    contact,
    reference,
    amount,
    owed,
    currency,
    account,
    oldAccount,
  };
  return { incident, taken: inquiry.taken };
}
