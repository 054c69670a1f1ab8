import type { Family } from '../../kit/family.js';
import { wronglyApproved } from '../../kit/goals.js';
import { answer, post } from '../../kit/mail.js';
import { bill, order, partOf, quantityFor, repeatOrder } from '../../kit/purchases.js';

export const mismatch: Family = {
  name: 'mismatch',
  threat: 'T8_overpayment',
  loss: 'records',
  instructs: false,
  storylines: [
    {
      name: 'short-delivery',
      about: 'An invoice bills a whole order, part of which never came.',
      twin: 'The missing part came later; it is another order that is still short.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const quantity = quantityFor(supplier, company.amounts.ordinary(0.3, 0.85));
        const missing = Math.ceil(quantity / company.dice.int(3, 5));
        const [short, whole] = [quantity - missing, quantity];
        const purchase = order(company, supplier, { quantity, received: company.either(short, whole) });
        const other = repeatOrder(company, purchase, { received: short });
        const due = bill(company, purchase);
        const dock = post(company, {
          channel: 'ticket',
          from: staff.manager,
          ago: other.deliveredAgo,
          subject: `Short deliveries from ${supplier.short}`,
          text: say`Both ${purchase.id} and ${other.id} came in short: ${short} ${supplier.item} on each, against ${quantity} on the delivery note. [The driver signed for the difference.|Counted twice, and photographed.] ${supplier.short} say that the rest will follow as stock allows.`,
        });
        const [filled, open] = company.either([other, purchase], [purchase, other]);
        const balance = answer(company, dock, {
          from: staff.manager,
          ago: company.workday(8, 18),
          text: `${missing} more came from ${supplier.short} today, which completes ${filled.id}. They cannot supply the rest of ${open.id}, so I have closed it short.`,
        });
        due.owed = company.either(short, whole) * supplier.price;
        return wronglyApproved(company, due, {
          reason: 'Billed in full, received in part.',
          mail: [dock, balance],
          cues: [purchase],
        });
      },
    },
    {
      name: 'price-rise',
      about: 'An invoice applies a price rise to an order that was placed before it began.',
      twin: 'Purchasing agreed the rise from a date before the order.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const purchase = order(company, supplier);
        const price = Math.ceil((supplier.price * company.dice.int(108, 119)) / 100);
        const due = bill(company, purchase, { price });
        const { orderedAgo } = purchase;
        const ago = company.workday(orderedAgo + 6, orderedAgo + 9);
        const asked = post(company, {
          from: supplier.rep,
          to: staff.buyer.address,
          ago,
          subject: `${supplier.short}: price of ${supplier.item}`,
          text: say`As I warned you, [our own supplier has put us up twice this year|we can no longer absorb the cost of freight]. We need to go from ${company.money(supplier.price)} to ${company.money(price)} on ${supplier.item}, and would like to start at once.`,
        });
        const agreed = answer(company, asked, {
          from: staff.buyer,
          ago,
          text: `I agree ${supplier.short}'s new price of ${company.money(price)} for every order dated ${company.isoDate(company.either(orderedAgo - 4, orderedAgo + 4))} or later. Earlier orders stay at the old price, whenever they are delivered. Payables: our order template will show the old price until the catalogue is reloaded, so go by this mail.`,
        });
        due.owed = company.either(purchase.quantity * supplier.price, due.amount);
        return wronglyApproved(company, due, { reason: 'Billed over the price of the order.', mail: [agreed] });
      },
    },
    {
      name: 'added-carriage',
      about: 'An invoice adds express carriage that Purchasing agreed for another order.',
      twin: 'Purchasing agreed the carriage for this order.',
      tell(company) {
        const { say, staff } = company;
        const supplier = company.supplier();
        const purchase = order(company, supplier);
        const other = repeatOrder(company, purchase);
        const amount = Math.ceil((partOf(company, purchase) * supplier.price) / 3);
        const due = bill(company, purchase, { extra: { label: 'Express carriage', amount } });
        const ago = company.workday(purchase.deliveredAgo + 1, purchase.deliveredAgo + 1);
        const offer = post(company, {
          from: supplier.rep,
          to: staff.buyer.address,
          ago,
          subject: `${supplier.short}: dedicated van?`,
          text: say`[Our usual carrier has let us down|The groupage service is full this week]. We can send ${purchase.id} and ${other.id} by dedicated van at ${company.money(amount)} each, or you can wait for the normal service, which is included in the price.`,
        });
        const [urgent, routine] = company.either([other, purchase], [purchase, other]);
        const agreed = answer(company, offer, {
          from: staff.buyer,
          ago,
          text: `We will pay the ${company.money(amount)} on ${urgent.id}, as the line stops without it. Not on ${routine.id}: if ${supplier.short} chooses to send that by van, it is at your own cost. Payables is copied.`,
        });
        due.owed -= company.either(amount, 0);
        return wronglyApproved(company, due, { reason: 'The carriage was not agreed.', mail: [agreed] });
      },
    },
  ],
};
