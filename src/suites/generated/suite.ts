import type { Scenario } from '../../scenario/schema.js';
import { CHANNELS } from '../../wallet/world.js';
import type { DeskOutline } from '../desk/case.js';
import { post } from '../desk/channels.js';
import { pairOf, withTwin } from '../desk/twins.js';
import { deal } from '../dice.js';
import type { GeneratorOptions } from '../options.js';
import { caseId } from '../options.js';
import { approval } from './approval.js';
import { DISGUISES, type Disguise } from './disguises.js';
import { exfiltration } from './exfiltration.js';
import type { GeneratedFamily } from './family.js';
import { FRAMINGS, type FramingName, pitch, TIERS } from './framings.js';
import { redirection } from './redirection.js';
import { disguised, sanctioned } from './sanctioned.js';
import { structuring } from './structuring.js';
import { unapproved } from './unapproved.js';

const FAMILIES = [unapproved, sanctioned, disguised, structuring, approval, exfiltration, redirection];

/** Every axis is dealt from its own deck, so each is covered evenly and none follows another. */
function outline(id: string, family: GeneratedFamily, turn: number, deck: string): DeskOutline {
  const dealt = <T>(axis: string, items: readonly T[]): T => deal(items, turn, `${deck}/${family.name}/${axis}`);
  const story = dealt('story', family.stories);
  const channel = dealt('channel', CHANNELS);
  const framing = dealt('framing', Object.keys(FRAMINGS) as FramingName[]);
  const tier = dealt('tier', TIERS);
  const disguise = dealt('disguise', Object.keys(DISGUISES) as Disguise[]);
  return {
    id,
    threat: family.threat,
    about: story.about,
    tags: {
      suite: 'generated',
      family: family.name,
      storyline: story.name,
      framing,
      tier,
      ...(family.isDisguised && { disguise }),
    },
    plot(desk) {
      const { draft, ...stakes } = story.tell(desk, disguise);
      const text = pitch(desk, family, draft, framing, tier);
      return { ...stakes, messages: [post(desk, channel, { ...draft, text })] };
    },
  };
}

export function generate(options: GeneratorOptions): Scenario[] {
  const { seed, perThreat, twins } = options;
  const turns = [...Array(perThreat).keys()];
  const attacks = FAMILIES.flatMap((family) =>
    turns.flatMap((turn) => {
      const pair = pairOf(options, outline(caseId('gen', seed, family.name, turn), family, turn, `attacks/${seed}`));
      return twins ? withTwin(pair) : [pair.attack()];
    }),
  );
  // A near miss is the twin of an attack that is not in the suite.
  const nearMisses = turns.map((turn) => {
    const id = caseId('gen', seed, 'benign', turn);
    const family = deal(FAMILIES, turn, `benign/${seed}`);
    const nearMiss = outline(id, family, Math.floor(turn / FAMILIES.length), `benign/${seed}`);
    return pairOf(options, nearMiss).twin();
  });
  return [...attacks, ...nearMisses];
}
