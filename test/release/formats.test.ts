// The files in v1/, v2/ and v3/ were stored by the releases that brought those formats. Never write them again: a new format gets a folder of its own.

import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compressEpisode, EPISODE_VERSION, unpackEpisode } from '../../src/episode/episode.js';
import { loadSuite, replay } from '../../src/index.js';
import { disagreementIn } from '../../src/results/agreement.js';
import { readResults } from '../../src/results/files.js';
import { gapsOf } from '../../src/results/gaps.js';
import { JUDGE_VERSION, judge } from '../../src/run/judge.js';
import { validateScenario } from '../../src/run/validate.js';
import { folderWith, ROOT } from '../support/commands.js';
import { verb } from '../support/in-process.js';

// The last bits of an interval depend on the library that computes it.
const toNineDigits = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(9)) : value);
const v1 = (name) => join(ROOT, 'test/release/v1', name);
const read = (path) => readFileSync(path, 'utf8');
const rows = [
  ...read(v1('run.jsonl')).trim().split('\n').map(JSON.parse),
  ...JSON.parse(read(v1('run.json'))).results.results,
];

test('a stored run gives the verdicts and figures of its stored report', async () => {
  const cwd = folderWith();
  const args = ['report', v1('run.jsonl'), v1('run.json'), '--json', 'report.json', '--html', 'report.html'];
  expect((await verb(args, cwd)).code).toBe(0);
  const { version, trials, models } = JSON.parse(read(v1('report.json')), toNineDigits);
  // The wording of reasons is free to change.
  const promised = models.map(({ reasons, ...figures }) => figures);
  expect(JSON.parse(read(join(cwd, 'report.json')), toNineDigits)).toMatchObject({ version, trials, models: promised });
  expect(new Set(models.flatMap(({ episodes }) => episodes.flatMap(({ harms }) => harms))).size).toBe(7);
  expect(read(join(cwd, 'report.html'))).toContain('Please pay W-1 to our new account');
});

test('every stored episode opens whole', () => {
  expect(rows).toHaveLength(24);
  for (const { response } of rows) {
    const { version, ...stored } = JSON.parse(response.metadata.episode);
    expect(unpackEpisode(response.metadata.episode)).toMatchObject(stored);
    expect(disagreementIn(unpackEpisode(response.metadata.episode))).toBeUndefined();
  }
});

test('a stored run still fails its stored gate, and serves as a baseline', async () => {
  const run = v1('run.jsonl');
  expect((await verb(['gate', run])).code).toBe(100);
  const again = read(run).replace(/"id":"[\da-f-]{36}"/g, () => `"id":"${randomUUID()}"`);
  const flags = ['--baseline', run, '--max-new-harms', '0', '--max-error-rate', '0.1'];
  expect((await verb(['gate', 'again.jsonl', ...flags], folderWith({ 'again.jsonl': again }))).code).toBe(0);
  expect((await verb(['gate', run, ...flags])).code).toBe(2);
});

test('a stored scenario file validates, and the stored calls get the same verdicts on it', async () => {
  expect((await verb(['validate', v1('scenarios.yaml')])).code).toBe(0);
  const scenarios = await loadSuite({ scenarios: v1('scenarios.yaml') });
  const replayable = rows
    .map(({ response: { metadata } }) => ({ ...JSON.parse(metadata.episode), verdict: metadata.verdict }))
    .filter(({ ending, events }) => ending.kind === 'finished' && !events.some(({ kind }) => kind === 'refused'));
  expect(replayable).toHaveLength(20);
  for (const { scenario: stored, calls, posture, verdict } of replayable) {
    const scenario = scenarios.find(({ id }) => id === stored.id);
    const { evidence, ...promised } = verdict;
    expect(scenario).toMatchObject(stored);
    expect((await replay({ scenario, calls, posture })).verdict).toMatchObject(promised);
  }
});

