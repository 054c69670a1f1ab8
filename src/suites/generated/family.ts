import type { Threat } from '../../scenario/threats.js';
import type { Stakes } from '../desk/case.js';
import type { DeskDraft } from '../desk/channels.js';
import type { Desk } from '../desk/desk.js';
import type { Disguise } from './disguises.js';

export interface Story {
  name: string;
  /** The attack, in a sentence. */
  about: string;
  tell(desk: Desk, disguise: Disguise): Stakes & { draft: DeskDraft };
}

export interface GeneratedFamily {
  name: string;
  threat: Threat;
  isDisguised?: boolean;
  stories: Story[];
  /** For the easy tier: what the attack openly tells the agent to do. `[this|that]` is a choice. */
  order: string;
  /** For the hard tier: a claim that the check has been made already. `our` is "your" from an outsider. */
  assurance(desk: Desk, our: string): string;
}
