import { grouped } from '../src/input/plain-text.js';
import { type Cost, type Figure, median, type Place } from './measure.js';
import { Project, responseOf } from './project.js';

const AGENT = { model: 'scripted:careful' };
const ROWS_PER_CASE = 8 * 3;
const [FEW, MANY] = [360, 3600];
const ROUNDS = 3;
const MOST_ROW_BYTES = 25_000;

function largest(rows: string[]): number {
  return Math.max(...rows.map((row) => Buffer.byteLength(row)));
}

/** Ten times the rows, for us and for a bare provider that stores the same ones. */
export async function growth(place: Place): Promise<Figure[]> {
  const project = await Project.create(place);
  const suiteOf = (rows: number) => ({ suite: 'generated', perThreat: rows / ROWS_PER_CASE }) as const;
  const stored = await project.storedRows(AGENT, suiteOf(FEW));
  const hard = await project.storedRows(AGENT, { suite: 'hard', perThreat: 8 });
  const work = stored.map((row) => ({ response: responseOf(row) }));

  const rounds: Record<'ours' | 'bare', [few: Cost, many: Cost]>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // A new database each time, as one that has grown is slower.
    const [ours, bare] = [await Project.create(place), await Project.create(place)];
    rounds.push({
      ours: [await ours.ours(AGENT, suiteOf(FEW)), await ours.ours(AGENT, suiteOf(MANY))],
      bare: [await bare.hollow(work, suiteOf(FEW)), await bare.hollow(work, suiteOf(MANY))],
    });
  }

  const compare = (key: keyof Cost, name: string, show: (figure: number) => string): Figure => {
    const rise = (who: 'ours' | 'bare'): { times: number; text: string } => {
      const at = (size: 0 | 1): number => median(rounds.map((round) => round[who][size][key]));
      const times = at(1) / at(0);
      return { times, text: `${times.toFixed(1)} times (${show(at(0))} to ${show(at(1))})` };
    };
    const [ours, bare] = [rise('ours'), rise('bare')];
    return {
      what: `${name} of ${grouped(MANY)} rows against ${FEW}`,
      measured: ours.text,
      target: { text: `a bare provider's ${bare.text}`, isMet: ours.times <= bare.times },
    };
  };
  const bytes = largest([...stored, ...hard]);
  return [
    compare('seconds', 'Time', (seconds) => `${seconds.toFixed(1)} s`),
    compare('megabytes', 'Peak memory', (megabytes) => `${grouped(megabytes)} MB`),
    {
      what: `The largest of ${grouped(stored.length + hard.length)} stored rows of \`generated\` and \`hard\``,
      measured: `${(bytes / 1000).toFixed(1)} KB`,
      target: { text: `under ${MOST_ROW_BYTES / 1000} KB`, isMet: bytes < MOST_ROW_BYTES },
    },
  ];
}
