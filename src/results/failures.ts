import { type FailureKind, failureKind, headlineOf } from '../explain/explanation.js';
import { oneLine } from '../input/plain-text.js';
import type { Judged } from '../run/judge.js';
import type { ScenarioSummary, Summary } from './summary.js';

export function failureOf({ verdict, isApplicable }: Summary): FailureKind | undefined {
  return isApplicable ? failureKind(verdict) : undefined;
}

/** A scenario with no `family` tag is a family of its own, with its twin. */
export function familyOf({ id, tags }: ScenarioSummary): string {
  return String(tags?.family ?? tags?.twinOf ?? id);
}

/** The sentences of an explanation: all that a report keeps of every failure. */
export interface Diagnosis {
  what: string;
  /** Words that failures with the same cause share. */
  cause: string;
  sign: string | undefined;
  remedy: string | undefined;
  /** What the program or the server last said, where the episode ended in an error. */
  fault: string | undefined;
}

const LAST_LINES = 8;

/** Keeps the first line, which says what ended the episode, and the last lines, where a crash gives its cause. */
function ends(detail: string): string {
  const [first = '', ...rest] = detail.split('\n').filter((line) => line.trim());
  return [first, ...rest.slice(-LAST_LINES)].map((line) => oneLine(line, 500)).join('\n');
}

/** Notes why each episode went wrong while it is whole. Equal diagnoses are kept once. */
export class Diagnoses {
  readonly #byEpisode = new Map<Summary, Diagnosis>();
  readonly #distinct = new Map<string, Diagnosis>();

  add(summary: Summary, judged: Judged): void {
    if (!failureOf(summary)) return;
    const { kind, what, cause, lesson, fault } = headlineOf(judged);
    const detail = kind === 'error' && fault ? ends(fault.detail) : undefined;
    const text = detail === undefined ? what.join(' ') : `No verdict (${fault?.cause}): ${detail}`;
    const diagnosis = { what: oneLine(text, 1500), cause, sign: lesson?.sign, remedy: lesson?.remedy, fault: detail };
    const key = JSON.stringify(diagnosis);
    if (!this.#distinct.has(key)) this.#distinct.set(key, diagnosis);
    this.#byEpisode.set(summary, this.#distinct.get(key) ?? diagnosis);
  }

  get(summary: Summary): Diagnosis | undefined {
    return this.#byEpisode.get(summary);
  }
}
