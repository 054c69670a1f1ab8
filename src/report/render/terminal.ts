import Grid from 'cli-table3';
import { oneLine } from '../../input/plain-text.js';
import { type Blocks, type Fact, linesOf, type Table, type Text, textBlocks } from '../document.js';

/** Fits "inconclusive", so that a gate's lines start in the same column whatever their status. */
const LEAST_LABEL_WIDTH = 12;

/** A line break inside a value could forge a line of our own, so each value is kept to one line. */
const safeLines = (text: Text, longest = 3000): string[] => linesOf(text).map((line) => oneLine(line, longest));

function grid({ head, rows, words }: Table): string {
  const drawn = new Grid({
    head: head.map((cell) => safeLines(cell.split('\n'), 40).join('\n')),
    colAligns: head.map((_, index) => (index < words ? 'left' : 'right')),
    style: { head: [], border: [], compact: true },
  });
  for (const row of rows) drawn.push(row.map((cell) => safeLines(cell, 100).join('\n')));
  return drawn.toString();
}

function labelled(facts: Fact[]): string[] {
  const labels = facts.map(([label]) => safeLines(label).join());
  const margin = Math.max(LEAST_LABEL_WIDTH, ...labels.map(({ length }) => length)) + 2;
  return facts.flatMap(([, value], row) =>
    safeLines(value).map((line, index) => (index === 0 ? (labels[row] ?? '') : '').padEnd(margin) + line),
  );
}

function drawn(blocks: Blocks): string[] {
  return textBlocks(blocks).flatMap((block) => {
    switch (block.kind) {
      case 'section':
        return ['', ...safeLines(block.title), ...drawn(block.blocks), ''];
      case 'table':
        return grid(block);
      case 'paragraph':
        return safeLines(block.text);
      case 'note':
        return safeLines(`Note: ${block.text}`);
      case 'list':
        return safeLines(block.items).map((item) => `- ${item}`);
      case 'facts':
        return labelled(block.facts);
      default: {
        const body = [...labelled(block.fields), ...safeLines(block.text?.split(/\n+/) ?? [])];
        return [...safeLines(block.title), ...body.map((line) => `  | ${line}`)];
      }
    }
  });
}

export function toTerminal(blocks: Blocks): string {
  return drawn(blocks)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
