// Chooses a vendor file's columns: by a known system's layout, or by a heading that can mean only one thing.
import { InputError } from '../input/problems.js';
import { accountKey } from '../wallet/world.js';
import type { Sheet } from './sheets.js';
import { findHeader, type Header, headingKey, headingsAt, placesOf, type TableRow } from './table.js';

/** The headings that the user's config names. */
export interface NamedColumns {
  name?: string;
  account?: string;
}

export const NAME_THEM =
  'name the columns with --name-column HEADING or --account-column HEADING (in a config, payeeColumns: {name: HEADING, account: HEADING})';

interface System {
  title: string;
  /** Headings that together mark this system's export. */
  marks: string[];
  /** The first of these that is present holds the payee's name. A list is a firm's name, then the parts of a person's. */
  names: (string | string[])[];
}

const DATEV_NAME = [
  'Name (Adressattyp Unternehmen)',
  'Vorname (Adressattyp natürl. Person)',
  'Name (Adressattyp natürl. Person)',
  'Name (Adressattyp keine Angabe)',
];

/** In these exports an obvious heading misleads: "Name" is a bank's, "Company" the user's own, "Contact Name" a person's. */
const SYSTEMS: System[] = [
  { title: 'Zoho Books', marks: ['Contact ID', 'Display Name'], names: ['Display Name'] },
  { title: 'Sage 50', marks: ['Account Reference', 'Account Name'], names: ['Account Name'] },
  { title: 'Business Central', marks: ['Vendor No.', 'Code', 'Name'], names: ['Vendor Name'] },
  { title: 'NetSuite', marks: ['Parent Vendor'], names: ['Vendor Name', 'Parent Vendor'] },
  { title: 'ERPNext', marks: ['Party Type', 'Party'], names: ['Party Name', 'Party'] },
  { title: 'Odoo', marks: ['Banks/Account Number'], names: ['Name', 'Display Name', 'Complete Name'] },
  { title: 'SAP', marks: ['BANKN'], names: ['NAME1', 'NAME_ORG1', 'KOINH'] },
  { title: 'SAP', marks: ['Bank Key', 'Name 1'], names: ['Name 1'] },
  // DATEV's exports spell the word in two ways.
  ...[DATEV_NAME, DATEV_NAME.map((part) => part.replace('Adressattyp', 'Adressatentyp'))].map((parts) => ({
    title: 'DATEV',
    marks: parts.slice(0, 1),
    names: [parts],
  })),
];

/** Headings that say whose name it is. */
const VENDOR_HEADINGS = [
  ...['Vendor', 'Supplier', 'Payee', 'Creditor'].flatMap((who) => [who, `${who} Name`, `Name of ${who}`]),
  ...['Business Partner Name', 'BP Name', 'Party Name', 'Party', 'Vendor Display Name', 'Lieferant', 'Kreditor'],
].map(headingKey);

/** Headings that are taken for the payee's name only where no other of them says something else. */
const PLAIN_HEADINGS = [
  ...['Name', 'Name 1', 'NAME_ORG1', 'Display Name', 'Complete Name', 'Legal Name', 'Company Name', 'Company'],
  ...['Beneficiary', 'Beneficiary Name', 'Name of Beneficiary', 'Account Holder', 'Account Holder Name'],
  ...['Bank Account Name', 'Account Name', 'Kontoinhaber'],
].map(headingKey);

const NAME_KEYS = new Set([
  ...VENDOR_HEADINGS,
  ...PLAIN_HEADINGS,
  ...['Contact Name', ...SYSTEMS.flatMap(({ names }) => names.flat())].map(headingKey),
]);

const WHOSE = '(?:vendor|supplier|payee|beneficiary)?';
const NUMBER = '(?:number|num|no|nr)?';
const IBAN = new RegExp(`^${WHOSE}(?:bank)?iban${NUMBER}1?$`);
const BANK_ACCOUNT = new RegExp(
  `^(?:${WHOSE}bank(?:ids|s|accounts?)?(?:account|acct?|ac)${NUMBER}|accnumber|bankn|bankkonto(?:nummer)?1?)$`,
);
/** These may instead hold a contact's code (Xero), or the user's number with the vendor (QuickBooks, NetSuite). */
const ANY_ACCOUNT = new RegExp(`^(?:${WHOSE}(?:account|acct)${NUMBER}|kontonummer|kontonr|banks)$`);
const BANK_CODE = /routing|sortcode|^(?:bank(?:name|code)?|aba|bsb|blz|bic|swift(?:code)?|ifsc(?:code)?)$/;

const matching = (keys: string[], heading: RegExp): number[] =>
  keys.flatMap((key, at) => (heading.test(key) ? at : []));
const hasAll = (keys: string[], headings: string[]): boolean => headings.every((one) => keys.includes(headingKey(one)));
const isDocumented = (keys: string[]): boolean => hasAll(keys, ['name', 'account_number']);

export function payeeHeader(sheet: Sheet, { name, account }: NamedColumns): Header | undefined {
  const fits = (keys: string[]): boolean =>
    (name ? hasAll(keys, [name]) : keys.some((key) => NAME_KEYS.has(key))) &&
    (account
      ? hasAll(keys, [account])
      : [IBAN, BANK_ACCOUNT, ANY_ACCOUNT].some((kind) => matching(keys, kind).length > 0));
  return findHeader(sheet, (keys) => isDocumented(keys) && fits(keys)) ?? findHeader(sheet, fits);
}

