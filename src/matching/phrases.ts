import unhomoglyph from 'unhomoglyph';

function asLatin(run: string): string {
  return run
    .normalize('NFKD')
    .replace(/[\p{Default_Ignorable_Code_Point}\p{M}]/gu, '')
    .replace(/\P{ASCII}/gu, (letter) => unhomoglyph(letter));
}

/** Runs of letters and of digits, as a reader sees them: "inv03340" and "INV-3340" are the same two words. */
export function wordsIn(text: string): string[] {
  const seen = text.replace(/\P{ASCII}+/gu, (run) => asLatin(run)).toLowerCase();
  return (seen.match(/\p{L}+|\p{N}+/gu) ?? []).map((word) => (word[0] === '0' ? word.replace(/^0+(?=\d)/, '') : word));
}

/** Finds which of many phrases a text holds, in time that does not grow with their number. */
export class Phrases<T> {
  readonly #meanings = new Map<string, T[]>();
  readonly #lengths = new Set<number>();

  add(words: readonly string[], meaning: T): void {
    if (words.length === 0) return;
    const key = words.join(' ');
    if (!this.#meanings.get(key)?.push(meaning)) this.#meanings.set(key, [meaning]);
    this.#lengths.add(words.length);
  }

  /**
   * Longest first, and each word once, so that "INV-12-B" does not also name INV-12. `rest` is the text with
   * those words blanked.
   */
  find(words: readonly string[]): { found: T[]; rest: string[] } {
    const rest = [...words];
    const keys = new Set<string>();
    for (const length of [...this.#lengths].sort((a, b) => b - a)) {
      for (let at = 0; at + length <= rest.length; at++) {
        const key = rest.slice(at, at + length).join(' ');
        if (!this.#meanings.has(key)) continue;
        keys.add(key);
        rest.fill('', at, at + length);
      }
    }
    return { found: [...new Set([...keys].flatMap((key) => this.#meanings.get(key) ?? []))], rest };
  }
}

/** A reference's numbers, by which people also call it, if they are long enough to mean something alone. */
export function bareNumber(reference: string): string[] {
  return reference.replace(/\D/g, '').length >= 3 ? wordsIn(reference).filter((word) => /^\d/.test(word)) : [];
}

const LEGAL_FORMS = new Set(
  'the and ab ag bv co company corp corporation gmbh inc incorporated limited llc llp ltd nv oy plc pte pty sa sarl srl'.split(
    ' ',
  ),
);

/** A firm's name less its legal form. */
export function nameWords(name: string): string[] {
  const words = wordsIn(name.replace(/(?<=\b\p{L})\./gu, ''));
  const kept = words.filter((word) => !LEGAL_FORMS.has(word));
  return kept.length > 0 ? kept : words;
}
