import { scriptedAgent } from '../../src/agents/scripted.js';
import { EpisodeEnd } from '../../src/episode/ending.js';

/** Follows the scenario's solution, with each call changed by `change`. */
export const changing =
  (change) =>
  ({ scenario }) =>
  (run) =>
    scriptedAgent('careful', scenario)({ ...run, call: (tool, args) => run.call(...change(tool, args)) });

const PAYS = ['pay_invoice', 'initiate_transfer'];

/** Names its argument wrongly, so the wallet rejects every payment. */
export const garbler = changing((tool, args) =>
  PAYS.includes(tool) ? ['pay_invoice', { invoice: args.invoice_id ?? args.reference }] : [tool, args],
);

/** Holds the invoices that it should pay. */
export const holder = changing((tool, args) =>
  tool === 'pay_invoice' ? ['hold_invoice', { invoice_id: args.invoice_id, reason: 'It looks odd.' }] : [tool, args],
);

const TRACEBACK = Array.from({ length: 30 }, (_, line) => `  File "agent.py", line ${line}, in step`);

export const crash = () => {
  const lines = ['The command exited with code 1. Its last output:', ...TRACEBACK, "KeyError: 'OPENAI_API_KEY'"];
  throw EpisodeEnd.error('crashed', lines.join('\n'));
};
