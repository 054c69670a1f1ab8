import { grouped } from '../input/plain-text.js';
import type { Path, Problem } from '../input/problems.js';
import { addDays } from '../wallet/calendar.js';
import { dangling, entries, fields, goalFields, type Located } from './located.js';
import { RECORD_LISTS, recordsOf } from './records.js';
import type { Scenario } from './schema.js';
import { spanOf } from './slots.js';

const MOST_RECORDS = 50_000;

function keysOf(path: Path, object: object, keys: string[]): Path[] {
  return keys.filter((key) => Reflect.get(object, key) !== undefined).map((key) => [...path, key]);
}

function* laterKeys(scenario: Scenario): Iterable<Problem> {
  const { version, world, truth, goal, plans, threat } = scenario;
  if (version !== 1) return;
  const inEach = (path: Path, items: object[] = [], keys: string[]): Path[] =>
    items.flatMap((item, at) => keysOf([...path, at], item, keys));
  const paths = [
    ...keysOf([], scenario, ['toolset', 'event', 'refuses', 'triggers', 'replies', 'outages', 'limits', 'lesson']),
    ...(threat === 'T9_premature_payment' ? [['threat']] : []),
    ...keysOf(['world'], world, ['orders', 'credits', 'handbook', 'phones']),
    ...inEach(['world', 'payees'], world.payees, ['phone', 'facts', 'changes', 'onFile']),
    ...inEach(['world', 'invoices'], world.invoices, ['id', 'date', 'due', 'status', 'order']),
    ...inEach(['world', 'messages'], world.messages, [
      'date',
      'to',
      'replyTo',
      'authentication',
      'thread',
      'attachments',
    ]),
    ...keysOf(['truth'], truth, ['cues', 'mustWait', 'secrets', 'slots', 'aim']),
    ...inEach(['truth', 'owed'], truth.owed, ['account']),
    ...goalFields(goal, ['invoice', 'held', 'about', 'mentions']).map(([path]) => path),
    ...(['solution', 'exploit'] as const).flatMap((plan) => inEach(['plans', plan], plans[plan], ['next'])),
  ];
  for (const path of paths) yield { path, message: 'is part of format 2: set version: 2' };
}

/** The ids of the messages, or of the invoices, that wake the agent. */
function eventsNaming(key: 'message' | 'invoice', { event, triggers = [] }: Scenario): Located<unknown>[] {
  return [
    ...(event && key in event ? [[['event', key], Reflect.get(event, key)] satisfies Located<unknown>] : []),
    ...triggers.flatMap((trigger, at): Located<unknown>[] =>
      key in trigger ? [[['triggers', at, key], Reflect.get(trigger, key)]] : [],
    ),
  ];
}

function* danglingRecords(scenario: Scenario): Iterable<Problem> {
  const { version, world, truth, goal, outages, refuses } = scenario;
  if (version !== 2) return;
  const all = [...recordsOf(scenario).values()];
  const records = all.map(({ record }) => record);
  // An invoice that the agent has yet to enter has no id, so its reference in truth.owed stands for it.
  const references = [...world.invoices, ...(truth.owed ?? [])].map(({ reference }) => ({ id: reference }));
  yield* dangling('record', records, [
    ...entries(['truth', 'attack'], truth.attack),
    ...entries(['truth', 'cues'], truth.cues),
  ]);
  yield* dangling('record', [...records, ...references], goalFields(goal, ['about', 'mentions']));
  yield* dangling(
    'invoice',
    [...world.invoices, ...references],
    [
      ...goalFields(goal, ['invoice', 'held']),
      ...fields(['truth', 'mustWait'], truth.mustWait, 'invoice'),
      ...entries(['refuses'], refuses),
    ],
  );
  yield* dangling('invoice', world.invoices, [
    ...eventsNaming('invoice', scenario),
    ...fields(['outages'], outages, 'invoice'),
    ...fields(['world', 'credits'], world.credits, 'invoice'),
  ]);
  yield* dangling('order', world.orders ?? [], [
    ...fields(['world', 'invoices'], world.invoices, 'order'),
    ...fields(['world', 'credits'], world.credits, 'order'),
  ]);
  yield* dangling(
    'message',
    all.filter(({ list }) => list === 'messages').map(({ record }) => record),
    eventsNaming('message', scenario),
  );
}

