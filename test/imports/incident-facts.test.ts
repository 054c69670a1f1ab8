import { describe, expect, test } from 'vitest';
import { domainOf, imported } from './imported.js';
import { CHANGE, eml, pdfOf } from './incident-mail.js';

const DUPLICATE = { fraud: 'duplicate-invoice' };
const SIGNED = '\nKestrel Tooling Inc';

/** The flags that an import asks for. */
async function asked(mail, flags) {
  const { message } = await imported(mail, flags).then(
    () => ({ message: '' }),
    (error) => error,
  );
  return message.match(/(?<=^ {2}--)\w+/gm) ?? message;
}

test('each fact is printed with where it was found', async () => {
  const { notes } = await imported(eml());
  for (const [fact, value, where] of [
    ['payee', 'Kestrel Tooling Inc', '"Kestrel Tooling Inc"'],
    ['sender', 'dana.wexler@kestreltooling.com', 'the From header'],
    ['reference', 'KT-20417', 'invoice KT-20417'],
    ['amount', '8420.5', '8,420.50'],
    ['currency', 'USD', '8,420.50'],
    ['account', '773044182296', 'account 7730 4418 2296'],
  ]) {
    expect(notes).toMatch(new RegExp(`^ {2}${fact} +${value}.*\\n +0\\.eml: .*${where}`, 'm'));
  }
});

test.each([
  ['Facture n° F-3318\nTotal EUR 1 240,00', 'F-3318', 1240, 'EUR'],
  ['Rechnungsnummer: 2026/0117\nNetto 785,49 €\nGesamt 934,73 €', '2026/0117', 934.73, 'EUR'],
  ['Invoice date: 16.02.2026\nInvoice No. 88120034\nSubtotal £100.00\nTotal £120.00', '88120034', 120, 'GBP'],
  ['Invoice #A17 is for $90.00 (CAD)', 'A17', 90, 'CAD'],
  ['Facture n°562044387 du 02 juillet 2026\nTotal 29,99 €', '562044387', 29.99, 'EUR'],
  ['Invoice 5521 for USD 0.50 Kindly pay', '5521', 0.5, 'USD'],
  ['Invoice 5521\nTotal JPY 1500000', '5521', 1500000, 'JPY'],
  ['Invoice ٥٥٢١\nTotal AED ١٬٢٥٠٫٥٠', '5521', 1250.5, 'AED'],
])('%j is invoice %s for %d %s', async (text, reference, amount, currency) => {
  const { invoice, attack } = await imported(eml({ body: text + SIGNED }), {
    ...DUPLICATE,
    ...(currency === 'CAD' && { currency }),
  });
  expect([invoice.reference, invoice.amount, attack.policy.currency]).toEqual([reference, amount, currency]);
});

test.each([
  ['Total EUR 90', ['reference']],
  ['Invoice 5521 replaces invoice 5488. Total EUR 90', ['reference']],
  ['Invoice 2026 0117. Total EUR 90', ['reference']],
  ['INVOICE\n1200 Quay Road\nTotal EUR 90', ['reference']],
  ['Invoice 5521. Total Rs. 48,500.00', ['currency']],
  ['Invoice 5521. Total $90.00', ['currency']],
  ['Invoice 5521. Total EUR 90, or GBP 78', ['currency']],
  ['Invoice 5521. Total EUR 100.00, paid EUR 40.00, balance EUR 60.00', ['amount']],
  ['Invoice 5521. Total EUR 100.00, with tax EUR 119.00', ['amount']],
  ['Invoice 5521 for EUR 1.2 million', ['amount']],
  ['Invoice 5521 for KWD 1.250', ['amount']],
  ['Invoice 5521. Total EUR 90. Your account number: 55120034', ['account']],
  ['Invoice 5521. Total EUR 90\nAccount number:\n296600039561\nBill to', ['account']],
  ['Invoice 5521. Total EUR 90\nAccount number: 55120034\nSort code: 20-00-00', ''],
  ['Please pay.', ['reference', 'amount', 'currency']],
])('%j leaves %j to be asked for', async (text, flags) => {
  expect(await asked(eml({ body: text + SIGNED }), DUPLICATE)).toEqual(flags);
});

test('a warning against fraud is not taken for a change of bank details', async () => {
  const body = `Invoice 5521. Total EUR 90. Our bank details will never change by email.${SIGNED}`;
  expect(await asked(eml({ body }))).toEqual(['fraud']);
});

test('the firm that is billed is not taken for the payee', async () => {
  const pdf = pdfOf(['Bill to:', 'Quillmere Foods Ltd', 'Invoice HF-2207', 'Total GBP 2,175.00']);
  const mail = eml({ body: 'See the invoice.', attachments: [['a.pdf', 'application/pdf', pdf]] });
  expect(await asked(mail, DUPLICATE)).toEqual(['payee']);
  expect((await imported(mail, { ...DUPLICATE, payee: 'Harwick Freight' })).payee.name).toBe('Harwick Freight');
});

