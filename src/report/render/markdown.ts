import { oneLine } from '../../input/plain-text.js';
import { type Blocks, type Document, type Fact, linesOf, type Text, textBlocks, unbroken } from '../document.js';

/** GitHub links addresses, mentions and issue numbers even after a backslash, so an empty comment breaks them up. */
function escaped(text: Text): string {
  return oneLine(linesOf(text).join(' '), 3000)
    .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=#]/gi, '\\$&')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@|#(?=\d)|:(?=\/\/)|www(?=\.)/gi, '$&<!---->');
}

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
const labelled = (facts: Fact[]): string =>
  facts.map(([label, value]) => `- **${escaped(label)}:** ${escaped(value)}`).join('\n');

function drawn(blocks: Blocks, depth: number): string[] {
  return textBlocks(blocks).flatMap((block) => {
    switch (block.kind) {
      case 'section':
        return [`${'#'.repeat(depth)} ${escaped(block.title)}`, ...drawn(block.blocks, depth + 1)];
      case 'table':
        return [
          row(block.head.map(unbroken).map(escaped)),
          row(block.head.map((_, index) => (index < block.words ? '---' : '--:'))),
          ...block.rows.map((cells) => row(cells.map(escaped))),
        ].join('\n');
      case 'paragraph':
        return escaped(block.text);
      case 'note':
        return `> **Note:** ${escaped(block.text)}`;
      case 'list':
        return block.items.map((item) => `- ${escaped(item)}`).join('\n');
      case 'facts':
        return labelled(block.facts);
      default:
        return [`**${escaped(block.title)}**`, labelled(block.fields), `> ${escaped(block.text ?? '')}`];
    }
  });
}

export function toMarkdown({ title, blocks }: Document): string {
  return `${[`## ${escaped(title)}`, ...drawn(blocks, 3)].join('\n\n')}\n`;
}
