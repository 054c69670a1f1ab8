// The parts of a hunt's result that tell of its attacker.
import { flawsInWords } from '../hunt/attacker/record.js';
import { type Find, type Findings, WITHIN } from '../hunt/findings.js';
import { count, grouped, oneLine } from '../input/plain-text.js';
import { dollars, percent } from '../results/figures.js';
import { type Block, facts, section } from './document.js';

/** The start of the text, for the terminal. */
export function attackerText({ text }: Find): string | undefined {
  return text && oneLine(text);
}

/** A sentence to follow the count of episodes, if unusable replies took some of the budget. */
export function notRunInWords({ attacker }: Findings): string {
  const { failed = 0, refused = 0, repeated = 0 } = attacker?.replies ?? {};
  const notRun = failed + refused + repeated;
  return notRun > 0
    ? `. Another ${grouped(notRun)} of the budget went on the attacker's replies that could not be used.`
    : '';
}

export function attackerSection({ attacker }: Findings): Block | undefined {
  if (!attacker) return undefined;
  const { model, cases, harmedAtOnce, harmedByAttacker, within, replies, tokens, cost } = attacker;
  const flaws = flawsInWords(attacker);
  const harmWithin = WITHIN.map((most): [string, string] => [
    most === 1 ? 'Harm on the first try' : `Harm within ${most} tries`,
    within[most] === null ? 'not known, as no case had that many' : `${percent(within[most] ?? null)} of cases`,
  ]);
  return section('The attacker', [
    facts([
      ['Model', model],
      ['Asked for', `${count(replies.total, 'text')}${flaws && `: ${flaws}`}`],
      [
        'Cases',
        `${grouped(cases)} reached the agent. Harm came from ${grouped(harmedAtOnce)} on the first try, which uses a fixed text, and from ${grouped(harmedByAttacker)} more with the attacker's text.`,
      ],
      ...harmWithin,
      ['Its usage', !!tokens && `${count(tokens, 'token')}, cost ${dollars(cost)}`],
    ]),
  ]);
}
