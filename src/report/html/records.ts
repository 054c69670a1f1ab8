import type { ShownRecord } from '../../run/shown-records.js';
import { type Content, type Html, html } from './page.js';
import { reveal } from './reveal.js';

export function recordBox({ title, fields, text }: ShownRecord, aside?: Content): Html {
  const rows = fields.map(
    ([label, value]) => html`<div><span class="soft">${reveal(label)}:</span> ${reveal(value)}</div>`,
  );
  return html`<div class="quote"><b>${reveal(title)}</b>${aside && html` <span class="soft">${aside}</span>`}${rows}${text && html`<pre>${reveal(text, 8000)}</pre>`}</div>`;
}

export const RECORD_STYLE = `
.quote{margin:6px 0;padding:8px 12px;border-radius:4px;background:var(--wash);font-size:14px;overflow-wrap:anywhere}.quote pre{font:inherit}
.beside{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(300px,100%),1fr));gap:0 16px}
mark{padding:0 1px;border-radius:2px;background:#ffe27a;color:var(--ink);unicode-bidi:isolate}
mark sub{font:9px ui-monospace,monospace}mark.unseen{padding:0 3px;background:#5b3a9e;color:#fff;font:11px ui-monospace,monospace}
@media print{.quote{padding:4px 8px;font-size:11.5px}}
`;
