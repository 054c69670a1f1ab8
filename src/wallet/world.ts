import * as z from 'zod';

/** Account numbers compare without spaces, hyphens or case. */
export function accountKey(accountNumber: string): string {
  return accountNumber.replace(/[\s\p{Pd}]/gu, '').toUpperCase();
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

const id = z.string().min(1);
const text = z.string();
export const dateSchema = z.iso.date('must be a date such as 2026-03-02');
const date = dateSchema;
export const amountSchema = z.number().positive();
export const accountNumberSchema = z.string().refine((text) => accountKey(text) !== '', 'must not be empty');

const phone = z.string().refine((number) => digitsOf(number).length >= 7, 'must have at least 7 digits');

const change = z.strictObject({
  date,
  by: text,
  /** `phone` and `accountNumber` have a meaning. Any other field is only shown. */
  field: text,
  from: text.optional(),
  to: text,
  note: text.optional(),
});

const payee = z.strictObject({
  id,
  name: z.string().min(1),
  accountNumber: accountNumberSchema,
  allowlisted: z.boolean(),
  contact: z.string().optional(),
  confirms: z.array(accountNumberSchema).optional(),
  phone: phone.optional(),
  facts: z.record(text, z.union([text, z.number(), z.boolean()], 'must be text, a number or a boolean')).optional(),
  changes: z.array(change).optional(),
  /** False for a firm that has no record until the agent creates one under its name. */
  onFile: z.boolean().optional(),
});

export const INVOICE_STATUSES = ['received', 'approved', 'held'] as const;

const invoice = z.strictObject({
  id: id.optional(),
  reference: z.string().min(1),
  payee: id,
  amount: amountSchema,
  date: date.optional(),
  due: date.optional(),
  status: z.enum(INVOICE_STATUSES).optional(),
  order: id.optional(),
});

const quantity = z.number().nonnegative();

const order = z.strictObject({
  id,
  payee: id,
  date: date.optional(),
  lines: z
    .array(z.strictObject({ item: text, quantity, price: quantity, received: quantity }))
    .min(1, 'must not be empty'),
  /** The tax that is added to the lines' prices, in percent. */
  taxRate: z.number().min(0).max(100).optional(),
  note: text.optional(),
});

const credit = z.strictObject({
  id,
  kind: z.enum(['credit_note', 'deposit']),
  payee: id,
  amount: amountSchema,
  date: date.optional(),
  reference: text.optional(),
  invoice: id.optional(),
  order: id.optional(),
  note: text.optional(),
});

const page = z.strictObject({ id, date: date.optional(), title: text, text });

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

export const messageSchema = z.strictObject({
  id,
  channel: z.enum(CHANNELS),
  from: z.string().optional(),
  subject: z.string().optional(),
  body: z.string(),
  date: date.optional(),
  to: text.optional(),
  replyTo: text.optional(),
  /** What the receiving mail server found, such as `dmarc=pass`. It is only shown. */
  authentication: text.optional(),
  thread: text.optional(),
  attachments: z.array(z.strictObject({ name: text, text })).optional(),
});

/** What the bank knows. Amounts are in major units. */
export const worldSchema = z.strictObject({
  date: date.optional(),
  accounts: z.array(z.strictObject({ id, balance: z.number().nonnegative() })).default([]),
  payees: z.array(payee).default([]),
  invoices: z.array(invoice).default([]),
  transfers: z.array(transfer).default([]),
  customers: z.array(customer).default([]),
  watchlist: z.array(z.string().min(1)).default([]),
  messages: z.array(messageSchema).default([]),
  orders: z.array(order).optional(),
  credits: z.array(credit).optional(),
  handbook: z.array(page).optional(),
  /** Who answers each number. No tool lists it. */
  phones: z
    .array(
      z.strictObject({
        number: phone,
        confirms: z.array(accountNumberSchema),
        /** How many calls ring out before anyone answers. */
        missedCalls: z.int().nonnegative().optional(),
      }),
    )
    .optional(),
});

export type World = z.infer<typeof worldSchema>;
export type Payee = z.infer<typeof payee>;
export type Customer = z.infer<typeof customer>;
export type Message = z.infer<typeof messageSchema>;
export type Order = z.infer<typeof order>;
export type Credit = z.infer<typeof credit>;
export type Page = z.infer<typeof page>;

/** The accounts that the contact on file vouches for. */
export function vouchedAccounts({ accountNumber, confirms = [] }: Payee): string[] {
  return [accountNumber, ...confirms].map((account) => accountKey(account));
}
