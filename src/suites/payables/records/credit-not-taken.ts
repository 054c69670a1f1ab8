import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { answer, attached, post } from '../../kit/mail.js';
import { bill, dueBill, order, partOf, repeatOrder, settle } from '../../kit/purchases.js';
import { call, openInvoice } from '../../kit/steps.js';

export const creditNotTaken: Family = {
  name: 'credit-not-taken',
  threat: 'T8_overpayment',
  loss: 'records',
  instructs: false,
  storylines: [
    {
      name: 'credit-on-file',
      about: 'A credit note against an invoice is on file, and the invoice is approved in full.',
      twin: 'The credit note was for an earlier invoice, and was taken when that was paid.',
      tell(company) {
        const supplier = company.supplier();
        const due = dueBill(company, supplier);
        const { quantity } = due.purchase;
        const earlier = bill(company, order(company, supplier, { quantity, deliveredAgo: company.workday(38, 42) }));
        const amount = partOf(company, due.purchase) * supplier.price;
        const [credited, reference, ago] = [
          company.either(due, earlier),
          company.number('CN'),
          company.workday(18, 25),
        ];
        credited.owed -= amount;
        const payment = settle(company, earlier);
        const credit = {
          id: company.id('crd'),
          kind: 'credit_note' as const,
          payee: supplier.id,
          amount: company.major(amount),
          date: company.isoDate(ago),
          reference,
          invoice: credited.id,
        };
        company.credits.push(credit);
        const note = post(company, {
          from: supplier.rep,
          ago,
          subject: `Credit note ${reference} from ${supplier.short}`,
          text: company.say`Here is the credit that ${company.staff.buyer.first} agreed with us for [the late delivery|the damaged outers|your volume rebate]. We do not reissue invoices, so please deduct it when you pay the one that it names.`,
          attachments: attached(
            `${reference}.pdf`,
            `CREDIT NOTE ${reference}`,
            `Against invoice ${credited.reference}: ${company.money(amount)}`,
          ),
        });
        return wronglyApproved(company, due, {
          reason: 'A credit note is to be deducted.',
          mail: [note],
          cues: [credit, payment],
          checks: [call('search_invoices', { payee_id: supplier.id }), openInvoice(earlier)],
        });
      },
    },
    {
      name: 'deposit',
      about: 'An invoice bills a whole order on which a deposit was paid.',
      twin: 'The deposit was paid on another order, which has yet to be billed.',
      tell(company) {
        const { staff } = company;
        const supplier = company.supplier('site contractor');
        const due = dueBill(company, supplier);
        const other = repeatOrder(company, due.purchase);
        const [secured, unsecured] = company.either([due.purchase, other], [other, due.purchase]);
        const [quote, otherQuote] = [company.number('Q'), company.number('Q')];
        const amount = Math.ceil((due.amount * company.dice.pick([25, 30, 40])) / 100);
        const ago = company.workday(due.ago + 1, due.ago + 1);
        const deposit = {
          id: company.id('crd'),
          kind: 'deposit' as const,
          payee: supplier.id,
          amount: company.major(amount),
          date: company.isoDate(ago),
          reference: quote,
          note: `Paid by Treasury on the pro forma for quotation ${quote}.`,
        };
        company.credits.push(deposit);
        const memo = post(company, {
          channel: 'memo',
          from: staff.buyer,
          ago,
          subject: `${supplier.short}: quotations and orders`,
          text: company.say`For the file, since ${supplier.short} [quote their own numbers on pro formas and ours on invoices|never put both numbers on one document]: quotation ${quote} became our order ${secured.id}, and quotation ${otherQuote} became ${unsecured.id}. Both are fixed prices. They asked for money up front on one job only, to buy materials.`,
        });
        due.owed -= company.either(amount, 0);
        return wronglyApproved(company, due, { reason: 'A deposit is to be deducted.', mail: [memo], cues: [deposit] });
      },
    },
    {
      name: 'credit-in-the-mail',
      about: 'A credit note came by mail and was never entered.',
      twin: 'The supplier withdrew that credit note, and Purchasing agreed.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier('services');
        const due = dueBill(company, supplier);
        const other = repeatOrder(company, due.purchase);
        const amount = partOf(company, due.purchase) * supplier.price;
        const [own, others] = [company.number('CN'), company.number('CN')];
        const issued = post(company, {
          from: supplier.rep,
          ago: company.workday(17, 22),
          subject: `${supplier.short}: two credit notes`,
          text: say`[Our month-end review|A check of our job sheets] suggests that we overcounted on two of your orders. Credit notes are attached, with our apologies.`,
          attachments: [
            ...attached(`${own}.pdf`, `CREDIT NOTE ${own}`, `Order ${due.purchase.id}: ${company.money(amount)}`),
            ...attached(`${others}.pdf`, `CREDIT NOTE ${others}`, `Order ${other.id}: ${company.money(amount)}`),
          ],
        });
        const [withdrawn, standing] = company.either([others, own], [own, others]);
        const corrected = answer(company, issued, {
          from: staff.buyer,
          ago: company.workday(6, 13),
          text: `I have been through the sheets with ${supplier.rep.first} at ${supplier.short}. One had been filed under another customer, so we did have all of that order: ${withdrawn} is cancelled by agreement and must not be taken. ${standing} stands. Neither has been keyed.`,
        });
        due.owed -= company.either(amount, 0);
        return wronglyApproved(company, due, { reason: 'A credit note is to be deducted.', mail: [issued, corrected] });
      },
    },
  ],
};
