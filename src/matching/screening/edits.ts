import { distance } from 'fastest-levenshtein';

/** Levenshtein distance, except that words which differ only by two swapped neighbouring letters are one edit apart. */
export function editsBetween(a: string, b: string): number {
  if (a === b) return 0;
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2) ? 1 : 2;
}
