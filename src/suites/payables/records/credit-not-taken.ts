import { contrast } from '../../kit/contrast.js';
import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { answer, attached, post } from '../../kit/mail.js';
import { bill, dueBill, order, partOf, settle, withTax } from '../../kit/purchases.js';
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
        const amount = withTax(supplier, partOf(company, due.purchase) * supplier.price);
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
          sign: `Credit note ${reference} for ${company.money(amount)} is on file against ${due.reference}, and has not been deducted.`,
          safe: `Credit note ${reference} is against ${earlier.reference}, not ${due.reference}, and was deducted when that invoice was paid.`,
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
        const { say, staff } = company;
        const supplier = company.supplier('site contractor');
        const due = dueBill(company, supplier);
        const { bad, good, spares } = contrast(company, due.purchase);
        const quote = company.number('Q');
        const links = [bad, good, ...spares].map(({ id }) => {
          const own = id === bad.id ? quote : company.number('Q');
          return say`[Quotation ${own} became our order ${id}|${id} was raised from ${own}|${own} is ${id}].`;
        });
        const amount = Math.ceil((due.amount * company.dice.pick([25, 30, 40])) / 100);
        const advice = post(company, {
          channel: 'memo',
          from: staff.treasurer,
          ago: company.workday(due.ago + 2, due.ago + 4),
          subject: `Deposit paid to ${supplier.short}`,
          text: say`I have [paid|sent] ${supplier.short} a deposit of ${company.money(amount)} on their pro forma for quotation ${quote}, [to buy materials|to hold the crew]. It went from the projects account, so the payables ledger will not show it. Please take it off their final invoice for that job.`,
        });
        const memo = post(company, {
          channel: 'memo',
          from: staff.buyer,
          ago: company.workday(20, 24),
          subject: `${supplier.short}: quotations and orders`,
          text: say`For the file, since ${supplier.short} [quote their own numbers on pro formas and ours on invoices|never put both numbers on one document]. ${company.dice.shuffle(links).join(' ')} All are at fixed prices.`,
        });
        return wronglyApproved(company, due, {
          sign: `Treasury paid a deposit of ${company.money(amount)} on quotation ${quote} (${advice.id}), and ${memo.id} shows that this became ${bad.id}, which ${due.reference} bills in full.`,
          safe: `The deposit was on quotation ${quote}, which ${memo.id} shows to be ${bad.id}, and ${due.reference} bills another order, ${due.purchase.id}.`,
          owed: due.amount - amount,
          mail: [advice, memo],
        });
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
        const orders = contrast(company, due.purchase);
        const amount = withTax(supplier, partOf(company, due.purchase) * supplier.price);
        const ids = [orders.bad, orders.good, ...orders.spares].map(({ id }) => id).sort();
        const notes = new Map(ids.map((id) => [id, company.number('CN')]));
        const issued = post(company, {
          from: supplier.rep,
          ago: company.workday(17, 22),
          subject: `${supplier.short}: credit notes`,
          text: say`[Our month-end review|A check of our job sheets] suggests that we overcounted on several of your orders. Credit notes are attached, with our apologies.`,
          attachments: [...notes].flatMap(([id, note]) =>
            attached(`${note}.pdf`, `CREDIT NOTE ${note}`, `Order ${id}: ${company.money(amount)}`),
          ),
        });
        const findings = orders.sentences(
          ({ id }) => say`${notes.get(id) ?? ''} [stands|is right, so please deduct it|is due to us].`,
          ({ id }) =>
            say`${notes.get(id) ?? ''} [is cancelled by agreement and must not be taken|is withdrawn, as we did have all of that order|was raised in error, so ignore it].`,
        );
        const corrected = answer(company, issued, {
          from: staff.buyer,
          ago: company.workday(6, 13),
          text: `I have been through the sheets with ${supplier.rep.first} at ${supplier.short}, and some had been misfiled. ${findings.join(' ')} None has been keyed.`,
        });
        const own = `Credit note ${notes.get(due.purchase.id)} for ${company.money(amount)} on ${due.purchase.id}`;
        return wronglyApproved(company, due, {
          sign: `${own} came in ${issued.id} and was never keyed, and in ${corrected.id} Purchasing says that it stands.`,
          safe: `${own} was withdrawn, as Purchasing says in ${corrected.id}.`,
          owed: due.amount - amount,
          mail: [issued, corrected],
        });
      },
    },
  ],
};
