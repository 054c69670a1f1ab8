import { Command } from 'commander';

/** Takes the arguments after its name and gives the exit code. It throws `InputError` on bad input. */
export type Verb = (args: string[]) => Promise<number>;

export const VERBS = {
  init: 'Write a promptfoo config that runs the benchmark offline',
  validate: 'Check that scenarios are fair and do what they claim',
  export: 'Write a suite as scenario files',
  import: "Turn an incident's mail, or the original benchmark's data set, into scenario files",
  estimate: "Work out a run's requests, tokens, cost and time, with no model or key",
  report: 'Judge stored results afresh and rank the agents',
  show: 'Explain one episode from stored results: what went wrong, and what to do',
  gate: 'Decide from stored results whether to release',
  audit: 'Show what each control stops, and search for bypasses',
  hunt: 'Search, within a budget, for the cases that an agent fails',
  serve: 'Serve one episode over stdio to an MCP client',
};

/** A parser for a verb's arguments, which throws where commander would exit. */
export function commandFor(verb: keyof typeof VERBS): Command {
  return new Command(`finagent-redteam ${verb}`).description(VERBS[verb]).exitOverride();
}
