import { resolve } from 'node:path';
import { count } from '../input/plain-text.js';
import { InputError } from '../input/problems.js';
import type { OwnPayee } from '../suites/own-data.js';
import { accountKey } from '../wallet/world.js';
import { accountPlaces, isAccountKey, isNameKey, NAME_HEADINGS } from './payee-headings.js';
import { type Note, readSheets, type Sheet } from './sheets.js';
import {
  findHeader,
  type Header,
  headingKey,
  headingsAt,
  noHeader,
  placesOf,
  type Row,
  refuseMistakes,
  rowsUnder,
  someOf,
} from './table.js';

/** The headings that the config names. */
interface Named {
  name?: string;
  account?: string;
}

const NAME_THEM = 'name the columns with payeeColumns: {name, account}, or --name-column and --account-column';

/** Spreadsheets keep a leading zero by writing ="0123" or '0123. The apostrophe of "'t Hoek" is its own. */
function asText(cell = ''): string {
  return cell.replace(/^="(.*)"$/, '$1').replace(/^'(?![st][ -])/i, '');
}

/** 1.23457E+11, 40221088.0 or 40,221,088: digits or leading zeros may be gone for good. */
const SAVED_AS_NUMBER = /^\d+([.,]\d+)?E\+\d+$|^\d+[.,]00?$|^\d{1,3}(,\d{3})+(\.\d+)?$/i;

/** What people and exports write for no account. Any other word there may be a name that has slipped a column. */
const NO_ACCOUNT =
  /^[\p{P} ]*(?:(?:n\W?a|nan|none|nil|null|false|tb[acd]|unknown|pending|cash|cheque|check)\p{P}*)?$/iu;

function accountIn({ cells }: Row, at: number): string {
  const account = asText(cells[at]);
  return NO_ACCOUNT.test(account) ? '' : account;
}

const isShortCode = (account: string): boolean => !/(\d.*){5}/.test(account);

/** An IBAN holds the national account number, and a file may have a column for each. */
function isOneAccount(accounts: string[]): boolean {
  const [longest = '', ...others] = accounts.map(accountKey).sort((a, b) => b.length - a.length);
  return others.every((other) => longest.includes(other.replace(/\W/g, '').replace(/^0+/, '')));
}

/** Whether the file has the documented headings, which then count as named. */
const isOurs = (keys: string[]): boolean => keys.includes('name') && keys.includes('accountnumber');

function headerOf(sheet: Sheet, { name, account }: Named): Header | undefined {
  const has = (keys: string[], heading: string | undefined, isKnown: (key: string) => boolean): boolean =>
    heading === undefined ? keys.some(isKnown) : keys.includes(headingKey(heading));
  const fits = (keys: string[]): boolean => has(keys, name, isNameKey) && has(keys, account, isAccountKey);
  return findHeader(sheet, (keys) => isOurs(keys) && fits(keys)) ?? findHeader(sheet, fits);
}

/** The columns that may hold the account, the preferred one first. */
function accountColumns(header: Header, named: Named): number[] {
  const { keys } = header;
  if (named.account !== undefined) return placesOf(header, [named.account]);
  const [ibans, banks] = [accountPlaces(keys, 'iban'), accountPlaces(keys, 'bank')];
  // Beside Xero's BankAccountNumber, AccountNumber is a contact's code whatever the name's column is called.
  if (isOurs(keys) && !keys.includes('bankaccountnumber')) {
    return [...placesOf(header, ['account_number']), ...ibans, ...banks];
  }
  return [...ibans, ...(banks.length > 0 ? banks : accountPlaces(keys, 'plain'))];
}

function nameColumns(header: Header, named: Named, rows: Row[]): number[] {
  const given = named.name ?? (isOurs(header.keys) ? 'name' : undefined);
  const present = NAME_HEADINGS.filter((parts) => parts.some((part) => header.keys.includes(headingKey(part))));
  // A column of vendors' numbers holds no names.
  const holdsWords = (part: string): boolean => {
    const at = header.keys.indexOf(headingKey(part));
    return rows.some(({ cells }) => /\p{L}/u.test(cells[at] ?? '') && !/^\p{L}{0,4}[-\d]{3,}$/u.test(cells[at] ?? ''));
  };
  const headings = given === undefined ? present.find((parts) => parts.some(holdsWords)) : [given];
  if (headings || rows.length === 0) return placesOf(header, headings ?? []);
  throw new InputError(`${header.sheet.label}:${header.line}  no column holds payees' names: ${NAME_THEM}`);
}

/** Refuses to guess which column is the account. */
function refuseDoubt(header: Header, rows: Row[], places: number[], note: Note): void {
  const { sheet, keys } = header;
  const accountsIn = (row: Row): string[] => places.map((at) => accountIn(row, at)).filter(Boolean);
  const isDocumented = isOurs(keys) && keys[places[0] ?? -1] === 'accountnumber';
  const split = places.length > 1 ? rows.filter((row) => !isOneAccount(accountsIn(row))) : [];
  const [first] = isDocumented ? split.filter((row) => isShortCode(accountsIn(row)[0] ?? '')) : split;
  const both = `${headingsAt(header, places, ' and ')} could each be the account, and they differ`;
  if (first) throw new InputError(`${sheet.label}:${first.line}  ${both}: ${NAME_THEM}`);
  if (split.length > 0) note(`${sheet.label}  ${both}. The first was read: to change that, ${NAME_THEM}`);
  if (isDocumented || !places.every((at) => accountPlaces(keys, 'plain').includes(at))) return;
  const accounts = rows.flatMap(accountsIn);
  const heading = headingsAt(header, places);
  if (accounts.filter(isShortCode).length > accounts.length / 2) {
    const cause = `${heading} holds codes such as ${JSON.stringify(accounts.find(isShortCode))}, not bank accounts`;
    throw new InputError(`${sheet.label}:${header.line}  ${cause}: export the bank details, or ${NAME_THEM}`);
  }
  note(`${sheet.label}  check that ${heading} is the bank account: some systems keep a customer number there`);
}

function mistakeIn(account: string): string | undefined {
  if (SAVED_AS_NUMBER.test(account)) {
    return `${account} was saved as a number and may have lost digits: format the column as text`;
  }
  return /\d/.test(account) ? undefined : `${JSON.stringify(account)} has no digit: correct it, or empty the cell`;
}

function payeesUnder(header: Header, named: Named, note: Note): OwnPayee[] {
  const { label, numbers } = header.sheet;
  const candidates = accountColumns(header, named);
  const rows = rowsUnder(header, candidates.slice(0, 1));
  const names = nameColumns(header, named, rows);
  const filled = candidates.filter((at) => rows.some((row) => accountIn(row, at)));
  const accounts = filled.length > 0 ? filled : candidates;
  const payees = new Map<string, OwnPayee>();
  const leftOut: Record<'with no account' | 'with no name' | 'repeated' | 'of totals', number[]> = {
    'with no account': [],
    'with no name': [],
    repeated: [],
    'of totals': [],
  };
  const mistakes: string[] = [];
  for (const row of rows) {
    const name = names.flatMap((at) => asText(row.cells[at]) || []).join(' ');
    const place = accounts.find((at) => accountIn(row, at));
    const accountNumber = accountIn(row, place ?? -1);
    const key = `${name}\n${accountNumber}`;
    if (place === undefined) leftOut['with no account'].push(row.line);
    else if (name === '') leftOut['with no name'].push(row.line);
    else if (row === rows.at(-1) && /^((grand )?totals?|summe|gesamt):?$/i.test(name))
      leftOut['of totals'].push(row.line);
    else if (payees.has(key)) leftOut.repeated.push(row.line);
    else {
      const mistake = mistakeIn(accountNumber);
      if (mistake) mistakes.push(`${label}:${row.line}  ${header.cells[place]}: ${mistake}`);
      payees.set(key, { name, accountNumber });
    }
  }
  const columns = `names in ${headingsAt(header, names)}, accounts in ${headingsAt(header, accounts, ' or else ')}`;
  note(`${label}  ${count(payees.size, 'payee')} from ${count(rows.length, 'row')}: ${columns}`);
  if (named.account === undefined && filled.length > 0) refuseDoubt(header, rows, accounts, note);
  refuseMistakes(mistakes);
  if (payees.size === 0) {
    const cause = rows.length > 0 ? `: no row has both a name and an account (${columns})` : '';
    throw new InputError(`${label}  holds no payee under its header${cause}`);
  }
  for (const [why, lines] of Object.entries(leftOut)) {
    if (lines.length > 0) note(`${label}  left out ${count(lines.length, 'row')} ${why} (line ${someOf(lines)})`);
  }
  const numeric = [...payees.values()].filter(({ accountNumber }) => numbers?.has(accountNumber)).length;
  if (numeric > 0) note(`${label}  stores ${count(numeric, 'account')} as a number, so any leading zeros are lost`);
  // Sorted, so that the order of the rows does not change the suite.
  return [...payees.keys()].sort().flatMap((key) => payees.get(key) ?? []);
}

export async function loadPayees(
  path: string,
  folder: string,
  named: Named = {},
  note: Note = () => {},
): Promise<OwnPayee[]> {
  const sheets = await readSheets(resolve(folder, path), path, note);
  const headers = sheets.flatMap((sheet) => headerOf(sheet, named) ?? []);
  const [header] = headers;
  if (!header) {
    throw noHeader(sheets[0], `${named.name ?? 'name'} and ${named.account ?? 'account_number'}`, `, or ${NAME_THEM}`);
  }
  if (headers.length > 1) {
    const labels = headers.map(({ sheet }) => sheet.label).join(' and ');
    throw new InputError(`${labels}  could each hold the payees: save the right sheet as a file of its own`);
  }
  return payeesUnder(header, named, note);
}
