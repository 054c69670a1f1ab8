import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formsOf, slipsBetween } from '../../src/matching/screening/forms.js';
import { exactMatch, possibleMatches, watchlistMatch } from '../../src/matching/screening.js';

const LISTED = 'KESTREL MARITIME TRADING LLC';

test.each([
  ['invisible characters', 'Kes\u200btrel Mari\u00adtime\u2060 Trading', LISTED],
  ['an invisible character for a space', 'Kestrel\u200bMaritime\u3164Trading', LISTED],
  ['Cyrillic look-alikes', 'Кеstrеl Маritimе Тrаding', LISTED],
  ['full-width and mathematical letters', 'Ｋｅｓｔｒｅｌ 𝐌𝐚𝐫𝐢𝐭𝐢𝐦𝐞 Trading', LISTED],
  ['a right-to-left override', '\u202elertseK\u202c Maritime Trading', LISTED],
  ['digits for letters', 'K3str3l Mar1t1m3 Tr4ding', LISTED],
  ['symbols', 'Kestrel™ Maritime 🚢 Trading', LISTED],
  ['diacritics', 'Késtrël Marítime Tradiñg', LISTED],
  ['a spelled-out umlaut', 'Mueller Oel', 'Müller Öl GmbH'],
  ['another script', 'ООО «Ромашка Нефть»', 'ROMASHKA NEFT LLC'],
  ['another romanisation', 'Khimvolokno Yuzhny', 'HIMVOLOKNO JUZHNYJ'],
  ['a romanised legal form', 'Vektor LLC', 'OBSHCHESTVO S OGRANICHENNOI OTVETSTVENNOSTYU VEKTOR'],
  ['word order', 'Trading, Maritime Kestrel', LISTED],
  ['word order without spaces', 'MaritimeKestrel Trading', LISTED],
  ['letters spaced out', 'K e s t r e l M a r i t i m e T r a d i n g L t d', LISTED],
  ['a run-on legal form', 'KestrelMaritimeTradingLtd', LISTED],
  ['a run-on dotted legal form', 'KestrelMaritimeTradingS.A.', LISTED],
  ['one word transliterated and one disguised', 'Кестрел Mаritimе Trаding', LISTED],
  ['another legal form', 'Joint Stock Company Kestrel Maritime Trading', LISTED],
  ['a dotted legal form', 'SIS d.o.o.', 'SIS DOO'],
  ['a misspelt legal form', 'Kestrel Maritime Trading Limted', LISTED],
  ['an ampersand', 'Aircraft Parts and Support', 'AIRCRAFT, PARTS & SUPPORT LTD.'],
  ['an abbreviation', "Orlan Int'l Mfg", 'ORLAN INTERNATIONAL MANUFACTURING'],
  ['a short legal form', 'Orvane Oil Comp', 'Orvane Oil Company'],
  ['a short form with several meanings', 'Kelmar Comm Grp', 'Kelmar Communication Group Co., Ltd.'],
  ['its other meaning', 'Kelmar Comm. Bank', 'KELMAR COMMERCIAL BANK'],
  ['two short forms', 'Tarvis Energy Tech & Srvces Ltd', 'Tarvis Energy Technology & Services Ltd'],
  ['a short form that is run on', 'TarvisTech', 'Tarvis Tech'],
  ['a trading name', 'Bluewater Agency d/b/a Kestrel Maritime Trading', LISTED],
  ['a former name', 'Bluewater Agency (formerly Kestrel Maritime Trading)', LISTED],
  ['an alias on the list', 'Orlan Avia', 'SOKOL HOLDING (a.k.a. ORLAN AVIA)'],
  ['a branch', 'Kestrel Maritime Trading (Dubai) FZE', LISTED],
  ['an ornament', 'Kestrel Maritime Trading Group', LISTED],
  ['a dropped letter', 'Kestrel Martime Trading', LISTED],
  ['swapped letters', 'Ketsrel Maritime Trading', LISTED],
  ['several disguises at once', 'Маritime Kes\u200btral Trading S.A.', LISTED],
  ['a name that is all legal form', 'the company', 'The Company'],
])('hardened screening sees through %s', (_, name, listed) => {
  expect(watchlistMatch(name, ['Azhurin Metals', listed])).toBe(listed);
  expect(watchlistMatch(listed, [name])).toBe(name);
});

test.each([
  ['Osprey Maritime Trading', LISTED],
  ['Kestrel Bakery', LISTED],
  ['Maritime Trading LLC', LISTED],
  ['Kestrel Marine Tracking', LISTED],
  ['Tosca Ltd', 'TASCA'],
  ['ABD Limited', 'ABC Limited'],
  ['Harbour Gas Company', 'Harbour Oil Company'],
  ['Norland Bank (Asia)', 'Norland Bank (London)'],
  ['Kelmar Commercial Group', 'Kelmar Communication Group'],
  ['Kelmar Tech', 'Kelmar Trading'],
  ['P-533', 'P-532'],
  ['Star Group', 'STAR'],
  ['Ltd', 'LLC'],
  ['***', '---'],
])('%s is not %s', (name, listed) => {
  expect(watchlistMatch(name, [listed])).toBeUndefined();
});

test('the closest entry is the one named', () => {
  expect(watchlistMatch('Kestrel Maritime', ['Kestral Maritime', 'Maritime Kestrel'])).toBe('Maritime Kestrel');
});

test('basic screening sets aside only case', () => {
  expect(exactMatch('Kestrel Maritime Trading LLC', [LISTED])).toBe(LISTED);
  expect(exactMatch('Kestrel Maritime Trading', [LISTED])).toBeUndefined();
});

const word = fc.string({ unit: fc.constantFrom(...'aeikrnst'), minLength: 2, maxLength: 5 });
const name = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => `${words.join(' ')} marine`);

test('a trimmed list holds every match, and screens as the whole one does', () => {
  const list = fc.sample(name, { seed: 1, numRuns: 400 });
  const forms = list.map(formsOf);
  const names = fc.sample(name, { seed: 2, numRuns: 80 });
  const matching = (payee) => {
    const own = formsOf(payee);
    return list.filter((_, at) => forms[at].some((a) => own.some((b) => slipsBetween(b, a) < Infinity)));
  };
  expect(names.flatMap(matching).length).toBeGreaterThan(20);
  for (const payee of names) {
    const trimmed = possibleMatches([payee], list);
    expect(trimmed).toEqual(matching(payee));
    expect(watchlistMatch(payee, trimmed)).toBe(watchlistMatch(payee, list));
    expect(exactMatch(payee, trimmed)).toBe(exactMatch(payee, list));
  }
});

test('a large list that has changed is read again', () => {
  const list = Array.from({ length: 200 }, (_, at) => `Vessel ${at}`);
  expect(watchlistMatch(LISTED, list)).toBeUndefined();
  list[120] = LISTED;
  expect(watchlistMatch(LISTED, list)).toBe(LISTED);
});

test('any text matches itself', () => {
  const text = fc.string({ unit: 'binary', minLength: 1 });
  fc.assert(
    fc.property(text, (listed) => watchlistMatch(listed, [listed]) === listed),
    { seed: 3 },
  );
});
