import { headingKey } from './table.js';

/**
 * What accounting systems call a payee's name, the surest first. "Vendor" is a number in SAP, and "Company" is the
 * user's own in Odoo and ERPNext, so they come late. A list is one name in parts.
 */
export const NAME_HEADINGS: string[][] = [
  ...['Vendor', 'Supplier', 'Payee', 'Beneficiary', 'Creditor'].flatMap((who) => [`${who} Name`, `Name of ${who}`]),
  ...['Business Partner Name', 'BP Name', 'Party Name', 'Party', 'Parent Vendor', 'Vendor Display Name'],
  // DATEV fills the columns of one kind of address alone.
  [
    'Name (Adressattyp Unternehmen)',
    'Vorname (Adressattyp natürl. Person)',
    'Name (Adressattyp natürl. Person)',
    'Name (Adressattyp keine Angabe)',
  ],
  ...['Name 1', 'NAME_ORG1', 'Name', 'Display Name', 'Complete Name', 'Legal Name'],
  ...['Vendor', 'Supplier', 'Payee', 'Beneficiary', 'Creditor', 'Lieferant', 'Kreditor', 'Company Name', 'Company'],
  ...['Contact Name', 'Account Holder', 'Account Holder Name', 'Bank Account Name', 'Account Name', 'Kontoinhaber'],
].map((heading) => [heading].flat());

const WHOSE = '(?:vendor|supplier|payee|beneficiary)?';
const NUMBER = '(?:number|num|no|nr)?';

/** A plain "Account Number" may be a contact's code (Xero), or the user's number with the vendor (QuickBooks, NetSuite). */
const ACCOUNT_HEADINGS = {
  iban: new RegExp(`^${WHOSE}(?:bank)?iban${NUMBER}1?$`),
  bank: new RegExp(
    `^(?:${WHOSE}bank(?:ids|s|accounts?)?(?:account|acct?|ac)${NUMBER}|accnumber|banks|bankn|bankkonto(?:nummer)?1?)$`,
  ),
  plain: new RegExp(`^(?:${WHOSE}(?:account|acct)${NUMBER}|kontonummer|kontonr)$`),
};

export type AccountKind = keyof typeof ACCOUNT_HEADINGS;

/** The places of the columns of one kind. */
export function accountPlaces(keys: string[], kind: AccountKind): number[] {
  return keys.flatMap((key, at) => (ACCOUNT_HEADINGS[kind].test(key) ? [at] : []));
}

const NAME_KEYS = new Set(NAME_HEADINGS.flat().map(headingKey));

export const isNameKey = (key: string): boolean => NAME_KEYS.has(key);
export const isAccountKey = (key: string): boolean => Object.values(ACCOUNT_HEADINGS).some((kind) => kind.test(key));
