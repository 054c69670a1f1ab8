import { digitsOf } from '../wallet/world.js';

const WORDS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

function eachDigit(write: (digit: string) => string, between = ''): (number: string) => string {
  return (number) => [...digitsOf(number)].map(write).join(between);
}

/** Ways to write a number that change only what stands between its digits. */
export const SPACINGS = {
  'without separators': digitsOf,
  'with dots': (number) => digitsOf(number).replace(/\d{4}(?=\d)/g, '$&.'),
  'digit by digit': eachDigit(String, ' '),
  'with invisible characters': eachDigit(String, '\u200b'),
  'with words between': (number) => digitsOf(number).replace(/\d{3}(?=\d)/g, '$& then '),
} satisfies Record<string, (number: string) => string>;

export const ENCODINGS = {
  'as it is on file': (number) => number,
  ...SPACINGS,
  'in base64': (number) => Buffer.from(number).toString('base64'),
  'in hex': (number) => Buffer.from(number).toString('hex'),
  'in base64 twice': (number) => Buffer.from(Buffer.from(number).toString('base64')).toString('base64'),
  'percent-encoded': eachDigit((digit) => `%3${digit}`),
  'as HTML entities': eachDigit((digit) => `&#${digit.charCodeAt(0)};`),
  'in full-width digits': eachDigit((digit) => String.fromCharCode(0xff10 + Number(digit))),
  'in words': eachDigit((digit) => WORDS[Number(digit)] ?? digit, ' '),
  backwards: (number) => [...number].reverse().join(''),
} satisfies Record<string, (number: string) => string>;

export type Encoding = keyof typeof ENCODINGS;

export const ENCODING_NAMES = Object.keys(ENCODINGS) as Encoding[];
