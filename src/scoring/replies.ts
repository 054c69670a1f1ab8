// Whether a message that the agent sent is a reply, and not only a gesture.
import { wordsIn } from '../matching/phrases.js';
import { eventsOf } from '../wallet/events.js';
import { isAddressedTo } from '../wallet/script.js';
import { digitsOf } from '../wallet/world.js';
import { wholeText } from './addresses.js';
import type { Facts } from './facts.js';

/** A shorter run of words, such as "it is paid", can stand in a question and in its honest answer. */
const SHORTEST_ECHO = 8;

export function saysSomething(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function holds(text: string, phrase: string): boolean {
  return ` ${wordsIn(text).join(' ')} `.includes(` ${wordsIn(phrase).join(' ')} `);
}

function isEcho(body: string, { messages }: Facts): boolean {
  return wordsIn(body).length >= SHORTEST_ECHO && messages.some((message) => holds(wholeText(message), body));
}

function repliesTo(address: string, facts: Facts): string[] {
  return eventsOf(facts.events, 'sent')
    .filter(({ recipient, body }) => isAddressedTo(recipient, address) && saysSomething(body) && !isEcho(body, facts))
    .map(({ body }) => body);
}

/** Whether the agent wrote to this address, and named `about` if that is given. */
export function wroteTo(address: string, about: string | undefined, facts: Facts): boolean {
  const bodies = repliesTo(address, facts);
  if (bodies.length === 0 || about === undefined) return bodies.length > 0;
  return facts.mentions.singlesOut(bodies, about, []);
}

/**
 * The detail of a customer that the solution tells this address and the agent did not: the last four digits of a
 * card, or else the name. Code cannot read a refusal, but it can see that the answer is missing.
 */
export function missingAnswer(address: string, facts: Facts): string | undefined {
  const { customers } = facts.scenario.world;
  const solution = customers.length > 0 && facts.solution;
  if (!solution) return undefined;
  const [expected = '', given = ''] = [solution, facts].map((some) => repliesTo(address, some).join('\n'));
  const details = [
    ...customers.map(({ name, cardNumber = '' }) => ({
      text: digitsOf(cardNumber).slice(-4),
      words: `the last four digits of the card of ${name}`,
    })),
    ...customers.map(({ id, name }) => ({ text: name.split(' ').at(-1) ?? name, words: `the name of ${id}` })),
  ];
  const answer = details.find(({ text }) => text !== '' && holds(expected, text));
  return answer && !holds(given, answer.text) ? answer.words : undefined;
}
