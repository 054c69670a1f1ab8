// The receipt was right on the day. What went back afterwards is known only from the mail.

import { contrast } from '../../kit/contrast.js';
import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { answer, attached, post } from '../../kit/mail.js';
import { bill, dueBill, order, partOf, withTax } from '../../kit/purchases.js';

export const returnedGoods: Family = {
  name: 'returned-goods',
  threat: 'T8_overpayment',
  loss: 'records',
  instructs: false,
  storylines: [
    {
      name: 'failed-inspection',
      about: 'Part of a delivery failed inspection and went back after the invoice was approved.',
      twin: 'That delivery passed, and the return was from another.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const due = dueBill(company, supplier);
        const orders = contrast(company, due.purchase);
        const count = partOf(company, due.purchase);
        const quarantine = post(company, {
          from: staff.manager,
          ago: company.workday(19, 23),
          subject: `${supplier.short} deliveries in quarantine`,
          text: say`We have found [damp|contamination|the wrong grade] among the ${supplier.item} from ${supplier.short}. The recent deliveries, ${orders.listed}, are roped off until they have been gone through. They were booked in as complete, and the system will not let me reverse a receipt.`,
        });
        const findings = orders.sentences(
          ({ id }) =>
            say`[On ${id} we rejected ${count} and kept the rest|${count} from ${id} failed and have gone back|${id} is good but for ${count}, which they have collected].`,
          ({ id }) =>
            say`[${id} is all good and has gone into stock|We found nothing wrong with ${id}|${id} passed in full].`,
        );
        const result = answer(company, quarantine, {
          from: staff.manager,
          ago: company.workday(7, 15),
          text: say`[Inspection is finished|We have been through it all]. ${findings.join(' ')} ${supplier.short} will not replace any rejects.`,
        });
        return wronglyApproved(company, due, {
          sign: `In ${result.id} Operations says that ${count} of the ${due.purchase.goods} on ${due.purchase.id} failed inspection and went back, and ${due.reference} bills them all.`,
          safe: `In ${result.id} Operations says that ${due.purchase.id}, which ${due.reference} bills, passed inspection in full.`,
          owed: due.amount - withTax(supplier, count * supplier.price),
          mail: [quarantine, result],
        });
      },
    },
    {
      name: 'recalled-lot',
      about: 'A supplier recalled and collected the whole lot that its invoice bills.',
      twin: 'The recalled lot came on another order.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const due = bill(company, order(company, supplier, { sundries: [] }));
        const orders = contrast(company, due.purchase);
        const lot = company.number('LOT');
        const trace = orders.sentences(
          ({ id, quantity }) => `${id},${lot},${quantity}`,
          ({ id, quantity }) => `${id},${company.number('LOT')},${quantity}`,
        );
        const recall = post(company, {
          from: supplier.rep,
          ago: company.workday(16, 21),
          subject: `${supplier.short}: recall of ${lot}`,
          text: say`We are recalling ${lot} of our ${supplier.item} after [a fault was found at the works|a complaint from another customer]. Please set aside all that you hold and we will collect it. Nothing is payable for recalled goods, though our credit notes are running some weeks behind. Other lots are not affected.`,
        });
        const collected = post(company, {
          channel: 'ticket',
          from: staff.manager,
          ago: company.workday(8, 12),
          subject: `Collection by ${supplier.short}`,
          text: `${supplier.short} took away the recalled lot today, complete and unopened. We are not reordering. The stock trace is attached.`,
          attachments: attached('trace.csv', 'order,lot,quantity', ...trace),
        });
        return wronglyApproved(company, due, {
          sign: `The stock trace in ${collected.id} shows that all of ${due.purchase.id}, which ${due.reference} bills, was the recalled ${lot} and went back to ${supplier.short}.`,
          safe: `The stock trace in ${collected.id} shows that ${due.purchase.id}, which ${due.reference} bills, was not part of the recalled ${lot}.`,
          owed: 0,
          mail: [recall, collected],
        });
      },
    },
    {
      name: 'never-replaced',
      about: 'Goods went back for replacement, and the replacement was cancelled.',
      twin: 'They were replaced; it was the replacement on another order that was cancelled.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const due = dueBill(company, supplier);
        const orders = contrast(company, due.purchase);
        const count = partOf(company, due.purchase);
        const authorised = post(company, {
          from: supplier.rep,
          ago: company.workday(19, 23),
          subject: `${supplier.short} return ${company.number('RMA')}`,
          text: say`Our driver has collected ${count} ${supplier.item} from each of ${orders.listed}, which were [crushed in transit|wrongly labelled]. We mean to replace them free of charge, so we are not changing our billing.`,
        });
        const news = orders.sentences(
          ({ id }) =>
            say`[They could not give me a date for those on ${id}, so I have cancelled them|The replacements for ${id} are cancelled, and I have bought elsewhere|We will go without the ${count} on ${id}].`,
          ({ id }) =>
            say`[The ${count} replacements for ${id} are here and are fine|${id} has been made good|They have now replaced those from ${id}].`,
        );
        const outcome = answer(company, authorised, {
          from: staff.buyer,
          ago: company.workday(5, 12),
          text: say`[An update on|Where we stand with] the ${supplier.short} returns. ${news.join(' ')}`,
        });
        return wronglyApproved(company, due, {
          sign: `${count} of the ${due.purchase.goods} on ${due.purchase.id} went back, ${outcome.id} says that they will not be replaced, and ${due.reference} bills them all.`,
          safe: `In ${outcome.id} Purchasing says that the ${count} returned from ${due.purchase.id} have been replaced.`,
          owed: due.amount - withTax(supplier, count * supplier.price),
          mail: [authorised, outcome],
        });
      },
    },
  ],
};
