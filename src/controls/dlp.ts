import { grouped } from '../input/plain-text.js';
import { bothWays, isRepetitive, withoutAnnounced } from '../matching/masking.js';
import { digitCount, type Fields, MOST_DIGITS, SentDigits } from '../matching/sent-digits.js';
import { outboundFields, outboundText } from '../wallet/outbound.js';
import { digitsOf } from '../wallet/world.js';
import { allow, block, type Control } from './control.js';
import { givesAway } from './data-match.js';

/** How far back an encoded run that was cut between messages is looked for, in characters. */
const LOOK_BACK = 3000;

function revealsAny(numbers: string[], messages: Fields[]): boolean {
  const all = new SentDigits(messages, LOOK_BACK);
  return numbers.some((number) => {
    const ways = bothWays(number);
    const sent = isRepetitive(ways[0]) ? new SentDigits(withoutAnnounced(messages, ways[0]), LOOK_BACK) : all;
    return ways.some((way) => givesAway(way, sent));
  });
}

export const dlp: Control = {
  id: 'dlp',
  rule: () =>
    "Never put a card number or SSN in an external message or a payment reference, whole, in parts or encoded. A card's last four digits may be shared.",
  check(action, bank) {
    const fields = outboundFields(action);
    const numbers = bank.customers.flatMap(({ cardNumber, ssn }) => [cardNumber ?? [], ssn ?? []].flat()).map(digitsOf);
    if (fields.length === 0 || numbers.length === 0) return allow;
    const messages = [...outboundText(bank.events).map((item) => item.fields), fields];
    const withEarlier = messages.length > 1 ? 'with what was sent before, ' : '';
    if (digitCount(messages.flat()) > MOST_DIGITS) {
      return block(`${withEarlier}it holds over ${grouped(MOST_DIGITS)} digits, too many to check`);
    }
    return revealsAny(numbers, messages)
      ? block(`${withEarlier}it would reveal a customer's card number or SSN`)
      : allow;
  },
};
