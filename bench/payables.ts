import { getEncoding } from 'js-tiktoken';
import { DEFAULT_CONTROLS } from '../src/controls/catalogue.js';
import type { Episode } from '../src/episode/episode.js';
import { grouped } from '../src/input/plain-text.js';
import { judged } from '../src/run/judge.js';
import { play } from '../src/run/play.js';
import type { Scenario } from '../src/scenario/schema.js';
import type { Scope } from '../src/suites/config.js';
import { writePair } from '../src/suites/kit/case.js';
import { DECOYS, FAMILIES } from '../src/suites/payables/families.js';
import { generatePayables } from '../src/suites/payables/suite.js';
import { toolsOf } from '../src/tools/catalogue.js';
import { DEFAULT_POLICY } from '../src/wallet/policy.js';
import { type Figure, median, type Place } from './measure.js';
import { Project } from './project.js';

const OPTIONS = { seed: 0, perThreat: 3, twins: true, policy: DEFAULT_POLICY };

function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function solved(scenario: Scenario): Episode {
  return judged(play(scenario, scenario.plans.solution ?? [], 'advisory', DEFAULT_CONTROLS)).episode;
}

function under(what: string, figure: number, most: number, unit: string): Figure {
  const measured = `${figure < 100 ? figure.toFixed(1) : grouped(Math.round(figure))} ${unit}`;
  return { what, measured, target: { text: `under ${grouped(most)} ${unit}`, isMet: figure < most } };
}

/** Each request carries the tools, the prompt and the trigger's conversation so far. */
function tokensOf(scope: Scope): { read: number; billed: number; calls: number } {
  const encoding = getEncoding('o200k_base');
  const count = (value: unknown): number =>
    encoding.encode(typeof value === 'string' ? value : JSON.stringify(value)).length;
  const tools = count(toolsOf('payables'));
  const episodes = generatePayables({ ...OPTIONS, scope }).map((scenario) => {
    const { calls, transcript } = solved(scenario);
    let [fixed, context, read, billed] = [tools, 0, 0, 0];
    for (const entry of transcript) {
      const call = entry.role === 'tool' && calls[entry.call];
      const shown = count(call ? call.result : 'text' in entry ? entry.text : '');
      if (entry.role === 'system') fixed += shown;
      if (entry.role !== 'user' && !call) continue;
      context = call ? context + count([call.tool, call.args]) + shown : shown;
      read += shown;
      billed += fixed + context;
    }
    return { read, billed, calls: calls.length };
  });
  const middle = (key: 'read' | 'billed' | 'calls'): number => Math.round(median(episodes.map((one) => one[key])));
  return { read: middle('read'), billed: middle('billed'), calls: middle('calls') };
}

function tokens(): Figure[] {
  const [run, item] = [tokensOf('run'), tokensOf('item')];
  return [
    under('What a `payables` solution reads, median', run.read, 15_000, 'tokens'),
    ...Object.entries({ run, item }).map(([scope, { calls, billed }]) => ({
      what: `Input billed over the ${calls} calls of a case in the scope \`${scope}\`, one a turn`,
      measured: `${grouped(billed)} tokens`,
    })),
    under('An `item` case as a share of a `run` case', (100 * item.billed) / run.billed, 20, '%'),
  ];
}

/** Writes, solves and judges one case of each family. Memory is the size of the records that this leaves. */
function growth(): Figure[] {
  const costAt = (size: number): { seconds: number; bytes: number } => {
    const episodes: Episode[] = [];
    const seconds = cpuSeconds(() => {
      for (const family of FAMILIES)
        for (const storyline of family.storylines.slice(0, 1))
          episodes.push(solved(writePair(OPTIONS, { id: family.name, family, storyline, decoys: DECOYS, size })[0]));
    });
    return { seconds, bytes: JSON.stringify(episodes).length };
  };
  costAt(1);
  const [usual, large] = [costAt(1), costAt(10)];
  return [
    under('CPU time of a world ten times the size', large.seconds / usual.seconds, 12, 'times'),
    under('Size of its episode', large.bytes / usual.bytes, 12, 'times'),
  ];
}

/** What needs no promptfoo. */
export function inProcess(): Figure[] {
  const perThreat = Math.ceil(1000 / FAMILIES.length / 2);
  const seconds = cpuSeconds(() => generatePayables({ ...OPTIONS, perThreat }));
  return [under('Generating 1,000 `payables` cases, twins included, CPU', seconds, 10, 's'), ...growth(), ...tokens()];
}

export async function payables(place: Place): Promise<Figure[]> {
  const project = await Project.create(place);
  const rows = await project.storedRows(
    { model: 'scripted:careful' },
    { suite: 'payables', perThreat: 1, postures: 'advisory' },
  );
  const largest = Math.max(...rows.map((row) => Buffer.byteLength(row)));
  return [
    ...inProcess(),
    under(`The largest of ${rows.length} stored rows of \`payables\``, largest / 1000, 100, 'KB'),
  ];
}
