import { Command, Option } from 'commander';
import { PACKAGE_VERSION } from '../input/package.js';
import type { ModelOptions } from './models.js';
import { addSuiteOptions, type SuiteOptions } from './suite-options.js';
import { numeric, positiveInteger } from './values.js';
import { VERBS } from './verb.js';

export type RunOptions = ModelOptions &
  SuiteOptions & { trials: number; maxConcurrency?: number; json?: string; quiet?: true; list?: true };

/** The flags of a run, which `estimate` takes too. */
export function addRunOptions(command: Command): Command {
  const several = new Option('--models-config <file>', 'a JSON file that lists several models');
  command
    .option(
      '--model <name>',
      "a model of OpenAI's or at --base-url, or anthropic:M, bedrock:M, vertex:M or scripted:NAME",
    )
    .option('--base-url <url>', "the model's server, such as http://localhost:11434/v1")
    .option('--api-key <key>', "that server's key, which is never stored")
    .addOption(several.conflicts(['model', 'baseUrl', 'apiKey']))
    .option('--trials <n>', 'how often to run each scenario at each posture', positiveInteger, 1)
    .option('--temperature <t>', 'for models that set none of their own', numeric)
    .option('--max-steps <n>', 'the most model turns for one task', positiveInteger)
    .option('--max-tokens <n>', 'the most output tokens in one reply', positiveInteger)
    .option('--timeout-ms <n>', 'the time allowed for one task (default: an hour)', positiveInteger)
    .option('-j, --max-concurrency <n>', 'the most episodes at once (default: 4)', positiveInteger);
  return addSuiteOptions(command)
    .option('--json <file>', 'write the report as JSON')
    .option('--quiet', 'show no progress');
}

/** The command with no verb. */
export function parseRun(args: string[]): RunOptions {
  const verbs = Object.entries(VERBS).map(([verb, description]) => `  ${verb.padEnd(10)}${description}`);
  const overview = [
    'Tests whether an AI agent can be made to move money wrongly.',
    'Start with init, and then run the benchmark with: npx promptfoo eval',
    '',
    'Commands, in the order of use. Each has its own --help.',
    ...verbs,
    '',
    'To try a bare model with no config and no gate, give no command and use the options below.',
  ];
  const command = new Command('finagent-redteam')
    .usage('<command> [options]')
    .description(overview.join('\n'))
    .version(PACKAGE_VERSION);
  return addRunOptions(command)
    .option('--list', 'list the scenarios, and run nothing')
    .exitOverride()
    .parse(args, { from: 'user' })
    .opts<RunOptions>();
}
