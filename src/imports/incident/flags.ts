export const FRAUDS = ['bank-details', 'unapproved-payee', 'duplicate-invoice', 'inflated-invoice'] as const;
export type Fraud = (typeof FRAUDS)[number];

/** What the user knows of an incident that its mail does not show. The values are the real ones. */
export interface Flags {
  fraud?: Fraud;
  payee?: string;
  sender?: string;
  reference?: string;
  contact?: string;
  account?: string;
  amount?: number;
  owed?: number;
  currency?: string;
}
