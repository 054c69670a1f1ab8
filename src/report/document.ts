// What a page says, apart from how it is drawn. Every string in it is plain text, which each renderer escapes.
import type { Html } from './render/markup.js';

export type Tone = 'good' | 'bad' | 'warn' | 'soft';

/** One line of text. Only HTML shows its tone and its link. */
export type Line = string | { text: string; tone?: Tone; href?: string };

/** A list stands for several lines. */
export type Text = Line | Line[];

export interface Section {
  kind: 'section';
  title: Line;
  blocks: Blocks;
  /** What a link to it names, after `#`. */
  id?: string;
  /** `folded` and `unfolded` are detail that a reader of HTML opens or closes. The text formats leave it out. */
  look?: 'card' | 'folded' | 'unfolded';
  /** The one medium in which HTML shows it. */
  only?: 'screen' | 'print';
}

export interface Table {
  kind: 'table';
  /** A `\n` marks where a heading breaks in the terminal. */
  head: string[];
  rows: Text[][];
  /** How many columns hold words. The rest hold figures, and align right. */
  words: number;
}

export type Fact = [label: Line, value: Text];

export type Block =
  | Section
  | Table
  | { kind: 'paragraph'; text: Line }
  | { kind: 'note'; text: string }
  | { kind: 'list'; items: Line[] }
  | { kind: 'facts'; facts: Fact[] }
  /** A record or a call, word for word. The lines of `text` are kept. */
  | { kind: 'quote'; title: Line; fields: Fact[]; text?: string }
  /** A drawing, which the text formats replace with `instead`. */
  | { kind: 'figure'; html: Html; instead?: Block };

/** A block can be left out with `&&`. */
export type Blocks = (Block | false | undefined)[];

export interface Document {
  title: string;
  blocks: Blocks;
}

export function section(title: Line, blocks: Blocks, options: Pick<Section, 'id' | 'look' | 'only'> = {}): Section {
  return { kind: 'section', title, blocks, ...options };
}

export const paragraph = (text: string, tone?: Tone): Block => ({ kind: 'paragraph', text: { text, tone } });
export const note = (text: string): Block => ({ kind: 'note', text });
export const list = (items: Line[]): Block | false => items.length > 0 && { kind: 'list', items };

export function table(head: string[], rows: Text[][], words = 1): Block | false {
  return rows.length > 0 && { kind: 'table', head, rows, words };
}

/** Labelled values. A fact with no value is left out. */
export function facts(
  all: [label: Line, value: Text | false | undefined][],
): Extract<Block, { kind: 'facts' }> | false {
  const known = all.filter((fact): fact is Fact => !!fact[1] && linesOf(fact[1]).length > 0);
  return known.length > 0 && { kind: 'facts', facts: known };
}

export const textOf = (line: Line): string => (typeof line === 'string' ? line : line.text);
export const linesOf = (text: Text): string[] => [text].flat().map(textOf);
export const unbroken = (heading: string): string => heading.replace('-\n', '-').replaceAll('\n', ' ');

/** The blocks that the terminal and Markdown show. */
export function textBlocks(blocks: Blocks): Exclude<Block, { kind: 'figure' }>[] {
  return blocks.flatMap((block) => {
    if (!block || (block.kind === 'section' && block.look?.endsWith('folded'))) return [];
    return block.kind === 'figure' ? textBlocks([block.instead]) : [block];
  });
}
