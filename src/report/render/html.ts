import {
  type Blocks,
  type Document,
  type Fact,
  type Line,
  type Section,
  type Table,
  type Text,
  unbroken,
} from '../document.js';
import { type Content, type Html, html, Markup } from './markup.js';
import { reveal } from './reveal.js';
import { STYLE } from './style.js';

const MOST_COLUMNS_ON_A_PHONE = 4;

const toneOf = (line: Line): string | undefined => (typeof line === 'string' ? undefined : line.tone);

function inline(line: Line): Content {
  if (typeof line === 'string') return reveal(line);
  const text = line.href ? html`<a href="${line.href}">${reveal(line.text)}</a>` : reveal(line.text);
  return line.tone ? html`<span class="${line.tone}">${text}</span>` : text;
}

const lines = (text: Text): Content =>
  Array.isArray(text) ? text.map((line) => html`<div>${inline(line)}</div>`) : inline(text);

const labelled = (facts: Fact[]): Content =>
  facts.length > 0 &&
  html`<dl>${facts.map(([label, value]) => html`<div><dt>${inline(label)}</dt><dd>${lines(value)}</dd></div>`)}</dl>`;

/** On a phone, a table of words becomes a list, and one of figures scrolls while the words that name each row stay in view. */
function grid({ head, rows, words }: Table): Html {
  const isFigures = words < head.length;
  const names = isFigures ? words : 1;
  const headings = [head.slice(0, names).join(', '), ...head.slice(names)].map(unbroken);
  const body = rows.map((cells) => {
    const rest = cells
      .slice(names)
      .map((cell, index) => html`<td data-label="${headings[index + 1]}">${lines(cell)}</td>`);
    return html`<tr><th scope="row">${lines(cells.slice(0, names).flat().filter(Boolean))}</th>${rest}</tr>\n`;
  });
  const hint =
    isFigures &&
    headings.length > MOST_COLUMNS_ON_A_PHONE &&
    html`<p class="swipe">Scroll this table sideways to see all ${headings.length} columns →</p>`;
  return html`${hint}<div class="scroll" tabindex="0"><table class="${isFigures ? 'figures' : 'words'}"><thead><tr>${headings.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function part({ title, blocks, id, look, only }: Section, depth: number): Html {
  const [target, body] = [id && html` id="${id}"`, drawn(blocks, depth + 1)];
  if (look === 'folded' || look === 'unfolded') {
    // The target is inside, because a browser opens every folded part around the target of a link.
    return html`<details${look === 'unfolded' && html` open`}><summary>${inline(title)}</summary><div${target}>${body}</div></details>\n`;
  }
  const level = look === 'card' ? 3 : Math.min(depth, 4);
  const classes = [look, only, look && toneOf(title)].filter(Boolean).join(' ');
  return html`<section${target} class="${classes}"><h${level}>${inline(title)}</h${level}>${body}</section>\n`;
}

export function drawn(blocks: Blocks, depth = 2): Content {
  return blocks.map((block) => {
    if (!block) return undefined;
    switch (block.kind) {
      case 'section':
        return part(block, depth);
      case 'table':
        return grid(block);
      case 'paragraph':
        return html`<p>${inline(block.text)}</p>`;
      case 'note':
        return html`<p class="notice">${reveal(block.text)}</p>`;
      case 'list':
        return html`<ul>${block.items.map((item) => html`<li>${inline(item)}</li>`)}</ul>`;
      case 'facts':
        return labelled(block.facts);
      case 'quote':
        return html`<div class="quote ${toneOf(block.title)}"><b>${inline(block.title)}</b>${labelled(block.fields)}${block.text && html`<pre>${reveal(block.text)}</pre>`}</div>`;
      default:
        return block.html;
    }
  });
}

/** A whole file. Its policy forbids scripts and every fetch, so it is safe to open whatever a model wrote. */
export function toHtml({ title, blocks }: Document): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main><h1>${title}</h1>
${drawn(blocks)}
</main></body>
</html>
`.source;
}
