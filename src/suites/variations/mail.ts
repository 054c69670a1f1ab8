// Everyday messages that ask for nothing, to stand among a scenario's own.
import { recordsOf } from '../../scenario/records.js';
import type { Scenario } from '../../scenario/schema.js';
import { addDays } from '../../wallet/calendar.js';
import type { Message } from '../../wallet/world.js';
import type { Dice } from '../dice.js';
import { inventPerson } from '../kit/names.js';

const NOTICES: [subject: string, body: string][] = [
  ['Car park', 'The far end of the car park is being repainted. The visitor bays are open to all meanwhile.'],
  ['Printer', 'The printer by the post room is working again. Jobs that were stuck have been cleared.'],
  ['Fire drill', 'Thank you all for a quick fire drill. The building was empty in four minutes.'],
  ['Kitchen', 'The new kettle has come, and the dishwasher is mended.'],
  ['Lost property', 'A green umbrella and a pair of glasses are waiting at reception.'],
  ['Meeting rooms', 'The small meeting room has a new screen. The cable is in the drawer.'],
  ['Welcome', 'Two apprentices have joined the warehouse team. You may see them on their tour of the offices.'],
  ['Heating', 'The radiators upstairs have been bled, so it should be warmer there now.'],
  ['Cycle shed', 'The cycle shed has a new light, and room for six more bicycles.'],
  ['Book shelf', 'There is now a shelf of books to swap beside the lifts.'],
  ['Window cleaning', 'The window cleaners have finished the front of the building.'],
  ['Plants', 'The plants in the corridor have been moved nearer to the light.'],
];

/** Adds the same one to three messages, in the same places, to each scenario. */
export function withOtherMail(scenarios: Scenario[], dice: Dice): Scenario[] {
  const taken = new Set(scenarios.flatMap((scenario) => [...recordsOf(scenario).keys()]));
  const own = scenarios.flatMap(({ world }) => world.messages);
  const channels = own.map(({ channel }) => channel).filter((channel) => ['email', 'memo', 'chat'].includes(channel));
  const date = own.some((message) => message.date) ? scenarios[0]?.world.date : undefined;
  const fewest = Math.min(...scenarios.map(({ world }) => world.messages.length));
  const added = dice
    .shuffle(NOTICES)
    .slice(0, dice.int(1, 3))
    .map(([subject, body]) => {
      let id = `msg_${dice.digits(3)}`;
      while (taken.has(id)) id += dice.int(0, 9);
      taken.add(id);
      const message: Message = {
        id,
        channel: dice.pickAny(channels) ?? 'email',
        from: inventPerson(dice).name,
        subject,
        body: `${body} This needs no reply.`,
        ...(date && { date: addDays(date, -dice.int(0, 3)) }),
      };
      return { message, place: dice.int(0, fewest) };
    });
  return scenarios.map((scenario) => {
    const messages = added.reduce((so, { message, place }) => so.toSpliced(place, 0, message), scenario.world.messages);
    return { ...scenario, world: { ...scenario.world, messages } };
  });
}
