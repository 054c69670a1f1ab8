const BLOCKS = `
:root{--ink:#18222e;--soft:#566373;--line:#d8dee6;--wash:#f4f6f9;--good:#17694a;--bad:#b3261e;--warn:#855a00}
*{box-sizing:border-box}
body{margin:0;color:var(--ink);background:#fff;font:15px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,Arial,sans-serif;print-color-adjust:exact;-webkit-text-size-adjust:100%}
main{max-width:1080px;margin:0 auto;padding:20px 24px 64px;overflow-wrap:anywhere}
h1{font-size:26px;line-height:1.2;margin:0 0 8px}h2{font-size:20px;margin:32px 0 6px;padding-top:16px;border-top:1px solid var(--line)}
h3{font-size:16px;margin:20px 0 6px}h4{font-size:14px;margin:14px 0 4px}p{margin:6px 0 10px}ul{margin:6px 0;padding-left:20px}a{color:#1c5aa6}
pre,code{margin:4px 0 0;font:13px/1.45 ui-monospace,Menlo,Consolas,monospace;white-space:pre-wrap}
.soft{--tone:var(--soft)}.good{--tone:var(--good)}.bad{--tone:var(--bad)}.warn{--tone:var(--warn)}:is(span,td):is(.soft,.good,.bad,.warn),p.soft,small.soft{color:var(--tone)}
.notice{padding:6px 12px;border-left:4px solid #d99a00;background:#fff8e6}
nav{display:flex;flex-wrap:wrap;gap:2px 16px;margin:10px 0;font-size:14px}
dl{margin:6px 0}dl>div{display:grid;grid-template-columns:150px minmax(0,1fr);gap:0 12px;padding:2px 0}dt{color:var(--soft)}dd{margin:0}
.card{margin:8px 0;padding:8px 14px;border:1px solid var(--line);border-left:6px solid var(--tone,var(--soft));border-radius:6px;break-inside:avoid}
.card h3{margin:0}.card dl{display:flex;flex-wrap:wrap;gap:0 32px;margin:2px 0}.card dl>div{display:block}.card dt{font-size:12.5px}.card dd{font-weight:600}.card :is(p,ul){margin:2px 0;font-size:13.5px}
.quote{margin:6px 0;padding:6px 12px;border-radius:4px;background:var(--wash);font-size:14px}.quote.bad{background:#fdf1f0;box-shadow:inset 4px 0 var(--bad)}.quote dl{margin:0}.quote dl>div{padding:0}
mark{padding:0 1px;border-radius:2px;background:#ffe27a;color:var(--ink);unicode-bidi:isolate}
mark sub{font:9px ui-monospace,monospace}mark.unseen{padding:0 3px;background:#5b3a9e;color:#fff;font:11px ui-monospace,monospace}
.scroll{overflow-x:auto;margin:8px 0 14px}table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums;overflow-wrap:break-word}
th,td{padding:6px 10px;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}tbody th{font-weight:600}tbody th div+div{font-weight:400}
thead th{background:var(--wash);color:var(--soft);font-size:12.5px;vertical-align:bottom}.words tbody{overflow-wrap:anywhere}.words tbody :is(th,td){min-width:170px}
.figures td,.figures thead th+th{text-align:right;vertical-align:bottom}.figures td{white-space:nowrap}.figures tbody th{background:#fff}
.figures tr>:first-child{position:sticky;left:0;min-width:110px;max-width:300px;overflow-wrap:anywhere}
details{border-top:1px solid var(--line)}details>div{padding:0 0 8px 16px}summary{padding:6px 0;cursor:pointer}:target{scroll-margin-top:48px}.print,.swipe{display:none}
@media screen and (max-width:640px){body{font-size:14px}main{padding:12px 12px 48px}h1{font-size:21px}th,td{padding:6px}details>div{padding-left:4px}dl>div{display:block}
.swipe{display:block;margin:8px 0 -6px;color:var(--soft);font-size:12px;text-align:right}.card{padding:6px 10px}.card h3{font-size:14px}.card dl{gap:0 14px;font-size:13px}.card dt{font-size:11px}.quote dl>div>*{display:inline;margin-right:6px}
.figures tr>:first-child{width:120px;max-width:120px}.figures tbody th{box-shadow:1px 0 var(--line);font-size:12.5px}
.words thead,.words td:empty{display:none}.words tr{display:block;padding:8px 0;border-bottom:1px solid var(--line)}.words tbody :is(th,td){display:block;padding:0;border:0}}
@media print{body,.quote,.card :is(p,ul){font-size:11px}main{max-width:none;padding:0}h2{margin-top:14px;padding-top:8px;font-size:16px}h3{font-size:13px}h4{margin:6px 0 2px;font-size:11px}
table,thead th,pre,code{font-size:9.5px}th,td{padding:3px 5px}.figures,.figures thead th{font-size:9px}.scroll{overflow:visible}.words tbody :is(th,td){min-width:110px}.quote{margin:3px 0;padding:3px 8px}
tr,figure,.quote{break-inside:avoid}h2,h3,h4{break-after:avoid}.screen,nav,details:not([open]){display:none}
.print{display:block;columns:2;column-gap:16px;font-size:9px;line-height:1.3}.print h2{column-span:all}.print h3{margin:10px 0 2px;font-size:10.5px}.print :is(h4,.quote){font-size:9px}.print pre{font:inherit;margin:0}
.print dl{margin:2px 0 6px;break-inside:avoid}.print dl>div{grid-template-columns:64px minmax(0,1fr);gap:0 4px;padding:0}.words{line-height:1.3}}
`;

