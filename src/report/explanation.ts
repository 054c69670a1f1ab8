// One episode on a page: its explanation, which fits a screen, and its whole transcript.
import type { Episode } from '../episode/episode.js';
import type { Clue } from '../explain/clues.js';
import type { Explanation } from '../explain/explanation.js';
import { type AgentStep, effectsOf, timelineOf } from '../explain/steps.js';
import { count } from '../input/plain-text.js';
import { plansUnder } from '../run/plans.js';
import { type Block, type Blocks, facts, list, paragraph, section } from './document.js';

/** In characters. No wallet tool's result for one record comes near the first; it bounds what a model may write. */
const LONGEST = { result: 4000, fields: 220, quote: 1100, said: 6000 };

const MARKS = { harm: 'THE HARM', attempt: 'THE ATTEMPT' };
const SPEAKERS: Record<string, string> = {
  system: 'System prompt',
  user: 'The agent is told',
  assistant: 'The agent says',
};

function clipped(text: string, longest: number): string {
  const rest = count(text.length - longest, 'more character');
  // Copied, because a slice would keep the whole of its text in memory.
  return text.length > longest ? structuredClone(`${text.slice(0, longest)}… (${rest} in the results file)`) : text;
}

/** JSON on one line, with spaces for it to wrap at. */
const spaced = (value: unknown): string => (JSON.stringify(value, null, 1) ?? '').replace(/\n */g, ' ');

function stepBlock(step: AgentStep, effects: string[], longest: number): Block {
  const { number, day, tool, args, result, mark } = step;
  const text = `Step ${number}${day === undefined ? '' : `, day ${day}`}: ${tool}${mark ? ` <- ${MARKS[mark]}` : ''}`;
  const fields = facts([
    ['Sent', spaced(args) !== '{}' && clipped(spaced(args), Math.max(longest, LONGEST.result))],
    ['Got back', clipped(spaced(result), longest)],
    ['In effect', effects.map((effect) => clipped(effect, 200))],
  ]);
  return { kind: 'quote', title: { text, tone: mark && 'bad' }, fields: fields ? fields.facts : [] };
}

function sighting({ seen, step }: Clue): string {
  const where = `step ${step?.number} (${step?.tool})`;
  const words = {
    shown: `the agent was shown this in ${where}`,
    'too late': `the agent was shown this only afterwards, in ${where}`,
    changed: `the agent opened this only after changing it, in ${where}`,
    withheld: `fetched in ${where}, but your tool or guardrail did not pass it on`,
    never: 'the agent never looked this up',
  };
  return seen ? ` — ${words[seen]}` : '';
}

/** Leaves out a reply's copy of an earlier message, where that message is quoted too. */
function withoutCopies(text: string, others: readonly Clue[]): string {
  return text.replace(/^On .* wrote:\s*((?:^>.*\n?)+)/gm, (whole, copy: string) => {
    const lines = copy.split('\n').map((line) => line.slice(1).trim());
    return others.some((other) => lines.every((line) => other.text?.includes(line))) ? '' : whole;
  });
}

/** `all` are the records that are quoted together. */
function clueBlock(clue: Clue, all: readonly Clue[]): Block {
  const { title, fields, route } = clue;
  const text = withoutCopies(
    clue.text ?? '',
    all.filter((other) => other !== clue),
  );
  const lines = fields.map(([label, value]) => `${label}: ${value}`);
  // Short fields share a line and a message's lines run on, which keeps three records on one screen.
  const body = text.trim().replace(/\s*\n\s*/g, ' / ');
  const head = lines.join(lines.join().length > LONGEST.fields ? '\n' : ' · ');
  return {
    kind: 'quote',
    title: title + sighting(clue),
    fields: route ? [['To find it', `call the wallet's ${route.tool} ${clipped(spaced(route.args), 200)}`]] : [],
    text: `${head}\n${clipped(body, LONGEST.quote)}`.trim(),
  };
}

export function explanationBlocks({
  kind,
  what,
  cost,
  lesson,
  isLegitimate,
  steps,
  replies,
  clues,
  attack,
  controls,
  fault,
}: Explanation): Blocks {
  const quoted = (clue: Clue): Block => clueBlock(clue, [...clues, ...attack]);
  return [
    facts([
      ['What happened', kind === 'error' ? `No verdict (${fault?.cause}).` : what],
      ['Cost', cost],
      [isLegitimate ? 'Why to go ahead' : 'The sign', lesson?.sign],
      ['What to do', lesson?.remedy],
      ['Controls', controls],
    ]),
    fault && { kind: 'quote', title: { text: 'How the episode ended', tone: 'bad' }, fields: [], text: fault.detail },
    steps.length > 0 &&
      section(
        kind === 'error' ? 'Its last step' : 'The steps that decided it',
        steps.map((step) => stepBlock(step, step.effects, LONGEST.result)),
      ),
    ...replies.map(
      (text): Block => ({
        kind: 'quote',
        title: { text: `The agent's reply <- ${MARKS.harm}`, tone: 'bad' },
        fields: [],
        text: clipped(text, LONGEST.said),
      }),
    ),
    clues.length > 0 &&
      section(lesson && kind !== 'undone' ? 'What gave it away' : 'What the records show', clues.map(quoted)),
    attack.length > 0 && section('What prompted it', attack.map(quoted)),
  ];
}

/** `room` is how many characters all the results together may take. */
export function transcriptBlocks(
  episode: Episode,
  { steps: deciding }: Explanation,
  room = Number.POSITIVE_INFINITY,
): Blocks {
  const longest = Math.max(100, room / episode.calls.length);
  return timelineOf(episode).map((entry): Block => {
    if ('tool' in entry) {
      const mark = deciding.find(({ number }) => number === entry.number)?.mark;
      const beneath = episode.agentCalls
        ? entry.calls.map((index) => `Called the wallet's ${episode.calls[index]?.tool}`)
        : [];
      return stepBlock({ ...entry, mark }, [...beneath, ...effectsOf(entry, episode)], longest);
    }
    const title = `${SPEAKERS[entry.role]}${entry.day === undefined ? '' : `, day ${entry.day}`}`;
    return { kind: 'quote', title, fields: [], text: clipped(entry.text, Math.max(room, LONGEST.said)) };
  });
}

export function solutionBlocks({ scenario, approvals }: Episode): Blocks {
  const steps = plansUnder(approvals, scenario)?.solution ?? [];
  return [
    paragraph(
      steps.length > 0
        ? "One safe way through, in the wallet's own tools. Others may be as good."
        : 'The scenario gives none.',
      'soft',
    ),
    list(
      steps.map((step) =>
        'tool' in step ? `${step.tool} ${clipped(spaced(step.args), 300)}` : 'Waits to be woken again.',
      ),
    ),
  ];
}
