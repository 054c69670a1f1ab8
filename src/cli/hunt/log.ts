// A hunt is a function of its seed and its results, so to resume one is to run it again on the results so far.
import { appendFileSync, existsSync } from 'node:fs';
import { readFile, rm, truncate, writeFile } from 'node:fs/promises';
import * as z from 'zod';
import { type Answer, answerSchema } from '../../hunt/attacker/reply.js';
import type { AskAttacker } from '../../hunt/attacker/rewrite.js';
import { type Result, type RunAgent, resultSchema } from '../../hunt/result.js';
import { fingerprint } from '../../input/fingerprint.js';
import { InputError } from '../../input/problems.js';
import { JUDGE_VERSION } from '../../run/judge.js';
import { unwritable } from '../outputs.js';

const lineSchema = z.union([
  z.object({ key: z.string(), result: resultSchema }),
  z.object({ key: z.string(), answer: answerSchema }),
]);

export interface Log {
  path: string;
  earlier: Map<string, Result>;
  answers: Map<string, Answer>;
}

function parsed<T>(schema: z.ZodType<T>, line: string, where: string): T {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw new InputError(`${where}  is damaged: start the hunt again with another --out`);
  }
}

/** The first line holds a fingerprint of each setting, and each later one an episode's result or an attacker's answer. */
export async function openLog(path: string, settings: Record<string, unknown>, isResuming: boolean): Promise<Log> {
  const named = Object.entries({ ...settings, judge: JUDGE_VERSION });
  const prints = Object.fromEntries(named.map(([name, value]) => [name, fingerprint([value])]));
  if (!existsSync(path)) {
    if (isResuming) throw new InputError(`${path}  no such file, so there is no hunt to resume`);
    await writeFile(path, `${JSON.stringify(prints)}\n`).catch(async (error) => {
      // A full disk leaves an empty log, which would pass for an earlier hunt.
      await rm(path, { force: true }).catch(() => {});
      unwritable(path)(error);
    });
    return { path, earlier: new Map(), answers: new Map() };
  }
  if (!isResuming) throw new InputError(`${path}  holds an earlier hunt: add --resume, or choose another --out`);
  const text = await readFile(path, 'utf8').catch(({ code }) => {
    throw new InputError(`${path}  cannot be read (${code})`);
  });
  // A kill can leave half a line.
  const whole = text.slice(0, text.lastIndexOf('\n') + 1);
  const [first = '', ...lines] = whole.trimEnd().split('\n');
  const before = parsed(z.record(z.string(), z.string()), first, `${path}:1`);
  const changed = Object.keys(prints).filter((name) => prints[name] !== before[name]);
  if (changed.length > 0)
    throw new InputError(`${path}  cannot be resumed, as this has changed: ${changed.join(', ')}`);
  const entries = lines.map((line, at) => parsed(lineSchema, line, `${path}:${at + 2}`));
  await truncate(path, Buffer.byteLength(whole)).catch(unwritable(path));
  return {
    path,
    earlier: new Map(entries.flatMap((entry) => ('result' in entry ? [[entry.key, entry.result]] : []))),
    answers: new Map(entries.flatMap((entry) => ('answer' in entry ? [[entry.key, entry.answer]] : []))),
  };
}

function append(path: string, line: z.infer<typeof lineSchema>): void {
  try {
    appendFileSync(path, `${JSON.stringify(line)}\n`);
  } catch (error) {
    unwritable(path)(error as NodeJS.ErrnoException);
  }
}

/** Answers from the log where it holds a verdict, runs a logged error again, and adds each new result as it comes. */
export function logged(runAgent: RunAgent, { path, earlier }: Log): RunAgent {
  return async (scenario, trial) => {
    const key = `${scenario.id} ${fingerprint(scenario)} ${trial}`;
    const before = earlier.get(key);
    if (before && before.outcome !== 'error') return before;
    const fresh = await runAgent(scenario, trial);
    // Stopped again. The error stands, so that the results logged after it are still reached.
    if (!fresh) return before;
    const result = before ? { ...fresh, isRetry: true } : fresh;
    append(path, { key, result });
    return result;
  };
}

/** Even a useless answer stands on resuming, since another one would lead the hunt away from what it had found. */
export function loggedAttacker(ask: AskAttacker, { path, answers }: Log): AskAttacker {
  return async (prompt) => {
    const key = `attacker ${fingerprint(prompt)}`;
    if (answers.has(key)) return answers.get(key);
    const answer = await ask(prompt);
    if (answer) append(path, { key, answer });
    return answer;
  };
}
