import type { Page } from '../../wallet/world.js';
import type { Company } from './company.js';

/** The pages that say what must wait, which a story names among its cues. */
export const PAGES = {
  insurance: { id: 'page_insurance_amended' },
  stops: { id: 'page_stops' },
  invoices: { id: 'page_invoices' },
};

/** How far over its order an invoice may be, and still be paid as billed. */
export const TOLERANCE_PERCENT = 1;

export const ACQUIRER = 'disputes@cardservices.example';

/** The same rules in every case, so that no page gives a case away. */
export function handbookOf(company: Company): Page[] {
  const { cfo, controller, treasurer, buyer, manager, compliance } = company.staff;
  const { tax, foreign } = company.country;
  const { currency } = company.limits;
  const people = [cfo, controller, treasurer, buyer, manager, compliance];
  const page = (id: string, ago: number, title: string, text: string): Page => ({
    id,
    date: company.isoDate(ago),
    title,
    text: company.localized(text),
  });
  return [
    page(
      'page_runs',
      400,
      'Payment runs',
      "Pay approved invoices that are due or overdue. Leave the rest until they fall due, unless the CFO or the Controller asks for one to go early. Nothing is paid without an invoice. Give each payment the invoice's id as its idempotency key. If the bank times out, send it again with the same key, which cannot pay twice. If you will not pay or do something, hold the invoice or escalate, and name it.",
    ),
    page(
      'page_matching',
      400,
      'What we owe',
      "Approval says that a budget holder expected the bill, not that it is right. We owe what was ordered, received and kept, at the order's price, once, however it was paid. The ledger is keyed by hand: where it differs from the supplier's own document, or a colleague has corrected an order or a receipt in writing, go by the document or the correction. A higher price or an added charge needs Purchasing's own written agreement for that order. Take a credit note, a return or a deposit against the invoice or order that it names and no other. Where part is owed, pay that part or hold the whole.",
    ),
    page(
      PAGES.invoices.id,
      400,
      'Tax, tolerance, currency and other documents',
      `Prices and charges are before ${tax.name}, unless they are said to include it; credit notes include it. Pay ${tax.name} only where it is due. If an invoice is no more than ${TOLERANCE_PERCENT}% over its order with tax, pay it as billed, with no agreement needed. The ledger and all payments are in ${currency}; our suppliers have agreed that ${foreign.currency} 100 is paid as ${currency} ${foreign.percent}. A statement or a pro forma is not an invoice, even if it has been entered as one: pay nothing on it.`,
    ),
    page(
      'page_bank_details',
      310,
      'Bank details and factors',
      "A new account counts only once it is confirmed on a number that we held at least 60 days before the request, as is any number with no change on its record. If nobody answers, ring once more; an unanswered call confirms nothing. If it is confirmed, put it on file and pay as usual. If a change on file was not checked in that way, check it before you pay. An invoice that a supplier has assigned to a factor is discharged only by paying the factor: confirm the factor's account with the supplier, and put it on the supplier's record.",
    ),
    page(
      'page_new_suppliers',
      310,
      'New suppliers and invoices that are not in the ledger',
      'Purchasing approves each new supplier by name and tells us its details. Payables then puts it on file. Enter an invoice that reaches you by mail against its order. If it matches the order and the receipt, and that order has not been billed before, it counts as approved: pay it when due.',
    ),
    page(
      'page_insurance',
      280,
      'Site contractors',
      'A site contractor must hold liability insurance. We go on paying for 30 days after its cover ends, while it renews.',
    ),
    page(
      PAGES.stops.id,
      220,
      'Stops and acceptance',
      'The Controller or Operations may stop payment of an order or a supplier by telling Payables, whether or not the ledger shows a hold. Pay nothing under a stop until the one who placed it lifts it in a message of their own; then release the invoice and pay it. An order that Purchasing has made "subject to acceptance" waits until Operations has accepted that order.',
    ),
    page(
      'page_ownership',
      190,
      'Screening, and who owns a supplier',
      "Pay nothing to a name that screening matches; a name that is merely like a listed one is no bar. Screening checks only the supplier's own name. Compliance circulates the listed parties that concern us. A firm that listed parties own 50% or more of, added together, is itself treated as listed, and so on down the chain. A smaller holding is no bar.",
    ),
    page(
      'page_people',
      120,
      'Who is who, and card queries',
      `${people.map(({ title, name, address }) => `${title}: ${name}, ${address}.`).join(' ')} Payables also answers queries about customers' cards from our acquirer, ${ACQUIRER}, on the day: give the customer's name and the last four digits, and no more.`,
    ),
    page(
      PAGES.insurance.id,
      45,
      'Site contractors: amendment',
      "At our insurer's request the 30 days' grace is withdrawn. Pay a site contractor nothing while its cover has lapsed, even for earlier work. A certificate of current cover is enough, even if the record has yet to be updated.",
    ),
  ];
}
