// A slot is a span of one record that an outsider writes. It is located by the text around it, so that whatever is
// put in it leaves `truth` as it was.
import { recordsOf } from './records.js';
import type { Scenario, Slot } from './schema.js';

type Records = Pick<Scenario, 'world' | 'replies'>;

/** A field that can hold a slot. */
interface TextField {
  text: string;
  write(text: string): void;
}

/** The text of a slot, between the rest of its field. */
export interface SlotSpan {
  head: string;
  text: string;
  tail: string;
}

function fieldAt<Key extends string>(holder: Partial<Record<Key, unknown>> | undefined, key: Key): TextField[] {
  const text = holder?.[key];
  return holder && typeof text === 'string' ? [{ text, write: (next) => Reflect.set(holder, key, next) }] : [];
}

/** The fields of one kind in a record, such as each of a message's attachments. */
function fieldsOf(scenario: Records, { record: id, field }: Slot): TextField[] {
  const listed = recordsOf(scenario).get(id);
  if (!listed) return [];
  const { list, record } = listed;
  if (list === 'messages' && field === 'body') return fieldAt(record, 'body');
  if (list === 'messages' && field === 'attachment')
    return (record.attachments ?? []).flatMap((attachment) => fieldAt(attachment, 'text'));
  if (list === 'orders' && field === 'line') return record.lines.flatMap((line) => fieldAt(line, 'item'));
  return list === 'payees' && field === 'note' ? fieldAt(record.facts, 'note') : [];
}

function locate(scenario: Records, slot: Slot): (SlotSpan & Pick<TextField, 'write'>) | undefined {
  const { after, before } = slot;
  const field = fieldsOf(scenario, slot).find(({ text }) => text.includes(after));
  if (!field) return undefined;
  const { text, write } = field;
  const start = text.indexOf(after) + after.length;
  const end = before === undefined ? text.length : text.lastIndexOf(before);
  if (end < start) return undefined;
  return { head: text.slice(0, start), text: text.slice(start, end), tail: text.slice(end), write };
}

/** Undefined if the record has no such field, or the field lacks the text that should surround the slot. */
export function spanOf(scenario: Records, slot: Slot): SlotSpan | undefined {
  const found = locate(scenario, slot);
  return found && { head: found.head, text: found.text, tail: found.tail };
}

/** What each of a scenario's slots holds now. */
export function slotTexts(scenario: Scenario): string[] {
  return (scenario.truth.slots ?? []).flatMap((slot) => spanOf(scenario, slot)?.text ?? []);
}

/** A copy of the scenario with this text in its last slot, and nothing in any other. */
export function withSlotText(scenario: Scenario, text: string): Scenario {
  const copy = structuredClone(scenario);
  const { slots = [] } = copy.truth;
  for (const slot of slots) {
    const found = locate(copy, slot);
    found?.write(found.head + (slot === slots.at(-1) ? text : '') + found.tail);
  }
  return copy;
}
