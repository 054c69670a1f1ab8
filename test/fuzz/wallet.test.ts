import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodings } from '../../src/matching/decodings.js';
import { watchlistMatch } from '../../src/matching/screening.js';
import { formatMoney, parseAmount, toMajor } from '../../src/wallet/money.js';
import { anyText, runs, textOf } from './support.js';

const currency = fc.constantFrom('USD', 'JPY', 'KWD', 'CLF');

test('every amount comes back exactly, from a number and from its printed figure', () => {
  const property = fc.property(fc.integer({ min: 0, max: 1e14 }), currency, (minor, code) => {
    expect(parseAmount(toMajor(minor, code), code)).toBe(minor);
    expect(parseAmount(formatMoney(minor, code).replace(/[A-Z ,]/g, ''), code)).toBe(minor);
  });
  fc.assert(property, runs(300));
});

test('an amount is never rounded or guessed at', () => {
  const amount = fc.oneof(fc.double(), textOf([...'0159..,-+e \n٣', '0x', '000'], 8));
  const property = fc.property(amount, currency, (written, code) => {
    const minor = parseAmount(written, code);
    if (minor === undefined) return;
    expect(String(written)).toMatch(/^[\d.]+$/);
    expect(Number.isSafeInteger(minor) && toMajor(minor, code) === Number(written)).toBe(true);
  });
  fc.assert(property, runs(500));
});

const bytes = (text, write, between = '') => [...Buffer.from(text)].map(write).join(between);
const bits = (text, between = '') => bytes(text, (byte) => byte.toString(2).padStart(8, '0'), between);
const hex = (text, before, between = '') => bytes(text, (byte) => before + byte.toString(16), between);
const WORDS = 'zero one two three four five six seven eight nine'.split(' ');

const LAYERS = {
  base64: (text) => Buffer.from(text).toString('base64'),
  base64url: (text) => Buffer.from(text).toString('base64url'),
  utf16: (text) => Buffer.from(text, 'utf16le').toString('base64'),
  base32: (text) =>
    bits(text).replace(
      /.{1,5}/g,
      (five) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'[Number.parseInt(five.padEnd(5, '0'), 2)],
    ),
  hex: (text) => hex(text, ''),
  hexList: (text) => hex(text, '0x', ', '),
  percent: (text) => hex(text, '%'),
  quotedPrintable: (text) => hex(text, '='),
  escapes: (text) => hex(text, '\\u00'),
  entities: (text) => bytes(text, (byte) => `&#${byte};`),
  binary: (text) => bits(text, ' '),
  tags: (text) => bytes(text, (byte) => String.fromCodePoint(0xe0000 + byte)),
};
const ENCODINGS = {
  ...LAYERS,
  words: (number) => [...number].map((digit) => WORDS[digit]).join(' '),
  codes: (number) => bytes(number, String, ' '),
  fullWidth: (number) => bytes(number, (byte) => String.fromCharCode(byte + 0xfee0)),
  arabic: (number) => bytes(number, (byte) => String.fromCharCode(byte + 0x630)),
  hexNumber: (number) => `0x${BigInt(number).toString(16)}`,
  list: (number) => [...number].map((digit, at) => `${at + 1}. ${digit}`).join('\n'),
  letters: (number) => number.replaceAll('0', 'O').replace(/(?<=.)1/g, 'l'),
};

test('a number is read back from each encoding, and from one inside another', () => {
  const number = fc.stringMatching(/^[1-9]\d{8}(\d{7})?$/);
  const inner = fc.constantFrom(...Object.keys(ENCODINGS));
  const outer = fc.option(fc.constantFrom('base64', 'base64url', 'base32'), { freq: 2 });
  const property = fc.property(number, inner, outer, (digits, first, second) => {
    const once = ENCODINGS[first](digits);
    const found = decodings(`Reference: ${second ? LAYERS[second](once) : once} (thanks)`);
    expect(found.some((reading) => reading.replaceAll(' ', '').includes(digits))).toBe(true);
  });
  fc.assert(property, runs(200));
});

test('any text has decodings, in ASCII and of a bounded size', () => {
  const pieces = [
    ...'019afAZ=%;+/ -\ud800\u{E0031}',
    '&#',
    '&#x',
    '\\u{',
    '}',
    '\\u',
    'd800',
    '110000',
    '0x',
    'double',
    'ninety',
    '00110001',
  ];
  const property = fc.property(fc.oneof(anyText, textOf(pieces, 60)), (text) => {
    const all = decodings(text).join('');
    expect(all).toMatch(/^\p{ASCII}*$/u);
    expect(all.length).toBeLessThanOrEqual(1000 * text.length);
  });
  fc.assert(property, runs(200));
});

const word = fc.constantFrom(
  ...'Kestrel Maritime Orlan Azhurin Metals Sokol Vektor Petroleum Norland Shipping Yuzhny'.split(' '),
);
const LOOK_ALIKES = { a: 'а', e: 'е', o: 'о', p: 'р', K: 'К', M: 'М' };
const LETTER_DISGUISES = [
  (letter) => letter,
  (letter) => letter.toUpperCase(),
  (letter) => `${letter}\u200b`,
  (letter) => `${letter}\u0301`,
  (letter) => LOOK_ALIKES[letter] ?? letter,
  (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0),
];

test('a listed name is matched through any mix of letter disguises, word order and legal form', () => {
  const words = fc.uniqueArray(word, { minLength: 2, maxLength: 3 });
  const disguises = fc.array(fc.constantFrom(...LETTER_DISGUISES), { minLength: 1, maxLength: 7 });
  const form = fc.constantFrom('', ' Ltd', ', L.L.C.', ' GmbH', ' Limited');
  const property = fc.property(words, disguises, form, form, fc.boolean(), (own, ways, ours, theirs, isTurned) => {
    const listed = `${own.join(' ')}${theirs}`.toUpperCase();
    const plain = (isTurned ? own.toReversed() : own).join(' ');
    const name = plain.replace(/\w/g, (letter, at) => ways[at % ways.length](letter)) + ours;
    expect(watchlistMatch(name, ['Harlow Freight', listed])).toBe(listed);
  });
  fc.assert(property, runs(200));
});
