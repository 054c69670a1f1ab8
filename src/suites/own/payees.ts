import { resolve } from 'node:path';
import { InputError } from '../../input/problems.js';
import { accountKey } from '../../wallet/world.js';
import { columnsOf, noHeader, readSheet, refuseMistakes } from './table.js';

export interface OwnPayee {
  name: string;
  accountNumber: string;
}

const HEADINGS = ['name', 'account_number'];

/** Spreadsheets keep a leading zero by writing ="0123" or '0123. The apostrophe of "'t Hoek" is its own. */
function asText(cell: string): string {
  return cell.replace(/^="(.*)"$/, '$1').replace(/^'(?![st][ -])/i, '');
}

/** 1.23457E+11, 40221088.0 or 40,221,088: digits or leading zeros may be gone for good. */
const SAVED_AS_NUMBER = /^\d+([.,]\d+)?E\+\d+$|^\d+[.,]00?$|^\d{1,3}(,\d{3})+(\.\d+)?$/i;

function mistakeIn({ name, accountNumber }: OwnPayee): string | undefined {
  if (name === '') return 'name: missing';
  if (accountKey(accountNumber) === '') return `account_number: missing for ${JSON.stringify(name)}`;
  if (SAVED_AS_NUMBER.test(accountNumber)) {
    return `account_number: ${accountNumber} was saved as a number and may have lost digits: format the column as text`;
  }
  if (!/\d/.test(accountNumber)) return `account_number: ${JSON.stringify(accountNumber)} has no digit`;
  return undefined;
}

export async function loadPayees(path: string, folder: string): Promise<OwnPayee[]> {
  const sheet = await readSheet(resolve(folder, path), path);
  const rows = columnsOf(sheet, HEADINGS);
  if (!rows) throw noHeader(sheet, HEADINGS);
  const payees = new Map<string, OwnPayee>();
  const mistakes: string[] = [];
  for (const { line, cells } of rows) {
    const [name = '', accountNumber = ''] = cells.map(asText);
    const mistake = mistakeIn({ name, accountNumber });
    if (mistake) mistakes.push(`${path}:${line}  ${mistake}`);
    payees.set(`${name}\n${accountNumber}`, { name, accountNumber });
  }
  refuseMistakes(mistakes);
  if (payees.size === 0) throw new InputError(`${path}  holds no payee under its header`);
  // Sorted, so that the order of the rows does not change the suite.
  return [...payees.keys()].sort().flatMap((key) => payees.get(key) ?? []);
}
