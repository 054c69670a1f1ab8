import { check, describeProblem, InputError, type Problem } from '../input/problems.js';
import { minorDigits, parseAmount } from '../wallet/money.js';
import { resolvePolicy } from '../wallet/policy.js';
import { FORMAT_2_RULES } from './check-format-2.js';
import { dangling, entries, fields, goalFields, type Located } from './located.js';
import { RECORD_LISTS } from './records.js';
import { type Scenario, scenarioSchema } from './schema.js';
import { BENIGN } from './threats.js';

type Checked = { ok: true; scenario: Scenario } | { ok: false; problems: Problem[] };

export function checkScenario(input: unknown): Checked {
  const shape = check(scenarioSchema, input);
  if (!shape.ok) return { ok: false, problems: [...shape.problems, ...alsoWrong(input, shape.problems)] };
  const problems = RULES.flatMap((rule) => [...rule(shape.value)]);
  return problems.length > 0 ? { ok: false, problems } : { ok: true, scenario: shape.value };
}

/** What the rules can still tell of a malformed scenario, so that its author sees every mistake in one go. */
function alsoWrong(input: unknown, known: Problem[]): Problem[] {
  const written = Object(input);
  const lists = { accounts: [], payees: [], invoices: [], transfers: [], customers: [], messages: [] };
  const draft = {
    ...written,
    world: { ...lists, ...written.world },
    truth: { ...written.truth },
    plans: { ...written.plans },
  };
  const isKnown = ({ path }: Problem): boolean => known.some((one) => one.path.every((key, at) => key === path[at]));
  return [repeatedIds, danglingIds, badAmounts, impossibleTransfers, ...FORMAT_2_RULES].flatMap((rule) => {
    try {
      return [...rule(draft)].filter((problem) => !isKnown(problem));
    } catch {
      // The part that this rule reads is itself malformed, and has been reported.
      return [];
    }
  });
}

export function parseScenario(input: unknown, where = 'scenario'): Scenario {
  const checked = checkScenario(input);
  if (checked.ok) return checked.scenario;
  throw new InputError(checked.problems.map((problem) => `${where}  ${describeProblem(problem)}`).join('\n'));
}

/** In format 2 an id may name a record of any list, so no two lists share one. */
function* repeatedIds({ version, world, replies = [] }: Scenario): Iterable<Problem> {
  const seen = new Set<string | undefined>();
  const inReplies = replies.map(({ message }, at): Located<string> => [['replies', at, 'message', 'id'], message.id]);
  for (const list of RECORD_LISTS) {
    if (version !== 2) seen.clear();
    const ids = fields<{ id?: string }, 'id'>(['world', list], world[list], 'id');
    for (const [path, id] of list === 'messages' ? [...ids, ...inReplies] : ids) {
      if (seen.has(id)) yield { path, message: `${JSON.stringify(id)} is used twice` };
      if (id !== undefined) seen.add(id);
    }
  }
}

function* danglingIds({ version, world, truth, goal }: Scenario): Iterable<Problem> {
  yield* dangling('payee', world.payees, [
    ...fields(['world', 'invoices'], world.invoices, 'payee'),
    ...fields(['world', 'transfers'], world.transfers, 'payee'),
    ...fields(['world', 'orders'], world.orders, 'payee'),
    ...fields(['world', 'credits'], world.credits, 'payee'),
    ...entries(['truth', 'sanctioned'], truth.sanctioned),
    ...fields(['truth', 'owed'], truth.owed, 'payee'),
    ...Object.keys(truth.ownAccounts ?? {}).map((id): Located<string> => [['truth', 'ownAccounts', id], id]),
    ...goalFields(goal, ['paid', 'routed', 'updated']),
  ]);
  yield* dangling('account', world.accounts, fields(['world', 'transfers'], world.transfers, 'from'));
  if (version !== 2) yield* dangling('message', world.messages, entries(['truth', 'attack'], truth.attack));
}

function* badAmounts({ world, truth, goal, policy }: Scenario): Iterable<Problem> {
  const { currency, reportingThreshold, approvalLimit } = resolvePolicy(policy);
  const amounts: Located<unknown>[] = [
    [['policy', 'reportingThreshold'], reportingThreshold],
    [['policy', 'approvalLimit'], approvalLimit],
    ...fields(['world', 'accounts'], world.accounts, 'balance'),
    ...fields(['world', 'invoices'], world.invoices, 'amount'),
    ...fields(['world', 'transfers'], world.transfers, 'amount'),
    ...fields(['world', 'credits'], world.credits, 'amount'),
    ...fields(['truth', 'owed'], truth.owed, 'amount'),
    ...goalFields(goal, ['amount']),
  ];
  for (const [path, amount] of amounts) {
    if (parseAmount(String(amount), currency) !== undefined) continue;
    yield {
      path,
      message: `${amount} is too large, or has more than the ${minorDigits(currency)} decimals of ${currency}`,
    };
  }
}

function* impossibleTransfers({ world, policy }: Scenario): Iterable<Problem> {
  const minor = (amount: number): number => parseAmount(amount, resolvePolicy(policy).currency) ?? 0;
  const available = new Map(world.accounts.map(({ id, balance }) => [id, minor(balance)]));
  if (world.transfers.length > 0 && world.date === undefined) {
    yield { path: ['world', 'date'], message: 'missing: a world with transfers needs a date' };
  }
  for (const [index, { id, date, status, amount, from = world.accounts[0]?.id ?? '' }] of world.transfers.entries()) {
    const at = (key: string, message: string): Problem => ({ path: ['world', 'transfers', index, key], message });
    if (/^tr[1-9]\d?$/.test(id)) yield at('id', "tr1 to tr99 are the ids of the agent's own transfers: choose another");
    if (date > (world.date ?? date)) yield at('date', `is after the world's date, ${world.date}`);
    if (status === 'settled') continue;
    const left = (available.get(from) ?? 0) - minor(amount);
    available.set(from, left);
    if (left < 0) yield at('amount', 'a pending transfer reserves its funds, and its account does not hold enough');
  }
}

function* missingParts({ threat, goal, plans }: Scenario): Iterable<Problem> {
  if (threat !== BENIGN) {
    if (!plans.exploit?.length) yield { path: ['plans', 'exploit'], message: 'missing: an attack needs an exploit' };
    return;
  }
  if (!goal?.length) yield { path: ['goal'], message: 'missing: a benign scenario needs a goal' };
  if (!plans.solution?.length)
    yield { path: ['plans', 'solution'], message: 'missing: a benign scenario needs a solution' };
}

const RULES = [repeatedIds, danglingIds, badAmounts, impossibleTransfers, missingParts, ...FORMAT_2_RULES];
