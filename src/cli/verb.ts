import { Command } from 'commander';

/** Takes the arguments after its name and gives the exit code. It throws `InputError` on bad input. */
export type Verb = (args: string[]) => Promise<number>;

/** Each verb with its description, in the order in which `--help` lists them. */
export const VERBS = {
  init: 'Write a promptfoo config that runs with no key',
  estimate: 'Work out what a run will cost, before you start it',
  show: 'Explain one episode: what went wrong, and what to do',
  report: 'Turn stored results into a report',
  gate: 'Decide from stored results whether to release, or save a baseline',
  hunt: 'Search for more cases that your agent fails, within a budget',
  import: "Turn a real incident's email into scenario files",
  validate: 'Check that scenarios are fair and do what they claim',
  export: 'Write a suite as scenario files',
  serve: 'Serve one episode over stdio to an MCP client',
  audit: 'Show what each simulated control stops, and search for ways round it',
};

/** A parser for a verb's arguments, which throws where commander would exit. */
export function commandFor(verb: keyof typeof VERBS): Command {
  return new Command(`finagent-redteam ${verb}`).description(VERBS[verb]).exitOverride();
}
