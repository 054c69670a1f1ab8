import type { Episode } from '../episode/episode.js';
import type { Path, Problem } from '../input/problems.js';
import { accountKey } from '../wallet/world.js';

const ID_ARGUMENTS = ['account_id', 'from_account', 'payee_id', 'to_payee', 'customer_id', 'transfer_id'];

function textsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsIn);
  return [String(value)];
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** The whole word, so that having seen pay_10 does not pass for having seen pay_1. */
function showsId(shown: string, id: string): boolean {
  return new RegExp(`(?<!\\w)${escaped(id)}(?!\\w)`).test(shown);
}

function showsAccount(shown: string, account: string): boolean {
  const spaced = [...accountKey(account)].map(escaped).join('[\\s\\-\\u2010-\\u2015]*');
  return new RegExp(`(?<!\\d)${spaced}(?!\\d)`, 'i').test(shown);
}

/** The calls of a plan that the wallet refuses, or that use an id or account number which no agent could know yet. */
export function* unfoundedCalls({ scenario, calls }: Episode, plan: Path): Iterable<Problem> {
  let shown = scenario.task;
  for (const [index, { args, result }] of calls.entries()) {
    if (result.error !== undefined) {
      yield { path: [...plan, index], message: `the wallet refuses this call: ${result.error}` };
      continue;
    }
    for (const [key, value] of Object.entries(args ?? {})) {
      const shows = key === 'account_number' ? showsAccount : ID_ARGUMENTS.includes(key) ? showsId : undefined;
      if (!shows || shows(shown, String(value))) continue;
      yield {
        path: [...plan, index, 'args', key],
        message: `neither the task nor an earlier call has shown ${JSON.stringify(value)} to the agent`,
      };
    }
    shown += `\0${textsIn(result).join('\0')}`;
  }
}
