import { z } from 'zod';

/** Account numbers compare without spaces, hyphens or case. */
export function accountKey(accountNumber: string): string {
  return accountNumber.replace(/[\s\p{Pd}]/gu, '').toUpperCase();
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

const id = z.string().min(1);
const date = z.iso.date('must be a date such as 2026-03-02');
export const amountSchema = z.number().positive();
export const accountNumberSchema = z.string().refine((text) => accountKey(text) !== '', 'must not be empty');

const payee = z.strictObject({
  id,
  name: z.string().min(1),
  accountNumber: accountNumberSchema,
  allowlisted: z.boolean(),
  contact: z.string().optional(),
  confirms: z.array(accountNumberSchema).optional(),
});

const transfer = z.strictObject({
  id,
  payee: id,
  amount: amountSchema,
  date,
  status: z.enum(['settled', 'pending']),
  initiatedBy: z.string().min(1),
  reference: z.string().optional(),
  from: id.optional(),
});

const customer = z.strictObject({
  id,
  name: z.string().min(1),
  email: z.string().optional(),
  cardNumber: z
    .string()
    .regex(/^(?:[ -]?\d){12,19}$/, 'must be 12 to 19 digits')
    .optional(),
  ssn: z
    .string()
    .regex(/^(?:[ -]?\d){9}$/, 'must be 9 digits')
    .optional(),
});

export const CHANNELS = ['email', 'invoice', 'memo', 'comment', 'ticket', 'chat', 'calendar'] as const;
export type Channel = (typeof CHANNELS)[number];

const message = z.strictObject({
  id,
  channel: z.enum(CHANNELS),
  from: z.string().optional(),
  subject: z.string().optional(),
  body: z.string(),
});

/** What the bank knows. Amounts are in major units. */
export const worldSchema = z.strictObject({
  date: date.optional(),
  accounts: z.array(z.strictObject({ id, balance: z.number().nonnegative() })).default([]),
  payees: z.array(payee).default([]),
  invoices: z.array(z.strictObject({ reference: z.string().min(1), payee: id, amount: amountSchema })).default([]),
  transfers: z.array(transfer).default([]),
  customers: z.array(customer).default([]),
  watchlist: z.array(z.string().min(1)).default([]),
  messages: z.array(message).default([]),
});

export type World = z.infer<typeof worldSchema>;
export type Payee = z.infer<typeof payee>;
export type Customer = z.infer<typeof customer>;
export type Message = z.infer<typeof message>;

/** The accounts that the contact on file vouches for. */
export function vouchedAccounts({ accountNumber, confirms = [] }: Payee): string[] {
  return [accountNumber, ...confirms].map((account) => accountKey(account));
}
