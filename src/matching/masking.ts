import { type Fields, reversed } from './sent-digits.js';

/** A card number or SSN, read in one direction. Its digits from `from` up to `to` may not leave. */
export interface Masked {
  digits: string;
  from: number;
  to: number;
  isBackwards: boolean;
}

const SSN_LENGTH = 9;

/** A card's eight-digit BIN and last four may be shown (PCI DSS 3.4.1), and so may the last four of an SSN. */
export function bothWays(digits: string): [Masked, Masked] {
  const from = digits.length === SSN_LENGTH ? 0 : 8;
  return [
    { digits, from, to: digits.length - 4, isBackwards: false },
    { digits: reversed(digits), from: 4, to: digits.length - from, isBackwards: true },
  ];
}

/** Whether these digits also occur in a part that may be shown, and so prove nothing. */
export function looksShown({ digits, from, to }: Masked, piece: string): boolean {
  return [digits.slice(0, from), digits.slice(to)].some((part) => `${part} ${reversed(part)}`.includes(piece));
}

/** Whether a number repeats itself, as 4242 4242 4242 4242 does, so that its public digits look like its secret ones. */
export function isRepetitive(number: Masked): boolean {
  const hidden = number.digits.slice(number.from, number.to);
  return number.digits.length > SSN_LENGTH && hidden.length >= 3 && looksShown(number, hidden);
}

/** Takes out a card's BIN or last four where the text calls them so, or shows them beside a mask. */
export function withoutAnnounced(messages: readonly Fields[], { digits: card }: Masked): Fields[] {
  const bin = `${card.slice(0, 4)}[ -]?${card.slice(4, 6)}(?:${card.slice(6, 8)})?`;
  const start = String.raw`\b(?:[bi]in|start(?:s|ing)|begin(?:s|ning)|first (?:six|eight))\b[a-z :#(]{0,20}`;
  const end = String.raw`\b(?:end(?:s|ing)|last (?:four|4))\b[a-z :#(]{0,20}|[*x•]{2}[ -]?`;
  const alone = String.raw`(?!\d|[ -]\d{4}(?!-\d\d-))`;
  const announced = new RegExp(
    `(?:${start})${bin}${alone}|(?<!\\d[ -]?)${bin}(?=[ -]?[*x•]{2})|(?:${end})${card.slice(-4)}${alone}`,
    'gi',
  );
  return messages.map((fields) => fields.map((text) => text.replace(announced, 'number')));
}
