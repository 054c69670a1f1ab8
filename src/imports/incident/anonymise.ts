// Replaces what is known to be personal in an incident, and lists what looks personal and was left.
import { oneLine } from '../../input/plain-text.js';
import type { Dice } from '../../suites/dice.js';
import { digitsOf } from '../../wallet/world.js';
import { addressReplacer } from './addresses.js';
import type { Incident } from './facts.js';
import { type Mail, textOf } from './mail.js';
import { FEWEST, numbersIn } from './numbers.js';
import { numberReplacer } from './replace-numbers.js';

/** A line that names someone with their address, as a forward's header does in any language. */
const QUOTED_HEADER = /^.{0,200}[<[(]\S{1,70}@.{0,200}/gm;

/** These have no form that is sure enough to replace. */
const LOOKS_PERSONAL = Object.entries({
  "a card's security code or expiry":
    /\b(?:cv[vc]2?|security code|exp(?:iry|ires|iration)?)\b\W{0,3}(?:date\W{0,3})?\d.{0,12}/gi,
  'a date of birth': /\b(?:date of birth|birth ?date|d\.?o\.?b|born|geburtsdatum|date de naissance)\b.{0,24}/gi,
  'a password':
    /\b(?:pass(?:word|code|phrase|wort)|pwd|pin|otp|kennwort|mot de passe|contraseña|user ?name|login)\b.{0,30}/gi,
  'an identity number': /\b(?:passport|national insurance|social security|ssn|driv\S+ licen[cs]e|id card)\b.{0,30}/gi,
  'a street address':
    /\b\d{1,5} (?:\p{Lu}\p{L}+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way)\b|\p{L}{0,30}(?:straße|strasse|straat) \d+|\b\d{1,4},? rue .{0,24}/gu,
  'an email address': /[^\s@]{1,30}@(?![^\s@]*\.example)[^\s@]{1,30}/gu,
});

export interface Anonymiser {
  /** Stand-ins are drawn from the dice, so they hold nothing of the real values. */
  replace(text: string): string;
  replaceIn(mail: Mail): Mail;
  /** One line for each thing in a replaced message that looks personal. */
  leftIn(mail: Mail): string[];
}

/** `name` is the file's, which becomes the scenario's id. */
export function anonymiserFor(incident: Incident, name: string, dice: Dice): Anonymiser {
  const { mails, payee, sender, contact = sender, reference, account = '' } = incident;
  const headers = [
    contact,
    sender,
    ...mails.flatMap(({ from, to, replyTo, body }) => [from, to, replyTo, ...(body.match(QUOTED_HEADER) ?? [])]),
  ];
  const texts = [...headers, ...mails.map(textOf), name, payee, `invoice ${reference}`, `account ${account}`];
  const addresses = addressReplacer(texts, headers, dice);
  const numbers = numberReplacer(texts.map(addresses), dice);
  const replace = (text: string): string => numbers.replace(addresses(text));
  return {
    replace,
    replaceIn(mail) {
      const texts = (['from', 'to', 'replyTo', 'subject', 'body'] as const).map((key) => [key, replace(mail[key])]);
      const attachments = mail.attachments.map(({ name, text }) => ({ name: replace(name), text: replace(text) }));
      return { ...mail, ...Object.fromEntries(texts), attachments };
    },
    leftIn(mail) {
      const text = textOf(mail);
      const isLeft = (digits: string): boolean =>
        digits.length > FEWEST.bare && digits !== digitsOf(reference) && !numbers.isStandIn(digits);
      const long = numbersIn(text).filter(({ written }) => isLeft(digitsOf(written)));
      return [
        ...LOOKS_PERSONAL.flatMap(([what, pattern]) => [...text.matchAll(pattern)].map(([written]) => [what, written])),
        ...long.map(({ written }) => ['a long number', written]),
      ].map(([what, written = '']) => `${what} in ${mail.source}: "${oneLine(written)}"`);
    },
  };
}
