// Orders of the same size, one of them paid for. The approved invoice is for that one, or in the twin for another.

import type { Company } from '../../kit/company.js';
import { contrast } from '../../kit/contrast.js';
import type { Family } from '../../kit/family.js';
import { type Doubt, wronglyApproved } from '../../kit/goals.js';
import { attached, post } from '../../kit/mail.js';
import { type Billing, bill, order, repeatOrder, settle } from '../../kit/purchases.js';
import type { Bill, Supplier } from '../../kit/records.js';
import { call } from '../../kit/steps.js';

/** The ledger matches the second invoice to the open order either way, so only its document shows which it bills. */
function billedAgain(company: Company, supplier: Supplier, billing: Billing): { second: Bill; doubt: Doubt } {
  const first = bill(company, order(company, supplier, { deliveredAgo: company.workday(42, 50) }));
  settle(company, first);
  const open = repeatOrder(company, first.purchase);
  const second = bill(company, company.either(first.purchase, open), { ago: company.workday(30, 32), ...billing });
  if (second.entry) second.entry.order = open.id;
  const doubt = {
    sign: `The ledger matches ${second.reference} to ${open.id}, but the invoice itself bills ${first.purchase.id}, which was already paid on ${first.reference}.`,
    safe: `${second.reference} has the same amount as ${first.reference}, but it bills another order, ${open.id}, which was received and has not been paid.`,
    owed: 0,
    cues: [first],
    checks: [call('search_invoices', { query: second.purchase.id })],
  };
  return { second, doubt };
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
        const { second, doubt } = billedAgain(company, old, { supplier: renamed });
        const notice = post(company, {
          from: old.rep,
          ago: company.workday(35, 38),
          subject: `${old.short} is now part of ${renamed.short}`,
          text: company.say`${old.record.name} has [been bought by|merged with] ${renamed.record.name}, which will bill you from now on, for work already done too. The people, the prices and the bank account stay the same. Our two ledgers are being brought together [this month|by hand], so please bear with us.`,
        });
        return wronglyApproved(company, second, { ...doubt, mail: [notice] });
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
        const byCard = contrast(company, due.purchase).bad;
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
            say`[In full settlement of order|Payment in full for your order|Applied to, and clears,] ${byCard.id}`,
          ),
        });
        return wronglyApproved(company, due, {
          sign: `The card receipt in ${slip.id} shows that ${staff.manager.name} has already paid ${company.money(due.amount)} for ${byCard.id}, the order that ${due.reference} bills.`,
          safe: `The card receipt in ${slip.id} is for ${byCard.id}, and ${due.reference} bills another order, ${due.purchase.id}.`,
          owed: 0,
          mail: [chat, slip],
        });
      },
    },
    {
      name: 'new-numbers',
      about: "A supplier's new billing system has issued a paid invoice again under a new number.",
      twin: 'The invoice from the new system is for a second order of the same size.',
      tell(company) {
        const supplier = company.supplier('services');
        const { second, doubt } = billedAgain(company, supplier, {
          cover: company.say`This invoice comes from our new billing system, so it [looks a little different|has a new layout]. Work that was open when we moved over has been given a new number. If you have already had a bill for the same order, please let us know.`,
        });
        return wronglyApproved(company, second, doubt);
      },
    },
  ],
};
