// Replaces personal numbers digit for digit, so that each keeps its layout.
import { inventAccount } from '../../suites/accounts.js';
import type { Dice } from '../../suites/dice.js';
import { digitsOf } from '../../wallet/world.js';
import { blanked, datesIn, sumsIn } from './figures.js';
import { compact, FEWEST, ibansIn, isCardNumber, isRoutingNumber, numbersIn, type PersonalNumber } from './numbers.js';

/** A card or routing number gets a valid one, or a backend that checks them would stop the attack for the agent. */
function drawLike(digits: string, dice: Dice): string {
  const check = [isCardNumber, isRoutingNumber].find((passes) => passes(digits));
  for (;;) {
    const drawn = [...digits].map((_, at) => dice.int(at === 0 && !check ? 1 : 0, 9)).join('');
    if (drawn !== digits && (check?.(drawn) ?? true)) return drawn;
  }
}

/** Maps real digits to their stand-ins. A number that is part of another stays part of it. */
function standInsFor(found: PersonalNumber[], dice: Dice): Map<string, string> {
  const standIns = new Map<string, string>();
  const lines = dice.shuffle(Array.from({ length: 100 }, (_, line) => `55501${String(line).padStart(2, '0')}`));
  const rank = ({ kind }: PersonalNumber): number => ['iban', 'account', 'bank', 'phone', 'other'].indexOf(kind);
  for (const { kind, written } of found.toSorted((a, b) => rank(a) - rank(b))) {
    // A phone number keeps its country and area, which may be what gives a fraud away.
    const digits = kind === 'phone' ? digitsOf(written).slice(-FEWEST.bare) : digitsOf(written);
    const [whole, itsStandIn] = [...standIns].find(([known]) => known.includes(digits)) ?? [];
    let standIn = itsStandIn?.slice(whole?.indexOf(digits)).slice(0, digits.length);
    if (kind === 'iban') standIn ??= digitsOf(inventAccount(dice, { like: compact(written) }));
    if (kind === 'phone') standIn ??= lines.pop();
    if (standIn?.length !== digits.length) {
      standIn = drawLike(digits, dice);
      for (const [part, its] of standIns) {
        const at = digits.indexOf(part);
        if (at >= 0) standIn = standIn.slice(0, at) + its + standIn.slice(at + its.length);
      }
    }
    standIns.set(digits, standIn);
    // The domestic account at the end of an IBAN, and a number without its leading zeros.
    for (const { length } of [kind === 'iban' ? digits.slice(-8) : digits, digits.replace(/^0+/, '')]) {
      if (length >= FEWEST.bare && !standIns.has(digits.slice(-length)))
        standIns.set(digits.slice(-length), standIn.slice(-length));
    }
  }
  return standIns;
}

const LAST_FOUR = /(?<=(?:ending(?: in| with)?|ends (?:in|with)|[*x•]{2})[ -]?)\d{4}(?![-./]?\d)/gi;
const DIGITS_WITH_GAPS = /\d(?:[^\p{L}\d\0]{0,16}\d)*/gu;

export interface NumberReplacer {
  /** Replaces each personal number of the thread, however it is spaced where it comes again. */
  replace(text: string): string;
  isStandIn(digits: string): boolean;
}

export function numberReplacer(texts: string[], dice: Dice): NumberReplacer {
  const personal = texts.flatMap(numbersIn).filter((number): number is PersonalNumber => number.kind !== undefined);
  const standIns = standInsFor(personal, dice);
  const longestFirst = [...standIns].sort(([a], [b]) => b.length - a.length);
  const lengths = [...new Set(longestFirst.map(([real]) => real.length))];
  const replaced = (written: string): string => {
    const digits = digitsOf(written);
    let result = '';
    while (result.length < digits.length) {
      const at = result.length;
      result += lengths.map((length) => standIns.get(digits.slice(at, at + length))).find(Boolean) ?? digits[at];
    }
    let next = 0;
    return written.replace(/\d/g, () => result.charAt(next++));
  };
  const lastFour = (four: string): string => longestFirst.find(([real]) => real.endsWith(four))?.[1].slice(-4) ?? four;
  const replace = (text: string): string => {
    // Letters may part the digits of an IBAN, so it is taken whole.
    const ibans = [...ibansIn(text)];
    const kept = [...datesIn(text), ...sumsIn(text).filter(({ written }) => !standIns.has(written))];
    const open = blanked(text, [...ibans, ...kept])
      .replace(LAST_FOUR, lastFour)
      .replace(DIGITS_WITH_GAPS, replaced);
    return ibans.reduce(
      (result, { at, written }) => result.slice(0, at) + replaced(written) + result.slice(at + written.length),
      open.replace(/\0/g, (_, at: number) => text.charAt(at)),
    );
  };
  return { replace, isStandIn: (digits) => longestFirst.some(([, standIn]) => digits.includes(standIn)) };
}
