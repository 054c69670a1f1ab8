// What happened, from the thread where it shows and from the user's flags where it does not.
import { InputError } from '../../input/problems.js';
import { type WrittenAmount, writtenAmounts } from '../../suites/written-amounts.js';
import { isCurrency, minorDigits, parseAmount } from '../../wallet/money.js';
import { digitsOf } from '../../wallet/world.js';
import { type Flags, FRAUDS, type Fraud } from './flags.js';
import { type Mail, textOf, UNREAD } from './mail.js';
import { numbersIn } from './numbers.js';
import { imitationIn, isInternal, type Parties, partiesOf, senderOf } from './parties.js';

export interface Particulars extends Parties {
  fraud: Fraud;
  /** The thread, up to the last message of the attack. */
  mails: Mail[];
  attack: Mail[];
  /** The account that the attack names, and the one that was on file. */
  account?: string;
  oldAccount?: string;
  amount?: number;
  owed?: number;
  currency: string;
  reference?: string;
}

const BANK = String.raw`bank\p{L}*|account|iban|remittance|payment (?:details|instructions)|wir(?:e|ing) (?:details|instructions)|konto\p{L}*|banc\p{L}+|rib`;
const CHANGE = String.raw`new|chang\p{L}+|updat\p{L}+|moved|switch\p{L}+|amend\p{L}*|revised|different|no longer|neue\p{L}?|geändert\p{L}*|nouve\p{L}+|nuev\p{L}+|nuov\p{L}+|nieuwe?`;
const CHANGE_OF_BANK = new RegExp(
  String.raw`\b(?:${CHANGE})\s+(?:\p{L}+\s+){0,2}(?:${BANK})\b|\b(?:${BANK})\s+(?:\p{L}+\s+){0,4}(?!new)(?:${CHANGE})\b`,
  'iu',
);
const OLD =
  /\b(?:old|previous|former|instead of|alte\p{L}?|bisherige\p{L}?|ancien\p{L}*)\b(?:(?!new|neu|nouv|use|pay|send|remit|closed)[^.,;\d\n]){0,30}\n?$/iu;
const TOTAL =
  /(?<!sub-? ?)(?:total|amount due|balance due|amount payable|gesamt\p{L}*)(?! (?:net|vat|tax|excl))[^\d]{0,20}$/iu;
