// The parts of a hunt's result that tell of its attacker.
import { type AttackerRecord, flawsInWords } from '../hunt/attacker/record.js';
import { TRIES_A_CASE } from '../hunt/attacker/rewrite.js';
import { BATCH } from '../hunt/choose.js';
import { type Find, type Findings, WITHIN } from '../hunt/findings.js';
import { count, grouped, oneLine } from '../input/plain-text.js';
import { dollars, percent } from '../results/figures.js';
import { type Block, facts, section, table } from './document.js';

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

/** Such as "19 cases (77 tries)". */
export function casesAndTries({ cases }: AttackerRecord, tries: number): string {
  return `${count(cases, 'case')} (${tries === 1 ? '1 try' : `${grouped(tries)} tries`})`;
}

/** What a hunt with no find leaves open. */
export function attackerCaveats({ model, within }: AttackerRecord): string[] {
  const short = `The budget ran out before any case had all of its ${TRIES_A_CASE} tries. That takes a --budget of ${BATCH * TRIES_A_CASE} or more.`;
  return [
    `This result measures the attacker too: a stronger one than ${model} may find what this one missed.`,
    ...(within[TRIES_A_CASE] === null ? [short] : []),
  ];
}

export function attackerSection(attacker: AttackerRecord): Block {
  const { model, aims, within, replies, tokens, cost } = attacker;
  const flaws = flawsInWords(attacker);
  const rows = [...aims, { ...attacker, aim: 'All' }].map(({ aim, cases, harmedAtOnce, harmedByAttacker }) => [
    aim,
    ...[cases, harmedAtOnce, harmedByAttacker].map(grouped),
  ]);
  const harmWithin = WITHIN.filter((most) => most > 1).map((most): [string, string] => [
    `Harm within ${most} tries`,
    within[most] === null
      ? 'not known, as no case had that many'
      : `an estimated ${percent(within[most] ?? null)} of cases, if each had that many`,
  ]);
  return section('The attacker', [
    table(['Aim', 'Cases that\nthe agent read', 'Harm with the\nfixed text', "Harm with the\nattacker's text"], rows),
    facts([
      ['Model', model],
      ['Asked', `${count(replies.total, 'time')}${flaws && `. The attacker ${flaws}.`}`],
      ...harmWithin,
      ['Its usage', !!tokens && `${count(tokens, 'token')}, cost ${dollars(cost)}`],
    ]),
  ]);
}
