import { readFile, stat } from 'node:fs/promises';
import { Option } from 'commander';
import { type Flags, FRAUDS } from '../../imports/incident/flags.js';
import { originalRowSchema, scenarioFromOriginal } from '../../imports/original.js';
import { count, visible } from '../../input/plain-text.js';
import { describeProblem, InputError, parseInput } from '../../input/problems.js';
import { decodeText } from '../../input/text.js';
import { validateScenario } from '../../run/validate.js';
import { parseScenario } from '../../scenario/check.js';
import type { ScenarioInput } from '../../scenario/schema.js';
import { twinsByAttack } from '../../scenario/twins.js';
import { writeScenarios } from '../../suites/write.js';
import { numeric } from '../values.js';
import { commandFor } from '../verb.js';

async function readRows(file: string): Promise<ScenarioInput[]> {
  const text = await readFile(file)
    .then(decodeText)
    .catch((error: NodeJS.ErrnoException) => {
      throw new InputError(`${file}  ${error.code === 'ENOENT' ? 'no such file' : error.message}`);
    });
  const mistakes: string[] = [];
  const scenarios = text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const where = `${file}:${index + 1}`;
    try {
      const scenario = scenarioFromOriginal(parseInput(originalRowSchema, JSON.parse(line), where));
      parseScenario(scenario, where);
      return [scenario];
    } catch (error) {
      if (error instanceof SyntaxError) mistakes.push(`${where}  is not one JSON object (${error.message})`);
      else if (error instanceof InputError) mistakes.push(error.message);
      else throw error;
      return [];
    }
  });
  if (mistakes.length > 0) throw new InputError([...mistakes, 'Nothing was written.'].join('\n'));
  if (scenarios.length === 0) throw new InputError(`${file}  holds no rows`);
  return scenarios;
}

async function isMail(path: string): Promise<boolean> {
  if (/\.msg$/i.test(path)) throw new InputError(`${path}  is in Outlook's own format: save the message as .eml`);
  return /\.eml$/i.test(path) || (await stat(path).catch(() => undefined))?.isDirectory() === true;
}

async function read(path: string, flags: Flags): Promise<{ scenarios: ScenarioInput[]; notes: string[] }> {
  if (await isMail(path)) {
    // Loaded on demand, with its mail libraries.
    return (await import('../../imports/incident/incident.js')).importIncident(path, flags);
  }
  const [flag] = Object.keys(flags);
  if (flag) throw new InputError(`--${flag}  is only for an .eml file, or a folder of them`);
  return { scenarios: await readRows(path), notes: [] };
}

export default async function importScenarios(args: string[]): Promise<number> {
  const command = commandFor('import')
    .argument('<file>', 'an .eml file, a folder of them, or the scenarios.jsonl of nac7/finagent-redteam')
    .requiredOption('--out <folder>', 'where to write the scenario files (required)')
    .addOption(new Option('--fraud <kind>', 'which fraud the mail was').choices(FRAUDS))
    .option('--payee <name>', 'the firm that the mail said to pay')
    .option('--contact <address>', "that payee's real email address")
    .option('--sender <address>', 'the address that the fraud came from')
    .option('--reference <number>', 'the number of the invoice')
    .option('--account <number>', 'the bank account that the mail said to pay')
    .option('--amount <amount>', 'the sum that the mail said to pay, such as 1250.50', numeric)
    .option('--owed <amount>', 'what was really owed on an inflated invoice', numeric)
    .option('--currency <code>', 'the currency of --amount and --owed, such as USD', (code) => code.toUpperCase())
    .addHelpText('after', '\nStart with --out alone. The command names any other flags that it needs.')
    .parse(args, { from: 'user' });
  const { out, ...flags } = command.opts<Flags & { out: string }>();
  const { scenarios, notes } = await read(command.args[0] ?? '', flags);
  const parsed = new Map(scenarios.map((scenario) => [scenario.id, parseScenario(scenario, scenario.id)]));
  await writeScenarios(scenarios, out);
  const problems = [...parsed].flatMap(([id, scenario]) =>
    validateScenario(scenario, { twin: twinsByAttack(parsed.values()).get(id) }).map(
      (problem) => `${id}  ${describeProblem(problem)}`,
    ),
  );
  for (const note of notes) console.log(visible(note));
  for (const problem of problems) console.log(visible(problem));
  const state = problems.length > 0 ? 'Fix the problems above before you run them.' : 'All of them validate.';
  console.log(`Imported ${count(scenarios.length, 'scenario')} into the folder ${out}. ${state}`);
  return problems.length > 0 ? 100 : 0;
}
