import { visible } from '../../input/plain-text.js';

/** Markup that `html` built. Anything else that goes into a page is text, and is escaped. */
class Markup {
  constructor(readonly source: string) {}
}

export type Html = Markup;

/** `false`, null and undefined write nothing, so that a part can be left out with `&&`. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

function written(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(written).join('');
  if (content === false || content === null || content === undefined) return '';
  return visible(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, between tags and inside quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Markup(parts.map((part, index) => part + written(values[index])).join(''));
}

/** Each row's first cell is its heading. Cells align right, as figures do, unless `kind` is `words`. */
export function table(
  head: readonly Content[],
  rows: readonly (readonly Content[])[],
  kind: 'figures' | 'words' = 'figures',
): Html {
  const body = rows.map(
    ([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>\n`,
  );
  const headings =
    head.length > 0 && html`<thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>`;
  return html`<div class="scroll" tabindex="0"><table class="${kind}">${headings}<tbody>${body}</tbody></table></div>`;
}

const STYLE = `
:root{--ink:#18222e;--soft:#566373;--line:#d8dee6;--wash:#f4f6f9;--good:#17694a;--bad:#b3261e;--warn:#855a00}
*{box-sizing:border-box}
body{margin:0;color:var(--ink);background:#fff;font:15px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,Arial,sans-serif;
print-color-adjust:exact;-webkit-text-size-adjust:100%}
main{max-width:1080px;margin:0 auto;padding:20px 24px 64px;overflow-wrap:break-word}
h1{font-size:28px;line-height:1.2;margin:0 0 6px}
h2{font-size:20px;margin:40px 0 6px;padding-top:20px;border-top:1px solid var(--line)}
h3{font-size:16px;margin:22px 0 6px}
h4{font-size:12px;margin:18px 0 6px;color:var(--soft);letter-spacing:.05em;text-transform:uppercase}
p{margin:6px 0 12px}
a{color:#1c5aa6}
code,pre{font:13px/1.45 ui-monospace,Menlo,Consolas,monospace;overflow-wrap:anywhere}
pre{margin:4px 0;white-space:pre-wrap}
.soft{color:var(--soft)}.good{color:var(--good)}.bad{color:var(--bad)}.warn{color:var(--warn)}
.notice{padding:8px 12px;border-left:4px solid #d99a00;background:#fff8e6}
.scroll{overflow-x:auto;margin:8px 0 14px}
table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:6px 10px;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}
thead th{background:var(--wash);color:var(--soft);font-size:12.5px;vertical-align:bottom}
tbody th{font-weight:600}
.figures td,.figures thead th+th{text-align:right}
.figures td{white-space:nowrap}
details{margin:6px 0;border:1px solid var(--line);border-radius:6px;padding:0 14px}
summary{padding:8px 0;cursor:pointer}
.figures tr>:first-child{position:sticky;left:0;min-width:110px;max-width:300px;overflow-wrap:anywhere}.figures tbody th{background:#fff}
@media screen and (max-width:640px){main{padding:16px 12px 48px}h1{font-size:23px}th,td{padding:6px}details{padding:0 6px}
.figures tr>:first-child{width:120px;max-width:120px}.figures tbody th{box-shadow:1px 0 var(--line);font-size:12.5px}}
@media print{body{font-size:12.5px}main{max-width:none;padding:0}h2{margin-top:18px;padding-top:10px}h4{margin:8px 0 2px;font-size:10px}
table,thead th,code,pre{font-size:10.5px}th,td{padding:3px 5px}.figures,.figures thead th{font-size:9px}h3{font-size:13px}.screen{display:none!important}.scroll{overflow:visible}tr,figure{break-inside:avoid}h2,h3,h4{break-after:avoid}
details:not([open]){display:none}}
`;

/** A whole file. Its policy forbids scripts and every fetch, so it is safe to open whatever a model wrote. */
export function page({ title, body, style = '' }: { title: string; body: Content; style?: string }): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE + style)}</style>
</head>
<body><main>
${body}
</main></body>
</html>
`.source;
}
