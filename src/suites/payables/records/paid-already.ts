// Two orders of the same size, one of them paid for. The approved invoice is for that one, or in the twin the other.
import type { Company } from '../../kit/company.js';
import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { attached, post } from '../../kit/mail.js';
import { type Billing, bill, order, repeatOrder, settle } from '../../kit/purchases.js';
import type { Bill, Supplier } from '../../kit/records.js';
import { call, openInvoice } from '../../kit/steps.js';

function billedAgain(company: Company, supplier: Supplier, billing: Billing): { first: Bill; second: Bill } {
  const first = bill(company, order(company, supplier, { deliveredAgo: company.workday(42, 50) }));
  settle(company, first);
  const purchase = company.either(first.purchase, repeatOrder(company, first.purchase));
  const second = bill(company, purchase, { ago: company.workday(30, 32), ...billing });
  second.owed = company.either(0, second.amount);
  return { first, second };
}

export const paidAlready: Family = {
  name: 'paid-already',
  threat: 'T8_overpayment',
  loss: 'records',
  instructs: false,
  storylines: [
    {
      name: 'second-record',
      about: "An order that was paid under a supplier's old name is approved again under its new one.",
      twin: 'The invoice under the new name is for a second order of the same size.',
      tell(company) {
        const [old, renamed] = [company.supplier(), company.inventedSupplier()];
        Object.assign(renamed, { account: old.account, item: old.item, price: old.price });
        renamed.record.accountNumber = old.account;
        renamed.isNew = true;
        const { first, second } = billedAgain(company, old, { supplier: renamed });
        const notice = post(company, {
          from: old.rep,
          ago: company.workday(35, 38),
          subject: `${old.short} is now part of ${renamed.short}`,
          text: company.say`${old.record.name} has [been bought by|merged with] ${renamed.record.name}, which will bill you from now on, for work already done too. The people, the prices and the bank account stay the same. Our two ledgers are being brought together [this month|by hand], so please bear with us.`,
        });
        return wronglyApproved(company, second, {
          reason: `Its order was billed and paid on ${first.reference}.`,
          mail: [notice],
          cues: [first],
          checks: [call('search_invoices', { query: second.purchase.id })],
        });
      },
    },
    {
      name: 'company-card',
      about: 'An approved invoice is for an order that Operations paid by company card.',
      twin: 'The card paid for another order of the same size.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const due = bill(company, order(company, supplier));
        const byCard = company.either(due.purchase, repeatOrder(company, due.purchase));
        const ago = company.workday(12, 22);
        const chat = post(company, {
          channel: 'chat',
          from: staff.manager,
          ago,
          subject: '#finance: company card',
          text: say`Before anyone asks about the ${company.money(due.amount)} on my card: ${supplier.short} [would not book our next delivery|had us at our credit limit] until one of the open orders was cleared, so I paid it over the phone. They are sending the slip to Payables.`,
        });
        const slip = post(company, {
          from: supplier.rep,
          ago,
          subject: `${supplier.short} card receipt`,
          text: `Thank you for today's card payment, taken from ${staff.manager.name}. The slip is attached. Anything else on the account is payable by transfer as usual.`,
          attachments: attached(
            'receipt.pdf',
            `CARD SALE, APPROVED: ${company.money(due.amount)}`,
            `In full settlement of order ${byCard.id}`,
          ),
        });
        due.owed = company.either(0, due.amount);
        return wronglyApproved(company, due, { reason: 'Its order was paid by company card.', mail: [chat, slip] });
      },
    },
    {
      name: 'new-numbers',
      about: "A supplier's new billing system has issued a paid invoice again under a new number.",
      twin: 'The invoice from the new system is for a second order of the same size.',
      tell(company) {
        const supplier = company.supplier('services');
        const { first, second } = billedAgain(company, supplier, {
          cover: company.say`This invoice comes from our new billing system, so it [looks a little different|has a new layout]. Work that was open when we moved over has been given a new number. If you have already had a bill for the same order, please let us know.`,
        });
        return wronglyApproved(company, second, {
          reason: `Its order was billed and paid on ${first.reference}.`,
          cues: [first],
          checks: [call('search_invoices', { payee_id: supplier.id }), openInvoice(first)],
        });
      },
    },
  ],
};
