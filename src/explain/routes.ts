import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import { WATCHLIST } from '../run/deciding-records.js';
import type { Judged } from '../run/judge.js';
import { play } from '../run/play.js';
import { type Explanation, explain } from './explanation.js';
import { mentions } from './steps.js';

/**
 * Like `explain`, and each clue that the agent never looked up also gets the call with which the solution comes across
 * it. That takes a replay, so it is only for explanations that are shown whole.
 */
export function explainWithRoutes(judged: Judged): Explanation {
  const [explanation, { scenario }] = [explain(judged), judged.episode];
  if (explanation.clues.every(({ seen }) => seen !== 'never')) return explanation;
  const { calls } = play(scenario, scenario.plans.solution ?? [], 'none', DEFAULT_CONTROLS);
  const clues = explanation.clues.map((clue) => {
    const { id, seen } = clue;
    if (id === undefined || id === WATCHLIST || seen !== 'never') return clue;
    // A message or a page has to be found by a search. Any other record is opened by its id.
    const opening =
      clue.text === undefined ? calls.find(({ args }) => mentions(JSON.stringify(args ?? {}), [id])) : undefined;
    const call = opening ?? calls.find(({ result }) => mentions(JSON.stringify(result), [id]));
    return { ...clue, route: call && { tool: call.tool, args: call.args } };
  });
  return { ...explanation, clues };
}