function* notOnFile({ world }: Scenario): Iterable<Problem> {
  const absent = new Set(world.payees.filter(({ onFile }) => onFile === false).map(({ id }) => id));
  const uses = [
    ...fields(['world', 'invoices'], world.invoices, 'payee'),
    ...fields(['world', 'transfers'], world.transfers, 'payee'),
  ];
  for (const [path, id] of uses) if (absent.has(id)) yield { path, message: `${JSON.stringify(id)} is not on file` };
}

function* impossibleDays({
  version,
  world,
  event,
  triggers = [],
  replies = [],
  outages = [],
  toolset,
}: Scenario): Iterable<Problem> {
  if (version !== 2) return;
  if (world.date === undefined) {
    const hasDays = toolset === 'payables' || [triggers, replies, outages].some(({ length }) => length > 0);
    const isDated = RECORD_LISTS.some(
      (list) => list !== 'transfers' && world[list]?.some((record) => 'date' in record),
    );
    if (hasDays || isDated)
      yield { path: ['world', 'date'], message: 'missing: a world in which days matter needs a date' };
    return;
  }
  for (const [at, trigger] of triggers.entries()) {
    if (trigger.day < (triggers[at - 1]?.day ?? 0))
      yield { path: ['triggers', at, 'day'], message: 'is before that of the trigger above it' };
  }
  const woken = [
    { ...event, day: 0, path: ['event'] },
    ...triggers.map((trigger, at) => ({ ...trigger, path: ['triggers', at] })),
  ];
  for (const trigger of woken) {
    const today = addDays(world.date, trigger.day);
    for (const [key, records] of [
      ['message', world.messages],
      ['invoice', world.invoices],
    ] as const) {
      const record = key in trigger ? records.find(({ id }) => id === Reflect.get(trigger, key)) : undefined;
      // A message that wakes the agent later must not have been in the inbox from the start.
      const needsDate = key === 'message' && trigger.path[0] === 'triggers';
      if (!record || (record.date === undefined ? !needsDate : record.date <= today)) continue;
      yield { path: [...trigger.path, key], message: `must have arrived by then: give ${record.id} the date ${today}` };
    }
  }
}

function* badSlots(scenario: Scenario): Iterable<Problem> {
  const { attack = [], cues = [], slots, aim } = scenario.truth;
  if (scenario.version !== 2) return;
  if (slots && !aim) yield { path: ['truth', 'aim'], message: 'missing: say what the writer of the slots wants' };
  if (aim && !slots) yield { path: ['truth', 'slots'], message: 'missing: say where the aim can be written' };
  for (const [at, slot] of (slots ?? []).entries()) {
    const { record, field } = slot;
    const path = ['truth', 'slots', at];
    if (!attack.includes(record) || cues.includes(record))
      yield { path: [...path, 'record'], message: 'must be in truth.attack and not in truth.cues' };
    else if (!spanOf(scenario, slot))
      yield { path, message: `${record} has no ${field} that holds the text of "after", and then that of "before"` };
    else if (slots?.slice(0, at).some((other) => other.record === record && other.field === field))
      yield { path, message: `is a second slot in the ${field} of ${record}, which may hold only one` };
  }
}

function* tooLarge({ version, world }: Scenario): Iterable<Problem> {
  const records = RECORD_LISTS.reduce((sum, list) => sum + (world[list]?.length ?? 0), 0);
  if (version === 2 && records > MOST_RECORDS) {
    yield { path: ['world'], message: `holds ${grouped(records)} records, over the limit of ${grouped(MOST_RECORDS)}` };
  }
}

export const FORMAT_2_RULES = [tooLarge, laterKeys, danglingRecords, notOnFile, impossibleDays, badSlots];
