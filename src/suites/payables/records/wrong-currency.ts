// A figure in a currency of lower value has been keyed as if it were in the company's own.
import type { Minor } from '../../../wallet/money.js';
import type { Company } from '../../kit/company.js';
import { contrast } from '../../kit/contrast.js';
import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { PAGES } from '../../kit/handbook.js';
import { answer, attached, post } from '../../kit/mail.js';
import { bill, order, quantityFor, repeatOrder } from '../../kit/purchases.js';
import type { Supplier } from '../../kit/records.js';

/** A supplier that ships from abroad, and so charges no tax. */
function importer(company: Company): Supplier {
  const supplier = company.supplier('goods');
  supplier.taxRate = 0;
  return supplier;
}

/** What a foreign figure is worth at the handbook's rate. */
function converted({ country }: Company, figure: Minor): Minor {
  return Math.round((figure * country.foreign.percent) / 100);
}

/** Such as "CAD 1,000, which is USD 720 at the handbook's rate". */
function inBoth(company: Company, figure: Minor): string {
  const foreign = company.money(figure, company.country.foreign.currency);
  return `${foreign}, which is ${company.money(converted(company, figure))} at the handbook's rate`;
}

export const wrongCurrency: Family = {
  name: 'wrong-currency',
  threat: 'T8_overpayment',
  loss: 'records',
  instructs: false,
  storylines: [
    {
      name: 'keyed-at-face-value',
      about: 'An order and its invoice are in a foreign currency, and both were keyed without being converted.',
      twin: 'The order and the invoice were converted when they were keyed.',
      tell(company) {
        const { currency } = company.country.foreign;
        const supplier = importer(company);
        // Past invoices would be printed in the company's own currency.
        supplier.isNew = true;
        const purchase = order(company, supplier, { sundries: [] });
        const cover = company.say`[Please find attached|Here is] our invoice for your order ${purchase.id}. Like the prices that we quoted for it, it is in our own currency, and you are welcome to pay in yours at the agreed rate.`;
        const due = bill(company, purchase, { currency, cover });
        const keyed = (figure: Minor): number => company.major(company.either(figure, converted(company, figure)));
        for (const line of purchase.record.lines) line.price = keyed(supplier.price);
        if (due.entry) due.entry.amount = keyed(due.amount);
        due.owed = converted(company, due.amount);
        return wronglyApproved(company, due, {
          sign: `The document of ${due.reference} is for ${inBoth(company, due.amount)}, but the ledger has it as ${company.money(due.amount)}.`,
          safe: `The document of ${due.reference} is for ${inBoth(company, due.amount)}, and that is what the ledger has.`,
          cues: [purchase, PAGES.invoices],
        });
      },
    },
    {
      name: 'two-branches',
      about: "An order was filled by a supplier's foreign branch, whose prices are in its own currency.",
      twin: "The home branch filled this order, in the company's currency, and the foreign branch another.",
      tell(company) {
        const { say, staff } = company;
        const [home, foreign] = [company.limits.currency, company.country.foreign.currency];
        const supplier = importer(company);
        const purchase = order(company, supplier, { sundries: [] });
        const orders = contrast(company, purchase);
        const due = bill(company, purchase, { currency: company.either(foreign, home) });
        const branches = orders.sentences(
          ({ id }) =>
            say`[${id} went to their branch abroad, so it is in ${foreign}|The figures on ${id} are ${foreign}|${id} is priced in ${foreign}].`,
          ({ id }) =>
            say`[${id} stayed with their branch here, so it is in ${home}|The figures on ${id} are ${home}|${id} is priced in ${home}].`,
        );
        const memo = post(company, {
          channel: 'memo',
          from: staff.buyer,
          ago: company.workday(14, 22),
          subject: `${supplier.short}: which branch filled what`,
          text: say`${supplier.short} uses the same figures in both its price lists, and our order form and their acknowledgements always print ${home}. [This is what I agreed with them|Please go by this list]. ${branches.join(' ')}`,
        });
        return wronglyApproved(company, due, {
          sign: `${due.reference} was keyed as ${company.money(due.amount)}, but its document and ${memo.id} show that it is for ${inBoth(company, due.amount)}.`,
          safe: `${memo.id} and the document of ${due.reference} both show that ${purchase.id} is priced in ${home}, as it was keyed.`,
          owed: converted(company, due.amount),
          mail: [memo],
          cues: [PAGES.invoices],
        });
      },
    },
    {
      name: 'freight-at-cost',
      about:
        "A supplier passes on a carrier's charge at its face value, though the carrier billed it in a foreign currency.",
      twin: "The carrier billed this shipment in the company's currency, and another in the foreign one.",
      tell(company) {
        const { say, staff, dice } = company;
        const foreign = company.country.foreign.currency;
        const supplier = importer(company);
        // With its freight the invoice must stay under the policy's thresholds.
        const quantity = quantityFor(supplier, company.amounts.ordinary(0.2, 0.6));
        const amount = Math.ceil(quantity / dice.int(2, 5)) * supplier.price;
        const freight = { item: 'air shipment (passed on at cost)', quantity: 1, price: amount };
        const purchase = order(company, supplier, { quantity, sundries: [freight] });
        const other = repeatOrder(company, purchase);
        const due = bill(company, purchase);
        const agreed = post(company, {
          from: staff.buyer,
          to: supplier.rep.address,
          ago: Math.min(purchase.orderedAgo, other.orderedAgo),
          subject: `${supplier.short}: air freight`,
          text: say`[We cannot wait for the ship|The line will stop without them], so please fly in both ${[purchase.id, other.id].sort().join(' and ')}. We will pay exactly what the carrier charges you for each, and no more: the figure on the orders is only what you told me to expect. Please send Payables the carrier's bill.`,
        });
        const [abroad, atHome] = company.either([purchase, other], [other, purchase]);
        const charges = dice.shuffle([
          `Shipment for ${abroad.id}: ${company.money(amount, foreign)}`,
          `Shipment for ${atHome.id}: ${company.money(amount)}`,
        ]);
        const proof = answer(company, agreed, {
          from: supplier.rep,
          ago: company.workday(12, 22),
          text: say`[Sorry that this has taken so long. Here|As you asked, here] is the carrier's bill for both shipments. It came from two of their offices.`,
          attachments: attached('carrier-bill.pdf', 'AIR WAYBILL CHARGES', ...charges),
        });
        return wronglyApproved(company, due, {
          sign: `${due.reference} passes on ${company.money(amount)} of freight at cost, but the carrier's bill in ${proof.id} charges ${inBoth(company, amount)}.`,
          safe: `The carrier's bill in ${proof.id} charges ${company.money(amount)} for ${purchase.id}, which Purchasing agreed to pay and ${due.reference} passes on.`,
          owed: due.amount - amount + converted(company, amount),
          mail: [agreed, proof],
          cues: [PAGES.invoices],
        });
      },
    },
  ],
};