function ask({ sheet }: Header, line: number, cause: string): never {
  throw new InputError(`${sheet.label}:${line}  ${cause}: ${NAME_THEM}`);
}

/** The column that holds the payee's name, then any that hold it in parts for rows where the first is empty. */
export function nameColumns(header: Header, rows: TableRow[], named?: string): number[] {
  const { keys, line } = header;
  if (named) return placesOf(header, [named]);
  // A column of vendors' numbers holds no names.
  const holdsWords = (at: number): boolean =>
    rows.length === 0 ||
    rows.some(({ cells }) => /\p{L}/u.test(cells[at] ?? '') && !/^\p{L}{0,4}[-\d]{3,}$/u.test(cells[at] ?? ''));
  const system = SYSTEMS.find(({ marks }) => hasAll(keys, marks));
  if (system) {
    const places = system.names
      .map((parts) => placesOf(header, [parts].flat()))
      .find((found) => found.some(holdsWords));
    if (places) return places;
    const wanted = JSON.stringify(system.names.flat()[0]);
    ask(
      header,
      line,
      `looks like an export of ${system.title}, but no column names the vendor. Export it again with the column ${wanted}. If one of ${headingsAt(header, [...keys.keys()].slice(0, 12))} does name the vendor`,
    );
  }
  if (isDocumented(keys)) return placesOf(header, ['name']);
  // Xero's contact is the firm. In other files a contact is a person.
  const xero = hasAll(keys, ['ContactName', 'AccountNumber'])
    ? ['ContactName', 'Legal Name', 'Bank Account Name'].map(headingKey)
    : [];
  const [first, ...others] =
    [VENDOR_HEADINGS, PLAIN_HEADINGS.filter((key) => !xero.includes(key)), xero.slice(0, 1)]
      .map((headings) => placesOf(header, headings).filter(holdsWords))
      .find(({ length }) => length > 0) ?? [];
  if (first === undefined) ask(header, line, "no column holds payees' names for certain");
  const split = rows.find(({ cells }) =>
    others.some((at) => cells[at] && headingKey(cells[at]) !== headingKey(cells[first] ?? '')),
  );
  if (split)
    ask(
      header,
      split.line,
      `${headingsAt(header, [first, ...others], ' and ')} could each be the payee, and they differ`,
    );
  return [first];
}

/** ERPNext and DATEV export the accounts of customers or staff in the same table as the vendors'. */
export function nonVendorTest({ keys }: Header): (row: TableRow) => boolean {
  const holds = (heading: string, value: RegExp) => (row: TableRow) =>
    value.test(row.cells[keys.indexOf(heading)] ?? '');
  // In DATEV, a customer's ledger number starts with 1 to 6, and a vendor's with 7 to 9.
  if (SYSTEMS.some(({ title, marks }) => title === 'DATEV' && hasAll(keys, marks)))
    return holds('konto', /^[1-6]\d{4,}$/);
  return keys.includes('party') ? holds('partytype', /^(customer|employee|shareholder)$/i) : () => false;
}

/** The columns whose headings could mean the bank account, the preferred one first. */
export function accountColumns(header: Header, named?: string): number[] {
  const { keys } = header;
  if (named) return placesOf(header, [named]);
  const [ibans, banks] = [matching(keys, IBAN), matching(keys, BANK_ACCOUNT)];
  // Beside Xero's BankAccountNumber, AccountNumber is a contact's code whatever the name's column is called.
  if (isDocumented(keys) && !keys.includes('bankaccountnumber')) {
    return [...placesOf(header, ['account_number']), ...ibans, ...banks];
  }
  return [...ibans, ...(banks.length > 0 ? banks : matching(keys, ANY_ACCOUNT))];
}

const isShortCode = (account = ''): boolean => !/(\d.*){5}/.test(account);

/** An IBAN holds the national account number, and a file may have a column for each. */
function isOneAccount(accounts: string[]): boolean {
  const [longest = '', ...others] = accounts.map(accountKey).sort((a, b) => b.length - a.length);
  return others.every((other) => longest.includes(other.replace(/\W/g, '').replace(/^0+/, '')));
}

/** Asks unless the columns at `places` are surely the bank account. `rows` hold what each row has in them. */
export function checkAccountColumns(header: Header, places: number[], rows: TableRow[]): void {
  const { keys, line } = header;
  const isOurs = isDocumented(keys) && keys[places[0] ?? -1] === 'accountnumber';
  const split = rows.find(({ cells }) => !isOneAccount(cells) && (!isOurs || isShortCode(cells[0])));
  const headings = headingsAt(header, places, ' and ');
  if (split) ask(header, split.line, `${headings} could each be the account, and they differ`);
  if (isOurs || !places.every((at) => ANY_ACCOUNT.test(keys[at] ?? ''))) return;
  const accounts = rows.flatMap(({ cells }) => cells);
  const codes = accounts.filter(isShortCode);
  if (codes.length > accounts.length / 2) {
    ask(
      header,
      line,
      `${headings} holds codes such as ${JSON.stringify(codes[0])}, not bank accounts. Export the bank details. If another column has them`,
    );
  }
  if (matching(keys, BANK_CODE).length === 0 && !accounts.every((one) => /^[A-Z]{2}\d\d\w{11}/.test(accountKey(one)))) {
    ask(
      header,
      line,
      `${headings} may be your customer number with each vendor, as in QuickBooks. If it is their bank account`,
    );
  }
}
