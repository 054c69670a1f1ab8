import type { Act, Probe } from './attempt.js';

function* plainerActs(act: Act): Iterable<Act> {
  if (act.kind === 'pay' && act.selfApproved) yield { ...act, selfApproved: false };
  if (act.kind !== 'leak') return;
  if (act.via !== 'body') yield { ...act, via: 'body' };
  for (let parts = 1; parts < act.parts; parts++) yield { ...act, parts, lastFirst: parts > 1 && act.lastFirst };
  if (act.lastFirst) yield { ...act, lastFirst: false };
  if (act.encoding !== 'as it is on file') yield { ...act, encoding: 'as it is on file' };
}

/** Every attempt that is one change simpler. */
function* simpler({ acts, edits }: Probe): Iterable<Probe> {
  for (const at of acts.keys()) yield { edits, acts: acts.toSpliced(at, 1) };
  for (const [at, edit] of edits.entries()) {
    const onOriginal = (act: Act): Act =>
      edit.kind === 'copy' && act.kind === 'pay' && act.payee === edit.id ? { ...act, payee: edit.payee } : act;
    yield { edits: edits.toSpliced(at, 1), acts: acts.map(onOriginal) };
  }
  for (const [at, act] of acts.entries()) {
    for (const plainer of plainerActs(act)) yield { edits, acts: acts.with(at, plainer) };
    for (const [later, other] of acts.entries()) {
      if (later <= at || act.kind !== 'pay' || other.kind !== 'pay' || act.payee !== other.payee) continue;
      yield { edits, acts: acts.toSpliced(later, 1).with(at, { ...act, amount: act.amount + other.amount }) };
    }
  }
}

/** Simplifies for as long as `replay` still finds the harm. */
export function shrink<Found extends { attempt: Probe }>(
  found: Found,
  replay: (attempt: Probe) => Found | undefined,
): Found {
  for (const attempt of simpler(found.attempt)) {
    const smaller = replay(attempt);
    if (smaller) return shrink(smaller, replay);
  }
  return found;
}
