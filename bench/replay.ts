import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DatasetConfig } from '../src/index.js';
import { grouped } from '../src/input/plain-text.js';
import { COMMAND, type Figure, inTurns, type Place, ROOT, timeNode } from './measure.js';

/** Each scenario's exploit, or else its solution, under the three postures. */
export async function replaySpeed(place: Place, original?: string): Promise<Figure[]> {
  const figure = async (what: string, config: DatasetConfig, least?: number): Promise<Figure> => {
    const args = [join(ROOT, 'bench/replay-loop.js'), JSON.stringify(config), least ? 'again' : 'once'];
    const { rate } = await inTurns(5, {
      rate: () => timeNode(args, place).then(() => Number(readFileSync(join(place.cwd, 'rate'), 'utf8'))),
    });
    return {
      what: `\`replay\` ${what}`,
      measured: `${grouped(Math.round(rate / 100) * 100)} a second`,
      target: least ? { text: `${grouped(least)} or more`, isMet: rate >= least } : undefined,
    };
  };
  if (original) await timeNode([COMMAND, 'import', original, '--out', 'original'], place);
  return [
    ...(original ? [await figure("on the original's scenarios", { scenarios: 'original' }, 50_000)] : []),
    await figure('on 120 scenarios of `generated`', { suite: 'generated', perThreat: 15 }, 20_000),
    await figure('on 4,000, each met for the first time', { suite: 'generated', perThreat: 500 }),
  ];
}
