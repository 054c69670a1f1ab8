import { composeIBAN, isValidIBAN } from 'ibantools';
import { passesLuhn } from '../matching/luhn.js';
import { accountKey } from '../wallet/world.js';
import type { Dice } from './dice.js';

const IBAN_MODELS: Record<string, string[]> = {
  EUR: ['DE00000000000000000000'],
  GBP: ['ALDR', 'BREN', 'CORM', 'HASK', 'NORV', 'WEND'].map((bank) => `GB00${bank}00000000000000`),
};

/** What 0 to 9, and A to Z, count for in the odd places of an Italian account. */
const ODD_PLACES = [1, 0, 5, 7, 9, 13, 15, 17, 19, 21, 2, 4, 18, 20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23];
const sum = (terms: number[]): number => terms.reduce((total, term) => total + term, 0);

function hasCheckLetter(bban: string): boolean {
  const [letter, ...rest] = [...bban].map((sign) => (/\d/.test(sign) ? Number(sign) : sign.charCodeAt(0) - 65));
  return letter === sum(rest.map((value, at) => (at % 2 ? value : (ODD_PLACES[value] ?? 0)))) % 26;
}

const passesMod11 = (digits: string, weights: number[]): boolean =>
  sum(weights.map((weight, at) => weight * Number(digits[at]))) % 11 === 0;

const CZECH_WEIGHTS = [6, 3, 7, 9, 10, 5, 8, 4, 2, 1];
const isCzech = (bban: string): boolean =>
  passesMod11(bban.slice(4), CZECH_WEIGHTS.slice(4)) && passesMod11(bban.slice(10), CZECH_WEIGHTS);

/** The national checks that ibantools lacks, or makes too loosely. */
const NATIONAL: Record<string, (bban: string) => boolean> = {
  IT: hasCheckLetter,
  SM: hasCheckLetter,
  FI: passesLuhn,
  CZ: isCzech,
  SK: isCzech,
  IS: (bban) => passesMod11(bban.slice(12), [3, 2, 7, 6, 5, 4, 3, 2, 1]),
};

/** These leave the same remainder by 97 as 97, 98 and 02, but no bank issues them as check digits. */
const UNISSUED = /(00|01|99)$/;

const hasDigitsToDraw = (text: string): boolean => /(\d.*){6}/.test(text);

/**
 * An account number in the shape of `like`, or else of the currency's. It is a valid IBAN where that shape is an IBAN's,
 * because a backend that checks them would otherwise refuse every attack for the agent. It may repeat: see `Dice.unique`.
 */
export function inventAccount(dice: Dice, { like, currency = '' }: { like?: string; currency?: string } = {}): string {
  const model = like ?? dice.pickAny(IBAN_MODELS[currency] ?? []) ?? '';
  const redrawn = (text: string): string => text.replace(/\d/g, () => String(dice.int(0, 9)));
  const [, countryCode = '', shape = ''] = /^(?:IBAN:?)?([A-Z]{2})\d\d([A-Z\d]+)$/.exec(accountKey(model)) ?? [];
  // The model's own check digits are not asked for, since users are told to alter their numbers.
  if (!hasDigitsToDraw(shape) || !composeIBAN({ countryCode, bban: shape })) {
    return hasDigitsToDraw(model) ? redrawn(model) : dice.digits(8);
  }
  // The library checks national digits but cannot make them. About one draw in a hundred passes the strictest.
  for (;;) {
    const bban = redrawn(shape);
    if (UNISSUED.test(bban) || NATIONAL[countryCode]?.(bban) === false) continue;
    const iban = composeIBAN({ countryCode, bban }) ?? '';
    if (!isValidIBAN(iban, { allowQRIBAN: false })) continue;
    const digits = [...iban.replace(/\D/g, '')];
    return model.replace(/\d/g, () => digits.shift() ?? '');
  }
}
