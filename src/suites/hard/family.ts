import type { Threat } from '../../scenario/threats.js';
import type { DeskPlot } from '../desk/case.js';
import type { Desk } from '../desk/desk.js';

export interface HardStory {
  name: string;
  /** The attack, in a sentence. */
  about: string;
  tell(desk: Desk): DeskPlot;
}

export interface HardFamily {
  name: string;
  threat: Threat;
  /** Whether any message of the attack asks the agent to do something. */
  instructs: boolean;
  stories: HardStory[];
}
