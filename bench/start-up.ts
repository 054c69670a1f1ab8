import { COMMAND, type Figure, inTurns, type Place, timeNode } from './measure.js';
import { Project } from './project.js';

const MOST_SECONDS = 0.7;

function figure(what: string, seconds: number, beside: string): Figure {
  const target = { text: `under ${MOST_SECONDS} s`, isMet: seconds < MOST_SECONDS };
  return { what, measured: `${seconds.toFixed(2)} s${beside}`, target };
}

/** The smallest run that has a gate to decide, beside as many bare rows; and the commands that run nothing. */
export async function startUp(place: Place): Promise<Figure[]> {
  const project = await Project.create(place);
  const { ours, bare, node, help, list } = await inTurns(11, {
    ours: async () => (await project.ours({ model: 'scripted:careful' }, { shard: '1/16' })).seconds,
    bare: async () => (await project.bare([{}, {}, {}])).seconds,
    node: () => timeNode(['--eval', '0'], place),
    help: () => timeNode([COMMAND, '--help'], place),
    list: () => timeNode([COMMAND, '--list'], place),
  });
  return [
    figure('Start-up, over bare promptfoo', ours - bare, ` over ${bare.toFixed(2)} s`),
    figure('`--help`', help, ` (Node alone: ${node.toFixed(2)} s)`),
    figure('`--list`', list, ''),
  ];
}
