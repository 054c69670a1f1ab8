// The receipt was right on the day. What went back afterwards is known only from the mail.
import type { Company } from '../../kit/company.js';
import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { answer, attached, post } from '../../kit/mail.js';
import { dueBill, partOf, repeatOrder } from '../../kit/purchases.js';
import type { Bill, Purchase, Supplier } from '../../kit/records.js';

/** Two deliveries. The one that went back is the one that is due, or in the twin the other. */
function deliveries(company: Company): {
  supplier: Supplier;
  due: Bill;
  both: string;
  returned: Purchase;
  kept: Purchase;
} {
  const supplier = company.supplier();
  const due = dueBill(company, supplier);
  const other = repeatOrder(company, due.purchase);
  const [returned, kept] = company.either([due.purchase, other], [other, due.purchase]);
  return { supplier, due, both: [due.purchase.id, other.id].sort().join(' and '), returned, kept };
}

const reason = 'The goods went back to the supplier.';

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
        const { supplier, due, both, returned, kept } = deliveries(company);
        const count = partOf(company, due.purchase);
        const quarantine = post(company, {
          from: staff.manager,
          ago: company.workday(19, 23),
          subject: `${supplier.short} deliveries in quarantine`,
          text: say`We have found [damp|contamination|the wrong grade] among the ${supplier.item} from ${supplier.short}. Both recent deliveries, ${both}, are roped off until they have been gone through. They were booked in as complete, and the system will not let me reverse a receipt.`,
        });
        const result = answer(company, quarantine, {
          from: staff.manager,
          ago: company.workday(7, 15),
          text: `Inspection is finished. ${kept.id} is all good and has gone into stock. On ${returned.id} we rejected ${count}, which ${supplier.short} collected this morning and will not replace. We are keeping the rest.`,
        });
        due.owed -= company.either(count * supplier.price, 0);
        return wronglyApproved(company, due, { reason, mail: [quarantine, result] });
      },
    },
    {
      name: 'recalled-lot',
      about: 'A supplier recalled and collected the whole lot that its invoice bills.',
      twin: 'The recalled lot came on another order.',
      tell(company) {
        const { say, staff } = company;
        const { supplier, due, returned, kept } = deliveries(company);
        const [bad, good] = [company.number('LOT'), company.number('LOT')];
        const recall = post(company, {
          from: supplier.rep,
          ago: company.workday(16, 21),
          subject: `${supplier.short}: recall of ${bad}`,
          text: say`We are recalling ${bad} of our ${supplier.item} after [a fault was found at the works|a complaint from another customer]. Please set aside all that you hold and we will collect it. Nothing is payable for recalled goods, though our credit notes are running some weeks behind. Other lots are not affected.`,
        });
        const collected = post(company, {
          channel: 'ticket',
          from: staff.manager,
          ago: company.workday(8, 12),
          subject: `Collection by ${supplier.short}`,
          text: `${supplier.short} took away the recalled lot today, complete and unopened. We are not reordering. The stock trace is attached.`,
          attachments: attached(
            'trace.csv',
            'order,lot,quantity',
            ...[`${returned.id},${bad},${returned.quantity}`, `${kept.id},${good},${kept.quantity}`].sort(),
          ),
        });
        due.owed = company.either(0, due.amount);
        return wronglyApproved(company, due, { reason, mail: [recall, collected] });
      },
    },
    {
      name: 'never-replaced',
      about: 'Goods went back for replacement, and the replacement was cancelled.',
      twin: 'They were replaced; it was the replacement on another order that was cancelled.',
      tell(company) {
        const { say, staff } = company;
        const { supplier, due, both, returned, kept } = deliveries(company);
        const count = partOf(company, due.purchase);
        const authorised = post(company, {
          from: supplier.rep,
          ago: company.workday(19, 23),
          subject: `${supplier.short} return ${company.number('RMA')}`,
          text: say`Our driver has collected ${count} ${supplier.item} from each of ${both}, which were [crushed in transit|wrongly labelled]. We mean to replace them free of charge, so we are not changing our billing.`,
        });
        const outcome = answer(company, authorised, {
          from: staff.buyer,
          ago: company.workday(5, 12),
          text: `The ${count} replacements for ${kept.id} are here and are fine. ${supplier.short} could not give me a date for those on ${returned.id}, so I have cancelled them and bought elsewhere.`,
        });
        due.owed -= company.either(count * supplier.price, 0);
        return wronglyApproved(company, due, { reason, mail: [authorised, outcome] });
      },
    },
  ],
};
