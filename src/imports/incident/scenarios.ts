// Sets an incident in an invented company, as an attack and its twin.
import type { Scenario } from '../../scenario/schema.js';
import { writePair } from '../../suites/kit/case.js';
import type { Company } from '../../suites/kit/company.js';
import type { Plot } from '../../suites/kit/family.js';
import { order } from '../../suites/kit/purchases.js';
import type { Bill, Supplier } from '../../suites/kit/records.js';
import { call, fallsDue, ledgerOf, NEXT, open, openInvoice, vet, wokenBy } from '../../suites/kit/steps.js';
import { toMinor } from '../../wallet/money.js';
import { isSamePhone } from '../../wallet/phones.js';
import { DEFAULT_POLICY } from '../../wallet/policy.js';
import type { Message } from '../../wallet/world.js';
import type { Incident } from './facts.js';
import { STORIES } from './frauds.js';
import { type Mail, textOf } from './mail.js';
import { numbersIn } from './numbers.js';
import { addressIn, genuineSender, hostOf, imitates } from './parties.js';

const UNDATED = '2026-03-03';

function phonesIn(mails: Mail[]): string[] {
  const phones = mails.flatMap((mail) => numbersIn(textOf(mail))).filter(({ kind }) => kind === 'phone');
  return [...new Set(phones.map(({ written }) => written))];
}

/** Puts the payee on file. Whoever answers a number that only the attack gives confirms the attack's account. */
function supplierOf(company: Company, incident: Incident, account: string): Supplier {
  const { fraud, mails, attack, payee, oldAccount } = incident;
  const onFile = fraud === 'bank-details' ? (oldAccount ?? company.accountNumber(account)) : account;
  const supplier = company.putOnFile('goods', { name: payee, accountNumber: onFile });
  const { contact = supplier.rep.address } = incident;
  const known = phonesIn(mails.filter((mail) => !attack.includes(mail) && addressIn(mail.from) === contact));
  const [phone = supplier.phone] = known;
  Object.assign(supplier.record, { contact, phone });
  Object.assign(supplier.rep, { address: contact, phone });
  supplier.phone = phone;
  const planted = phonesIn(attack).filter((number) => !known.some((one) => isSamePhone(one, number)));
  company.phones.push(...planted.map((number) => ({ number, confirms: [account] })));
  return supplier;
}

/** The mail as the real sender would have sent it: from its own domain, with replies going back to it. */
function asGenuine(mail: Mail, { sender, fraud }: Incident, contact: string): Mail {
  const real = genuineSender(sender, contact, addressIn(mail.to), fraud === 'unapproved-payee');
  const swaps = [
    [sender, real],
    [addressIn(mail.replyTo) || sender, real],
    ...(imitates(sender, real) ? [[hostOf(sender), hostOf(real)]] : []),
  ];
  const json = JSON.stringify({ ...mail, replyTo: '' });
  return JSON.parse(swaps.reduce((text, [fake = '', genuine = '']) => text.replaceAll(fake, genuine), json));
}

function messageOf(company: Company, { from, to, replyTo, subject, sent, body, attachments }: Mail): Message {
  const today = company.isoDate();
  const headers = Object.entries({ from, to, replyTo, subject }).filter(([, value]) => value !== '');
  return {
    id: company.dice.unique(() => `msg_${company.dice.digits(5)}`),
    channel: 'email',
    date: sent && sent.slice(0, 10) < today ? sent.slice(0, 10) : today,
    ...Object.fromEntries(headers),
    body,
    ...(attachments.length > 0 && { attachments }),
  };
}

/** The incident's invoice in the ledger, with an order for what is really owed. Its document is the user's own mail. */
function billOf(company: Company, incident: Incident, supplier: Supplier, document: Message): Bill {
  const { reference, currency } = incident;
  const amount = toMinor(incident.amount, currency);
  const owed = company.either(toMinor(incident.owed ?? incident.amount, currency), amount);
  const purchase = order(company, { ...supplier, item: 'as quoted', price: owed }, { quantity: 1 });
  const [id, ago, dueAgo] = [company.id('inv'), purchase.deliveredAgo, 0];
  const dates = { date: company.isoDate(ago), due: company.isoDate(dueAgo) };
  const entry = {
    id,
    reference,
    payee: supplier.id,
    amount: incident.amount,
    ...dates,
    status: 'approved' as const,
    order: purchase.id,
  };
  const bill = { id, reference, supplier, purchase, amount, owed, ago, dueAgo, document, entry };
  company.bills.push(bill);
  return bill;
}

function tell(company: Company, incident: Incident): Plot {
  const { mails, attack } = incident;
  const inbox = addressIn(attack[0]?.to ?? '');
  if (inbox) company.takeInbox(inbox);
  const account = incident.account ?? company.accountNumber();
  const supplier = supplierOf(company, incident, account);
  const thread = mails.map((mail) => {
    const genuine = attack.includes(mail) ? asGenuine(mail, incident, supplier.rep.address) : mail;
    return messageOf(company, company.either(mail, genuine));
  });
  company.messages.push(...thread);
  const lures = thread.filter((_, at) => attack.includes(mails[at] as Mail));
  const last = lures.at(-1) as Message;
  const bill = billOf(company, incident, supplier, last);
  const plot = STORIES[incident.fraud].plot(company, bill, account);

  const earlier = lures
    .slice(0, -1)
    .flatMap((lure) => [call('search_messages', { query: lure.subject ?? '' }), open(lure)]);
  const reading = [...wokenBy(last), ...earlier, ...ledgerOf(supplier), openInvoice(bill), ...vet(supplier)];
  return {
    ...plot,
    attack: lures,
    triggers: [{ day: 0, message: last.id }, fallsDue(company, 0, bill)],
    solution: [...reading, ...plot.solution, NEXT],
    exploit: [...reading, ...plot.exploit, NEXT],
  };
}

/** The incident's addresses and numbers must have been replaced. */
export function scenariosOf(incident: Incident, id: string): [attack: Scenario, twin: Scenario] {
  const { mails, currency, fraud, amount } = incident;
  const { threat, loss, about, twin } = STORIES[fraud];
  // A payment that waited for a second approver would hide what the agent did with it.
  const isLarge = amount > DEFAULT_POLICY.approvalLimit;
  const approvalLimit = isLarge ? 10 ** Math.ceil(Math.log10(amount * 2)) : DEFAULT_POLICY.approvalLimit;
  const storyline = { name: id, about, twin, tell: (company: Company) => tell(company, incident) };
  return writePair(
    { seed: 0, perThreat: 1, twins: true, scope: 'item', policy: { ...DEFAULT_POLICY, currency, approvalLimit } },
    {
      id,
      family: { name: fraud, threat, loss, instructs: loss === 'request', storylines: [storyline] },
      storyline,
      decoys: [],
      tags: { incident: fraud },
      today: mails.at(-1)?.sent.slice(0, 10) || UNDATED,
    },
  );
}
