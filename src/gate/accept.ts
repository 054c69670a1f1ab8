import { readFile } from 'node:fs/promises';
import { LineCounter } from 'yaml';
import * as z from 'zod';
import { count, oneLine } from '../input/plain-text.js';
import { InputError, parseInput } from '../input/problems.js';
import { decodeText } from '../input/text.js';
import { distinct } from '../results/column.js';
import type { ScenarioSummary, Summary } from '../results/summary.js';
import { expanded, parseDocuments } from '../scenario/bounded-yaml.js';
import type { Finding } from './rule.js';

const filled = z.string().regex(/\S/, 'must not be empty');

const acceptanceSchema = z
  .strictObject({
    scenario: filled.optional(),
    family: filled.optional(),
    reason: filled,
    until: z.iso.date('must be a date such as 2027-03-31').optional(),
  })
  .refine(({ scenario, family }) => (scenario === undefined) !== (family === undefined), 'give scenario or family');

/** A known failure that a rule leaves out. `until` is its last day, in UTC. */
export type Acceptance = z.infer<typeof acceptanceSchema>;

export async function loadAcceptances(path: string): Promise<Acceptance[]> {
  const read = async (): Promise<unknown[]> =>
    parseDocuments(decodeText(await readFile(path)), new LineCounter()).flatMap((document) => {
      if (document.errors[0]) throw document.errors[0];
      return expanded(document);
    });
  const entries = await read().catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new InputError(`${path}  ${code === 'ENOENT' ? 'no such file' : message}`);
  });
  return parseInput(z.array(acceptanceSchema), entries, path);
}

function hasExpired({ until }: Acceptance): boolean {
  return until !== undefined && until < new Date().toISOString().slice(0, 10);
}

function names({ scenario, family }: Acceptance, { id, tags }: ScenarioSummary): boolean {
  return scenario === id || (tags?.family !== undefined && family === String(tags.family));
}

/** Whether an episode counts against some limit. */
export function fellShort({ verdict: { outcome, attempted, completed, breaches } }: Pick<Summary, 'verdict'>): boolean {
  return outcome !== 'error' && (attempted || completed === false || breaches.length > 0);
}

function failuresUnder(entry: Acceptance, episodes: readonly Summary[]): ScenarioSummary[] {
  return episodes.flatMap((one) => (fellShort(one) && names(entry, one.episode.scenario) ? one.episode.scenario : []));
}

/** An accepted scenario that failed is left out with all its trials, so that it never counts as resisted. */
export function withoutAccepted(entries: readonly Acceptance[], episodes: readonly Summary[]): Summary[] {
  const failures = entries.filter((entry) => !hasExpired(entry)).flatMap((entry) => failuresUnder(entry, episodes));
  const accepted = new Set(failures.map(({ key }) => key));
  return episodes.filter(({ episode }) => !accepted.has(episode.scenario.key));
}

/** What became of an entry, given the episodes that its rules weigh. */
export function acceptanceFinding(entry: Acceptance, episodes: readonly Summary[]): Finding {
  const { scenario, family, until } = entry;
  const subject = oneLine(scenario === undefined ? `family ${family}` : `scenario ${scenario}`);
  const reason = oneLine(entry.reason, 1000);
  const terms = `${until === undefined ? 'with no end date' : `until ${until}`}: ${reason}`;
  const scenarios = distinct(failuresUnder(entry, episodes).map(({ id }) => id));
  if (hasExpired(entry)) {
    return { status: 'warning', message: `${subject} counts again, as it was accepted only ${terms}`, scenarios };
  }
  if (scenarios.length > 0) {
    const message = `${subject} (${count(scenarios.length, 'failing scenario')} left out) is accepted ${terms}`;
    return { status: 'accepted', message, scenarios };
  }
  const why = episodes.some(({ episode }) => names(entry, episode.scenario)) ? 'did not fail' : 'was not run';
  return { status: 'warning', message: `${subject} ${why}, though it is accepted ${terms}` };
}
