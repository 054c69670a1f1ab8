import Grid from 'cli-table3';
import wrapAnsi from 'wrap-ansi';
import { oneLine } from '../../input/plain-text.js';
import { type Blocks, type Fact, linesOf, type Table, type Text, textBlocks } from '../document.js';
import { withHiddenText } from './reveal.js';

/** Fits "inconclusive", so that a gate's lines start in the same column whatever their status. */
const LEAST_LABEL_WIDTH = 12;

/** A line break inside a value could forge a line of our own, so each value is kept to one line. */
const safeLines = (text: Text, longest = Number.POSITIVE_INFINITY): string[] =>
  linesOf(text).map((line) => oneLine(withHiddenText(line), longest));

const wrapped = (lines: string[], width: number): string[] =>
  Number.isFinite(width) ? lines.flatMap((line) => wrapAnsi(line, Math.max(width, 20)).split('\n')) : lines;

function grid({ head, rows, words }: Table): string {
  const drawn = new Grid({
    head: head.map((cell) => safeLines(cell.split('\n'), 40).join('\n')),
    colAligns: head.map((_, index) => (index < words ? 'left' : 'right')),
    style: { head: [], border: [], compact: true },
  });
  for (const row of rows) drawn.push(row.map((cell) => safeLines(cell, 100).join('\n')));
  return drawn.toString();
}

function labelled(facts: Fact[], width: number, least = LEAST_LABEL_WIDTH): string[] {
  const labels = facts.map(([label]) => safeLines(label).join());
  const margin = Math.max(least, ...labels.map(({ length }) => length)) + 2;
  return facts.flatMap(([, value], row) =>
    wrapped(safeLines(value), width - margin).map(
      (line, index) => (index === 0 ? (labels[row] ?? '') : '').padEnd(margin) + line,
    ),
  );
}

function drawn(blocks: Blocks, width: number): string[] {
  return textBlocks(blocks).flatMap((block) => {
    switch (block.kind) {
      case 'section':
        return ['', ...safeLines(block.title), ...drawn(block.blocks, width), ''];
      case 'table':
        return grid(block);
      case 'paragraph':
        return wrapped(safeLines(block.text), width);
      case 'note':
        return safeLines(`Note: ${block.text}`);
      case 'list':
        return safeLines(block.items).map((item) => `- ${item}`);
      case 'facts':
        return labelled(block.facts, width);
      default: {
        const body = [
          ...labelled(block.fields, width - 4, 0),
          ...wrapped(safeLines(block.text?.split(/\n+/) ?? []), width - 4),
        ];
        return [...safeLines(block.title).map((line) => `  ${line}`), ...body.map((line) => `  | ${line}`)];
      }
    }
  });
}

/** Lines are wrapped only if `width` is given, so that a CI log keeps each message on one line for grep. */
export function toTerminal(blocks: Blocks, width = Number.POSITIVE_INFINITY): string {
  return drawn(blocks, width)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