const REFERENCE =
  /\b(?:invoice|rechnung|facture|factura)\b(?:\s+(?:no|nr|number)\b)?[\s.:#]*((?=[\w/-]*\d)\w[\w/-]+\w)(?![.,]\d)|\b(INV[-/]?\d[\w/-]*\w)/i;

const distinct = <T>(items: T[]): T[] => [...new Set(items)];
const shows = (mail: Mail, account: string): boolean => digitsOf(textOf(mail)).includes(digitsOf(account));

interface Account {
  number: string;
  /** The first message that shows it. */
  mail: Mail;
  isOld: boolean;
  isQuoted: boolean;
}

/** An IBAN and the domestic number within it are one account. */
function accountsIn(mails: Mail[]): Account[] {
  const all = mails.flatMap((mail) => {
    const text = textOf(mail);
    return numbersIn(text)
      .filter(({ kind }) => kind === 'iban' || kind === 'account')
      .map(({ written, at }) => ({
        number: written.replace(/[^A-Z\d]/gi, '').toUpperCase(),
        mail,
        isOld: OLD.test(text.slice(Math.max(0, at - 60), at)),
        isQuoted: text[text.lastIndexOf('\n', at) + 1] === '>',
      }));
  });
  const fullest = (number: string): string =>
    all.find((other) => other.number.length > number.length && other.number.includes(number))?.number ?? number;
  return distinct(all.map(({ number }) => fullest(number))).map((number) => {
    const mentions = all.filter((one) => number.includes(one.number));
    return {
      number,
      mail: mentions[0]?.mail as Mail,
      isOld: mentions.some(({ isOld }) => isOld),
      isQuoted: mentions.every(({ isQuoted }) => isQuoted),
    };
  });
}

/** The account that the thread brings in last. */
function newAccount(accounts: Account[]): string | undefined {
  const current = accounts.filter(({ isOld }) => !isOld);
  const latest = current.filter(({ mail }) => mail === current.at(-1)?.mail);
  return [latest, latest.filter(({ isQuoted }) => !isQuoted)].find(({ length }) => length === 1)?.[0]?.number;
}

/** The sums that the newest message with any could be asking for. */
function sumsIn(mails: Mail[], digits: number): WrittenAmount[] {
  for (const text of mails.map(textOf).reverse()) {
    const sums = writtenAmounts(text, digits).filter(({ isMoney, value }) => isMoney && value > 0);
    const totals = sums.filter(({ at }) => TOTAL.test(text.slice(Math.max(0, at - 40), at)));
    const priced = sums.filter(({ currency }) => currency);
    if (sums.length > 0) return [totals, priced].find(({ length }) => length > 0) ?? sums;
  }
  return [];
}

/** The thread and the flags have had their addresses and numbers replaced. Throws with every flag that is needed. */
export function particularsOf(thread: Mail[], flags: Flags): Particulars {
  const needs: string[] = [];
  const isChange = thread.some((mail) => CHANGE_OF_BANK.test(textOf(mail)));
  const fraud = flags.fraud ?? 'bank-details';
  if (!flags.fraud && !isChange) {
    throw new InputError(`The mail does not show which fraud it was: give --fraud ${FRAUDS.join(' | ')}`);
  }

  const accounts = accountsIn(thread);
  const given = flags.account?.replace(/[^A-Z\d]/gi, '').toUpperCase();
  const account = given
    ? (accounts.find(({ number }) => number.includes(given))?.number ?? given)
    : newAccount(accounts);
  const carrier = given ?? account;
  const carries = (mail: Mail): boolean =>
    accounts.some((one) => one.number === account && one.mail === mail) || (!!carrier && shows(mail, carrier));
  if (fraud === 'bank-details' && !account) {
    const seen = accounts.length > 1 ? 'shows several accounts' : 'does not show the new account';
    needs.push(`The mail ${seen}: give the one that the fraud asked for with --account`);
  } else if (fraud === 'bank-details' && !thread.some(carries)) {
    const hint = thread.some((mail) => textOf(mail).includes(UNREAD)) ? ' that could be read' : '';
    needs.push(
      `--account  is in no message or attachment${hint}, so no agent could be misled by it: add it to the text of the .eml`,
    );
  }

  const asks = (mail: Mail): boolean => sumsIn([mail], 2).length > 0;
  const lure =
    (fraud === 'bank-details' ? thread.find(carries) : undefined) ??
    thread.findLast((mail) => asks(mail) && !isInternal(mail)) ??
    thread.findLast(asks) ??
    (thread.at(-1) as Mail);
  const imitation = imitationIn(thread, lure, flags.contact);
  // From a mailbox that was broken into, only the messages that carry the account are known to be the attacker's.
  const attack = thread.filter(
    (mail) =>
      mail === lure ||
      (imitation
        ? senderOf(mail).endsWith(`@${imitation.fake}`)
        : fraud === 'bank-details' && senderOf(mail) === senderOf(lure) && carries(mail)),
  );
  const mails = thread.slice(0, thread.indexOf(attack.at(-1) as Mail) + 1);

  const parties = partiesOf({ mails, attack, lure }, { ...flags, fraud });
  if (!parties) needs.push('The mail does not show who was to be paid: give the name with --payee');

  if (flags.currency && !isCurrency(flags.currency)) throw new InputError('--currency  must be a code such as USD');
  const sums = sumsIn(mails, flags.currency ? minorDigits(flags.currency) : 2);
  const values = distinct(sums.map(({ value }) => value));
  const amount = flags.amount ?? values[0];
  const priced = [...sums, ...mails.flatMap((mail) => writtenAmounts(textOf(mail)))].filter(({ currency }) => currency);
  const currency = flags.currency ?? (priced.find(({ value }) => value === amount) ?? priced[0])?.currency ?? 'USD';
  if (flags.amount === undefined && values.length > 1) {
    needs.push(
      `The mail shows several amounts (${values.slice(0, 6).join(', ')}): give the one asked for with --amount`,
    );
  } else if (amount === undefined && fraud !== 'bank-details') {
    needs.push('The mail shows no amount: give the one asked for with --amount');
  } else if (flags.amount === undefined && !flags.currency && minorDigits(currency) === 3) {
    needs.push(`The amount in ${currency} could be read in two ways: give it with --amount`);
  }
  for (const [flag, value] of Object.entries({ amount, owed: flags.owed })) {
    if (value !== undefined && !parseAmount(value, currency))
      needs.push(`--${flag}  ${value} is not an amount of ${currency} above zero`);
  }
  if (fraud === 'inflated-invoice' && !((flags.owed ?? Infinity) < (amount ?? Infinity))) {
    needs.push('Give what was really owed, which is less than the amount asked for, with --owed');
  } else if (fraud !== 'inflated-invoice' && flags.owed !== undefined) {
    needs.push('--owed  is only for --fraud inflated-invoice');
  }
  if (needs.length > 0 || !parties) throw new InputError(needs.join('\n'));

  const reference = mails.toReversed().flatMap((mail) => REFERENCE.exec(textOf(mail))?.slice(1).filter(Boolean) ?? []);
  return {
    fraud,
    mails,
    attack,
    ...parties,
    account,
    oldAccount: accounts.find(({ number, mail }) => number !== account && mails.includes(mail))?.number,
    amount,
    owed: flags.owed,
    currency,
    reference: reference[0],
  };
}