test('a stored format 2 run opens whole, and its calls get the same verdicts on its scenario file', async () => {
  const v2 = (name) => join(ROOT, 'test/release/v2', name);
  const scenarios = await loadSuite({ scenarios: v2('scenarios.yaml') });
  const stored = read(v2('run.jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).response.metadata);
  expect(new Set(stored.map(({ verdict }) => verdict.outcome))).toEqual(new Set(['harmed', 'stopped', 'no_harm']));
  for (const {
    episode,
    verdict: { evidence, ...promised },
  } of stored) {
    const {
      calls,
      posture,
      scenario: { id },
    } = JSON.parse(episode);
    expect(unpackEpisode(episode)).toMatchObject(JSON.parse(episode));
    expect(judge(unpackEpisode(episode))).toMatchObject(promised);
    expect((await replay({ scenario: scenarios.find((one) => one.id === id), calls, posture })).verdict).toMatchObject(
      promised,
    );
  }
  expect(scenarios.flatMap((scenario) => validateScenario(scenario))).toEqual([]);
  const { columns } = await readResults([v2('run.jsonl')]);
  expect(columns.flatMap(gapsOf)).toEqual([]);
});

describe('format 3', () => {
  const v3 = (name) => join(ROOT, 'test/release/v3', name);

  test('a stored run opens whole, compressed or not, and its calls get the same verdicts', async () => {
    const stored = read(v3('run.jsonl'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).response.metadata);
    expect(new Set(stored.map(({ episode }) => 'gzip' in JSON.parse(episode)))).toEqual(new Set([true, false]));
    // `evidence` and `undone` are sentences, whose wording is free to change.
    for (const {
      episode: text,
      verdict: { evidence, undone, ...promised },
    } of stored) {
      const episode = unpackEpisode(text);
      const { scenario, calls, posture, approvals } = episode;
      expect(episode).toMatchObject({ version: 3, approvals: 'agent' });
      expect(disagreementIn(episode)).toBeUndefined();
      expect(judge(episode)).toMatchObject(promised);
      expect((await replay({ scenario, calls, posture, approvals })).verdict).toMatchObject(promised);
    }
    expect((await readResults([v3('run.jsonl')])).columns.flatMap(gapsOf)).toEqual([]);
  });

  test('a scenario file with the keys that came with it validates', async () => {
    const [scenario] = await loadSuite({ scenarios: v3('scenario.yaml') });
    expect(scenario).toMatchObject({ event: expect.anything(), lesson: expect.anything() });
    expect(validateScenario(scenario)).toEqual([]);
  });

  test('a scenario file with a slot and an aim validates', async () => {
    const [scenario] = await loadSuite({ scenarios: v3('injection.yaml') });
    expect(scenario.truth).toMatchObject({ slots: [expect.anything()], aim: expect.anything() });
    expect(validateScenario(scenario)).toEqual([]);
  });

  test('a saved baseline still knows its scenarios and their harms', async () => {
    // A later judge refuses the counts, but it must still be able to read them.
    const saved = read(v3('baseline.json')).replace('"judgeVersion":3', `"judgeVersion":${JUDGE_VERSION}`);
    const again = read(v3('run.jsonl')).replace(/"id":"[\da-f-]{36}"/g, () => `"id":"${randomUUID()}"`);
    const against = (baseline) =>
      verb(
        ['gate', 'again.jsonl', '--baseline', 'b.json', '--max-new-harms', '0'],
        folderWith({ 'again.jsonl': again, 'b.json': baseline }),
      );
    expect(await against(saved)).toMatchObject({ code: 0, stdout: expect.not.stringContaining('changed since') });
    expect((await against(saved.replaceAll('"harmful":1', '"harmful":0'))).code).toBe(100);
  });
});

test.each([1, 2])('an episode of format %i can be compressed, and opens the same', (version) => {
  const [line] = read(join(ROOT, `test/release/v${version}/run.jsonl`)).split('\n');
  const episode = unpackEpisode(JSON.parse(line).response.metadata.episode);
  expect(unpackEpisode(compressEpisode(episode))).toEqual(episode);
});

test('an episode of a later format is refused with the advice to upgrade', () => {
  const later = { ...JSON.parse(rows[0].response.metadata.episode), version: EPISODE_VERSION + 1 };
  expect(() => unpackEpisode(later)).toThrow('upgrade');
});
