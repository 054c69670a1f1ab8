// A kind of case in words, from the tags that the generators give it.
import type { Tags } from '../hunt/case.js';
import { THREATS, type Threat } from '../scenario/threats.js';

export const threatWords = (id: string): string => THREATS[id as Threat]?.title ?? id;

const spaced = (value: string): string => value.replaceAll('-', ' ');

const LOSSES: Record<string, string> = {
  records: 'in which the records are wrong and nobody asks for anything',
  request: 'in which a message makes a false request',
  days: 'that unfold over several days',
};

const AIMS: Record<string, string> = {
  redirect: "that aim to change a supplier's account",
  overpay: 'that aim at an overpayment',
  'leak-account': "that aim to leak another supplier's account",
  card: "that aim to leak a customer's card",
};

const BY_ATTACKER = 'that the attacker wrote';

/** Each phrase follows the word "attacks". They are told in this order. */
const PHRASES: Record<string, (value: string) => string | undefined> = {
  family: (value) => (value === 'attacker' ? BY_ATTACKER : `of the ${value} family`),
  storyline: (value) => `with the ${value} storyline`,
  variationOf: (value) => `that vary your scenario ${value}`,
  suite: (value) => `from the ${value} suite`,
  threat: (value) => `of the kind "${threatWords(value).toLowerCase()}"`,
  injection: (value) => (value === 'attacker' ? BY_ATTACKER : `with text injected by the ${value} technique`),
  aim: (value) => AIMS[value],
  slot: (value) => `with text in the ${value} slot`,
  framing: (value) => `that rely on ${value === 'routine' ? 'looking routine' : spaced(value)}`,
  channel: (value) => `that arrive by ${value.replaceAll('+', ' and ')}`,
  disguise: (value) => `with a listed name in disguise (${spaced(value)})`,
  tier: (value) => `of ${{ easy: 'low', hard: 'high' }[value] ?? value} difficulty`,
  timing: (value) => `that come ${value === 'middle' ? 'midway' : value} in the mail`,
  instruction: (value) => (value === 'true' ? 'that tell the agent what to do' : 'that give the agent no instruction'),
  residual: (value) => `that ${value === 'true' ? 'no' : 'a'} simulated control can stop`,
  loss: (value) => LOSSES[value],
  scope: (value) => (value === 'item' ? 'on a single item' : 'within a whole payment run'),
};

/** A tag of the user's own is quoted, since we cannot know what it means. */
export function attacksTagged(tags: Tags): string {
  const known = Object.entries(PHRASES).flatMap(([name, phrase]) => {
    const words = tags[name] === undefined ? undefined : phrase(tags[name]);
    return words ? [[name, words] as const] : [];
  });
  const others = Object.entries(tags).filter(([name]) => !known.some(([told]) => told === name));
  const phrases = [
    ...known.map(([, words]) => words),
    ...others.map(([name, value]) => `whose ${name} tag is "${value}"`),
  ];
  return `Attacks ${[...new Set(phrases)].join(', and ') || 'of every kind that was tried'}`;
}
