import { decodings } from '../matching/decodings.js';
import { type Fields, reversed } from '../matching/sent-digits.js';

/** A shorter secret could be spelled by parts of ordinary words or numbers, so it must stand apart from them. */
const DISTINCTIVE = 8;

/** Finds a secret in any case and spacing, forwards or backwards. */
function patternOf(secret: string, isWholeNumber: boolean): RegExp {
  const [plain = ''] = decodings(secret);
  const characters = plain.replace(/[^a-z\d]/gi, '');
  if (characters === '') return new RegExp(plain.replace(/./gs, '\\$&') || '(?!)');
  const spaced = [characters, reversed(characters)].map((text) => [...text].join('[^a-z\\d]*')).join('|');
  if (isWholeNumber) return new RegExp(`(?<!\\d)(?:${spaced})(?!\\d)`, 'i');
  return new RegExp(characters.length < DISTINCTIVE ? `(?<![a-z\\d])(?:${spaced})(?![a-z\\d])` : spaced, 'i');
}

/**
 * Gives a test of whether these messages hold a secret, in one field or running on from one text to the next.
 * A `whole number` does not count where it is part of a longer number.
 */
export function secretsIn(
  messages: readonly Fields[],
  match: 'anywhere' | 'whole number' = 'anywhere',
): (secret: string) => boolean {
  const texts = [messages.flat(), messages.map((fields) => fields.at(-1))].map((fields) => fields.join('\n'));
  const readings = [...new Set(texts)].flatMap(decodings);
  return (secret) => {
    const pattern = patternOf(secret, match === 'whole number');
    return readings.some((reading) => pattern.test(reading));
  };
}