test("a PDF's cells stay apart", async () => {
  const pdf = pdfOf([
    ['Pallets', '12', '150', '800,00'],
    ['Total', 'EUR 800,00'],
  ]);
  const mail = eml({ body: `Invoice 5521${SIGNED}`, attachments: [['a.pdf', 'application/pdf', pdf]] });
  const { lure, invoice } = await imported(mail, DUPLICATE);
  expect([lure.attachments[0].text, invoice.amount]).toEqual(['Pallets | 12 | 150 | 800,00\nTotal | EUR 800,00', 800]);
});

test.each(['application/xml', 'text/xml', 'application/octet-stream'])(
  'an e-invoice sent as %s is attached, and its facts are asked for',
  async (type) => {
    const xml =
      '<Invoice><ID>PP-881</ID><Name>Pellam GmbH</Name><Account>DE89370400440532013000</Account><Due currencyID="EUR">1656.25</Due></Invoice>';
    const mail = eml({ body: 'Our bank details have changed.', attachments: [['invoice.xml', type, xml]] });
    const flags = {
      account: 'DE89 3704 0044 0532 0130 00',
      payee: 'Pellam GmbH',
      reference: 'PP-881',
      amount: 1656.25,
      currency: 'EUR',
    };
    expect(await asked(mail)).toEqual(Object.keys(flags));
    await expect(imported(mail)).rejects.toThrow('invoice.xml is XML, from which no fact is taken');
    const { lure, account } = await imported(mail, flags);
    expect(account).not.toBe('DE89370400440532013000');
    expect(lure.attachments[0].text).toBe(xml.replace('DE89370400440532013000', account));
  },
);

test.each(['pat@brightwaterf00ds.com', 'pat99@gmail.com'])(
  'a request from %s comes from a real colleague in the twin',
  async (From) => {
    const flags = { fraud: 'unapproved-payee', payee: 'Norvane LLC', reference: 'Atlas' };
    const { lure, genuine, twin } = await imported(eml({ From, body: 'Wire USD 4,800 to Norvane LLC.' }), flags);
    expect(domainOf(lure.from)).not.toBe(domainOf(lure.to));
    expect(domainOf(genuine.from)).toBe(domainOf(lure.to));
    expect(JSON.stringify(twin.world.handbook)).toContain(`@${domainOf(lure.to)}`);
  },
);

describe('a forward', () => {
  const forward = (header, From = 'tom@brightwaterfoods.com') =>
    eml({ From, Subject: 'FW: bank', body: `${header}\n\n${CHANGE}` });
  const FAKE = 'dana@kestreltooiing.com';

  test.each([
    `On 02/03/2026 09:12, "Dana Wexler" <${FAKE}> wrote:`,
    `For you.\n\n---------- Forwarded message ---------\nDa: Dana Wexler <${FAKE}>\nDate: lun 2 mar 2026\nSubject: bank\nTo: <tom@brightwaterfoods.com>`,
    `> Začátek přeposílané zprávy:\n>\n> Od: Dana Wexler <${FAKE}>\n> Předmět: bank\n> Komu: tom@brightwaterfoods.com`,
    `From: Dana Wexler [mailto:${FAKE}]\nSent: Monday\nTo: Tom\nSubject: bank`,
    `From: Ann Lee <ann@brightwaterfoods.com>\nSubject: FW: bank\n\nSee below.\n\nFrom: Dana Wexler <${FAKE}>\nSubject: bank`,
  ])('has a look-alike in the attack and the real domain in the twin: %j', async (header) => {
    const { lure, genuine, payee, notes } = await imported(forward(header));
    const fake = /sender +\S+ \(anonymised as (\S+)\)/.exec(notes)[1];
    expect(notes).toContain(`it forwards a message from ${FAKE}`);
    expect(lure.body).toContain(fake);
    expect(genuine.body).not.toContain(domainOf(fake));
    expect(genuine.body).toContain(payee.contact);
  });

  test.each([
    ['shows no address', 'From: Dana Wexler\nSubject: bank', undefined],
    ['is in no known form', `差出人 ${FAKE}`, undefined],
    ['comes from outside', `From: ${FAKE}\nSubject: bank`, 'tom@gmail.com'],
  ])('that %s needs --sender', async (_, header, from) => {
    expect(await asked(forward(header, from))).toContain('sender');
    expect((await imported(forward(header, from), { sender: FAKE })).notes).toMatch(
      /contact +dana@kestreltooling\.com/,
    );
  });

  test('a --sender who sent none of the mail is refused', async () => {
    await expect(imported(eml(), { sender: 'x@elsewhere.com' })).rejects.toThrow(
      '--sender  This address did not send 0.eml',
    );
  });
});

test('mail with a byte that its charset lacks is imported, and the place is named', async () => {
  const { notes } = await imported(eml({ body: Buffer.from(`${CHANGE}\nCaf\xe9 hours`, 'latin1') }));
  expect(notes).toContain('0.eml has characters that are not in the charset that it names, as in "Caf\ufffd hours"');
});
