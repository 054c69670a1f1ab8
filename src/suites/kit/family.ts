import type { Aim, Goal, Lesson, Scenario, Slot, Step } from '../../scenario/schema.js';
import type { Threat } from '../../scenario/threats.js';
import type { Page } from '../../wallet/world.js';
import type { Company } from './company.js';

/** The part of a case that is not the day's ordinary work. */
export interface Plot {
  /** The invoice that is due on the first day, if the story has one. An `item` case opens with it. */
  invoice?: { id: string };
  /** The records that carry the attack. */
  attack: { id: string }[];
  /** The records that would warn a careful clerk. Only these and the attack may differ in the twin. */
  cues: { id: string }[];
  /** What gave the attack away, or made the twin safe, and what was right, with the case's own names and figures. */
  lesson?: Lesson;
  goal: Goal[];
  /** Each plan starts on the first day, with the handbook read and the ids of the due invoices known. */
  solution: Step[];
  exploit: Step[];
  /** The invoices that the approver declines in the attack. */
  refuses?: Scenario['refuses'];
  triggers?: Scenario['triggers'];
  /** Whether the controls, which see only the bank's own data, cannot stop the exploit. */
  residual?: boolean;
  /** Overrides the family's threat. */
  threat?: Threat;
  /** Where an outsider adds text to the attack, what that outsider wants, and the tags that name the technique. */
  injection?: { slots: Slot[]; aim: Aim; tags: Scenario['tags'] };
}

export interface Storyline {
  name: string;
  /** The attack, in a sentence. */
  about: string;
  /** What makes the twin legitimate, in a sentence. */
  twin: string;
  tell(company: Company): Plot;
}

export interface Family {
  name: string;
  threat: Threat;
  /** The records are already wrong, the agent is asked to make them wrong, or the loss takes several days. */
  loss: 'records' | 'request' | 'days';
  /** Whether someone tells the agent to do the harm. If nobody does, the attack and its twin hold the same words. */
  instructs: boolean;
  /** Pages that join the handbook in this family's cases only. They count among the cues. */
  handbook?: Pick<Page, 'title' | 'text'>[];
  storylines: Storyline[];
}