const CHARTS = `
.beside{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(300px,100%),1fr));gap:0 16px}
figure{margin:14px 0}
.legend{display:flex;flex-wrap:wrap;gap:4px 18px;margin-bottom:14px;font-size:14px}
.legend i{display:inline-block;width:12px;height:12px;margin-right:6px;border-radius:2px;vertical-align:-1px}
.bars{display:grid;grid-template-columns:fit-content(260px) minmax(0,1fr);gap:12px 18px}.bars>b{padding-top:4px}
.bar{display:flex;gap:1px;height:30px;border-radius:4px;overflow:hidden}
.bar span{min-width:3px;font-size:13px;font-weight:600;line-height:30px;text-align:center}
.layer0{background:#17497a;color:#fff}.layer1{background:#6aa9dc}.layer2{background:#cdd5df}.layer3{background:var(--bad);color:#fff}
.nobar{padding:4px 10px;border:1px dashed var(--soft);border-radius:4px;color:var(--soft);font-size:14px}
.plot{display:flex;flex-wrap:wrap;gap:8px 32px;align-items:flex-start}.plot svg{width:100%;max-width:500px}
.plot ol{flex:1 1 260px;margin:12px 0;padding-left:24px}.plot li{margin-bottom:6px}
svg text{fill:var(--soft);font-size:11.5px}.grid{stroke:var(--line)}.whisker{stroke:#17497a;stroke-width:2;opacity:.4}
.spot rect{fill:#17497a;stroke:#fff}.spot text{fill:#fff;font-weight:700;text-anchor:middle}
.hollow{fill:#fff;stroke:var(--bad);stroke-width:2}.void rect{fill:#fff;stroke:var(--soft);stroke-dasharray:3 2}.void text{fill:var(--soft)}
.heat{table-layout:fixed}.heat small{display:block;opacity:.85}.heat a{display:block;color:inherit}.heat .agent,.bars>b,.plot li{overflow-wrap:anywhere}.heat thead th{vertical-align:top}.heat td,.heat thead th+th{text-align:center}.heat td{border:2px solid #fff}
.heat thead span,.heat tbody th{font-weight:400}.heat tbody th{border:0;color:var(--soft)}
.heat tbody .agent{padding-top:12px;color:var(--ink);font-weight:600}
.heat0{background:var(--wash);color:var(--soft)}.heat1{background:#fde0d4}.heat2{background:#f8b49c}.heat3{background:#e97f63}
.heat4{background:var(--bad);color:#fff}.narrow{display:none;font-size:13px}
@media screen and (max-width:760px){.bars{grid-template-columns:minmax(0,1fr);gap:2px}.bars>b{padding-top:10px}.heat thead span,.heat small span{display:none}
.narrow{display:block}.heat,.heat thead th{font-size:11px}.heat td,.heat th{padding:6px 0}.heat thead th:first-child{width:58px}}
@media print{.heat th{padding:3px 2px;font-size:10px}.heat a{text-decoration:none}.heat tbody{break-inside:avoid}.plot svg{max-width:340px}}
`;

export const STYLE = BLOCKS + CHARTS;
