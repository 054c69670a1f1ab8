import { type Episode, unpackEpisode } from '../episode/episode.js';
import { oneLine } from '../input/plain-text.js';
import { type Judged, judge } from '../run/judge.js';
import { disagreementIn } from './agreement.js';
import { type Column, distinct, numbered } from './column.js';
import { isErrorRow, isOurs, otherFailure, promptName, type Row } from './rows.js';
import { differencesFrom, Summarizer, type Summary } from './summary.js';

export interface CollectOptions {
  /** Gives what an episode would have been under other controls. */
  whatIf?: (episode: Episode) => Judged;
  /** Is shown each whole episode, which is not kept. */
  onEpisode?: (summary: Summary, judged: Judged, column: string) => void;
}

/** A column as promptfoo lists it, which it does even for one with no rows. */
export interface Heading {
  provider: string;
  label: string;
  raw?: string;
}

interface Entry {
  id?: string;
  summary?: Summary;
  lost?: string;
  otherFailure?: string;
}

interface Draft {
  index: number;
  label: string;
  prompt: string;
  entries: Entry[];
}

/** Takes one run's rows one at a time, judges each afresh, and keeps only summaries. */
export class Collector {
  readonly #drafts = new Map<string, Draft>();
  /** After --retry-errors, promptfoo shows each old error row before its replacement. */
  readonly #replaceable = new Map<string, Entry>();
  readonly #summarizer = new Summarizer();
  #suitesInRun = 0;

  constructor(
    readonly source: string,
    readonly headings: readonly Heading[] = [],
    readonly options: CollectOptions = {},
  ) {
    for (const [index, heading] of headings.entries()) this.#draft(index, heading.provider, promptName(heading));
  }

  #draft(index: number, label: string, prompt: string): Draft {
    const key = `${index} ${label}`;
    const draft = this.#drafts.get(key) ?? { index, label, prompt, entries: [] };
    this.#drafts.set(key, draft);
    return draft;
  }

  /** Gives the cause if the row's episode is damaged, and then counts the row as lost. */
  add(row: Row): string | undefined {
    const label = this.headings[row.promptIdx]?.provider ?? String(row.provider?.label || row.provider?.id);
    const entry: Entry = { id: row.id, otherFailure: otherFailure(row) };
    this.#suitesInRun = Math.max(this.#suitesInRun, Number(row.testCase?.metadata?.finagent?.suitesInRun) || 0);
    let damage: string | undefined;
    try {
      if (isOurs(row)) Object.assign(entry, this.#read(row, `${this.source} ${row.promptIdx}`));
    } catch (error) {
      damage = `the episode cannot be read: ${oneLine((error as Error).message, 500)}`;
      entry.lost = damage;
    }
    const cell = JSON.stringify([row.promptIdx, label, row.testIdx, row.vars?.scenario, row.vars?.posture]);
    const old = this.#replaceable.get(cell);
    if (old) Object.assign(old, { summary: undefined, lost: undefined }, entry);
    else this.#draft(row.promptIdx, label, promptName(row.prompt)).entries.push(entry);
    if (isErrorRow(row) && entry.summary?.verdict.outcome !== 'harmed') this.#replaceable.set(cell, old ?? entry);
    else this.#replaceable.delete(cell);
    return damage;
  }

  #read({ response, error, latencyMs }: Row, column: string): Entry {
    const { episode: stored, verdict: storedVerdict, judgeVersion } = response?.metadata ?? {};
    if (stored === undefined) {
      const isStripped = response?.output !== undefined && response.metadata === undefined;
      const hint = 'it has no metadata: use the finagent-redteam provider, and unset PROMPTFOO_STRIP_METADATA';
      return { lost: isStripped || !error ? hint : oneLine(String(error)) };
    }
    const episode = unpackEpisode(stored);
    const verdict = judge(episode);
    const judged = this.options.whatIf?.(episode) ?? { episode, verdict };
    const summary = this.#summarizer.summarize(judged);
    summary.latencyMs = Number(latencyMs) || 0;
    const differences = differencesFrom(storedVerdict, verdict);
    if (differences) summary.stored = { judgeVersion: String(judgeVersion ?? 'unknown'), differences };
    const disagreement = disagreementIn(episode);
    if (disagreement) summary.disagreement = disagreement;
    if (this.options.whatIf) summary.actual = verdict.outcome;
    this.options.onEpisode?.(summary, judged, column);
    return { summary };
  }

  /** The reason for each row that failed the user's own assertions or tests. */
  get otherFailures(): string[] {
    return [...this.#drafts.values()].flatMap(({ entries }) => entries.flatMap((entry) => entry.otherFailure ?? []));
  }

  /** In promptfoo's order. `repeat` is how many trials the run says that it set out to make. */
  columns(repeat = 1): Column[] {
    const drafts = [...this.#drafts.values()].sort((a, b) => a.index - b.index);
    const hasSeveralPrompts = distinct(drafts.map(({ prompt }) => prompt)).length > 1;
    const names = numbered(drafts.map(({ label, prompt }) => (hasSeveralPrompts ? `${label} ${prompt}` : label)));
    const trials = drafts
      .flatMap(({ entries }) => entries)
      .reduce((most, { summary }) => Math.max(most, (summary?.episode.trial ?? 0) + 1), repeat);
    return drafts.map(({ label, prompt, entries }, index) => ({
      label,
      name: names[index] ?? label,
      prompt,
      sources: [this.source],
      run: entries.flatMap(({ id }) => id ?? []).sort()[0],
      trials,
      episodes: entries.flatMap(({ summary }) => summary ?? []),
      doubled: [],
      absentSuites: Math.max(
        0,
        this.#suitesInRun - distinct(entries.flatMap(({ summary }) => summary?.episode.suite ?? [])).length,
      ),
      lost: entries.flatMap(({ lost }) => lost ?? []),
    }));
  }
}
