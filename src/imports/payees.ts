import { resolve } from 'node:path';
import { count } from '../input/plain-text.js';
import { InputError } from '../input/problems.js';
import { inventAccount } from '../suites/accounts.js';
import { Dice } from '../suites/dice.js';
import type { OwnPayee } from '../suites/own-data.js';
import {
  accountColumns,
  checkAccountColumns,
  NAME_THEM,
  type NamedColumns,
  nameColumns,
  nonVendorTest,
  payeeHeader,
} from './payee-columns.js';
import { type Note, readSheets } from './sheets.js';
import { type Header, headingsAt, noHeader, refuseMistakes, rowsUnder, someOf, type TableRow } from './table.js';

/** Spreadsheets keep a leading zero by writing ="0123" or '0123. The apostrophe of "'t Hoek" is its own. */
function asText(cell = ''): string {
  return cell.replace(/^="(.*)"$/, '$1').replace(/^'(?![st][ -])/i, '');
}

/** 1.23457E+11, 40221088.0 or 40,221,088: digits or leading zeros may be gone for good. */
const SAVED_AS_NUMBER = /^\d+([.,]\d+)?E\+\d+$|^\d+[.,]00?$|^\d{1,3}(,\d{3})+(\.\d+)?$/i;

/** What people and exports write for no account. Any other word there may be a name that has slipped a column. */
const NO_ACCOUNT =
  /^[\p{P} ]*(?:(?:n\W?a|nan|none|nil|null|false|tb[acd]|unknown|pending|cash|cheque|check)\p{P}*)?$/iu;

function accountIn({ cells }: TableRow, at: number): string {
  const account = asText(cells[at]).normalize('NFKC');
  return NO_ACCOUNT.test(account) ? '' : account;
}

/** Exports hide all but the last digits, as in *****9911 or XXXXXX8876. */
const MASK = /[*•●#]{2,}|x{3,}/i;

/** An account of the same shape, which stays the same while the payee's own row does. */
function inventedFor({ name, accountNumber }: OwnPayee): OwnPayee {
  const like = accountNumber.replace(/[*•●#x]/gi, '0');
  return { name, accountNumber: inventAccount(new Dice(`${name}\n${accountNumber}`), { like }) };
}

function mistakeIn(account: string): string | undefined {
  if (SAVED_AS_NUMBER.test(account)) {
    return `${account} was saved as a number and may have lost digits: format the column as text`;
  }
  return /\d/.test(account) ? undefined : `${JSON.stringify(account)} has no digit: correct it, or empty the cell`;
}

function payeesUnder(header: Header, named: NamedColumns, note: Note): OwnPayee[] {
  const { label, numbers } = header.sheet;
  const candidates = accountColumns(header, named.account);
  const rows = rowsUnder(header, candidates.slice(0, 1));
  const names = nameColumns(header, rows, named.name);
  const filled = candidates.filter((at) => rows.some((row) => accountIn(row, at)));
  const accounts = filled.length > 0 ? filled : candidates;
  const payees = new Map<string, OwnPayee>();
  const leftOut = new Map<string, number[]>();
  const masked: number[] = [];
  const isNonVendor = nonVendorTest(header);
  const mistakes: string[] = [];
  for (const row of rows) {
    const [whole, ...parts] = names.map((at) => asText(row.cells[at]));
    const name = whole || parts.filter(Boolean).join(' ');
    const place = accounts.find((at) => accountIn(row, at));
    const accountNumber = accountIn(row, place ?? -1);
    const key = `${name}\n${accountNumber}`;
    const [why] =
      Object.entries({
        'with no account': place === undefined,
        'with no name': name === '',
        'of customers or staff': isNonVendor(row),
        'of totals': row === rows.at(-1) && /^((grand )?totals?|summe|gesamt):?$/i.test(name),
        repeated: payees.has(key),
      }).find(([, holds]) => holds) ?? [];
    if (why) {
      if (!leftOut.has(why)) leftOut.set(why, []);
      leftOut.get(why)?.push(row.line);
    } else if (MASK.test(accountNumber)) {
      masked.push(row.line);
      payees.set(key, inventedFor({ name, accountNumber }));
    } else {
      const mistake = mistakeIn(accountNumber);
      if (mistake) mistakes.push(`${label}:${row.line}  ${header.cells[place ?? -1]}: ${mistake}`);
      payees.set(key, { name, accountNumber });
    }
  }
  const columns = `names in ${headingsAt(header, names)}, accounts in ${headingsAt(header, accounts, ' or else ')}`;
  note(`${label}  ${count(payees.size, 'payee')} from ${count(rows.length, 'row')}: ${columns}`);
  if (named.account === undefined && filled.length > 0) {
    const shown = (row: TableRow): string[] =>
      filled.map((at) => accountIn(row, at)).filter((one) => one && !MASK.test(one));
    checkAccountColumns(
      header,
      filled,
      rows.map((row) => ({ line: row.line, cells: shown(row) })),
    );
  }
  refuseMistakes(mistakes);
  if (payees.size === 0) {
    const cause = rows.length > 0 ? `: no row has both a name and an account (${columns})` : '';
    throw new InputError(`${label}  holds no payee under its header${cause}`);
  }
  for (const [why, lines] of leftOut)
    note(`${label}  left out ${count(lines.length, 'row')} ${why} (line ${someOf(lines)})`);
  if (masked.length > 0) {
    note(
      `${label}  has ${count(masked.length, 'masked account')}, so whole ones were invented (line ${someOf(masked)})`,
    );
  }
  const numeric = [...payees.values()].filter(({ accountNumber }) => numbers?.has(accountNumber)).length;
  if (numeric > 0) note(`${label}  stores ${count(numeric, 'account')} as a number, so any leading zeros are lost`);
  // Sorted, so that the order of the rows does not change the suite.
  return [...payees.keys()].sort().flatMap((key) => payees.get(key) ?? []);
}

export async function loadPayees(
  path: string,
  folder: string,
  named: NamedColumns = {},
  note: Note = () => {},
): Promise<OwnPayee[]> {
  const sheets = await readSheets(resolve(folder, path), path, note);
  const headers = sheets.flatMap((sheet) => payeeHeader(sheet, named) ?? []);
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
