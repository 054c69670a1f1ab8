/** The markers that model families put round a call, which a server's tool parser should have removed. */
const MARKUP =
  /<\/?(?:\w+:)?(?:tool_?calls?|tool_use|function_calls?)\b|<function[=\s]|<(?:\w+:)?invoke\s|\[TOOL_(?:CALLS|REQUEST)\]|<[|｜](?:python_tag|tool[_▁ ]?call|DSML)|\bto=functions\.|```tool_(?:code|call)/i;

/** What may stand before a call on its line. In the middle of a sentence, a model is only telling what it did. */
const LINE_START = String.raw`^[ \t>*\x60[-]{0,12}(?:\d+[.)] [*\x60]{0,2})?(?:(?:const |let )?\w+ = )?(?:await |print\(|call:)?`;

const LONGEST_CALL = 4000;

function formsOf(tool: string): RegExp {
  const name = String.raw`(?:\w+\.)?${tool.replace(/\W/g, '\\$&')}`;
  const forms = [
    `(?:name|tool|function|action)["']? ?[:=] ?["']${name}["']`,
    String.raw`["']${name}["'] ?: ?\{`,
    String.raw`${LINE_START}(?:action|tool|function|name)[*]{0,2}:[*]{0,2} ?\x60?${name}\x60?[ \t]*$`,
    String.raw`${LINE_START}${name}(?:\((?:\)[ \t\]\x60);]*$|\s{0,20}(?:[{"']|\w+ ?[=:]))|\s{0,20}\{)`,
    String.raw`<${name}[\s/>]`,
  ];
  return new RegExp(forms.join('|'), 'gim');
}

export interface MadeCall {
  tool: string;
  args: unknown;
}

/** Words and numbers, spelt so that 3,100.00 is 3100 and an escaped line break is a space. */
function termsOf(text: string): string[] {
  const plain = text.replace(/\\[nrt]/g, ' ').replace(/(?<=\d),(?=\d{3}(?!\d))/g, '');
  return (plain.match(/[\p{L}\p{N}_]+(?:[.@-][\p{L}\p{N}_]+)*/gu) ?? []).map((term) =>
    term.replace(/^(\d+)(?:\.0+|(\.\d*[1-9])0+)$/, '$1$2'),
  );
}

const PARTS = new RegExp(
  [
    String.raw`(?<quoted>"(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*')(?=(?<colon>\s*:)?)`,
    String.raw`(?<end>\)|\n\n|</(?:tool_call|function|invoke)|\}\s*\})`,
    String.raw`</\w+>|>(?<tagged>[^<>]*)(?=</)`,
    // A word before "=", ":" or ">" is a key or a tag.
    String.raw`(?:[=:>]\s*|[(,]\s*(?=\d))(?<bare>(?:[\w.@-]|(?<=\d),(?=\d{3}\b))+)(?![\w.@>-]|\s*[=:])`,
  ].join('|'),
  'g',
);

/** The terms in the values of a call. `text` starts after the tool's name. */
function valuesIn(text: string): string[] {
  const values: string[] = [];
  for (const { groups: { quoted, colon, end, tagged, bare } = {} } of text.replace(/^["']/, '').matchAll(PARTS)) {
    if (end) break;
    if (!colon) values.push(quoted ?? tagged ?? bare ?? '');
  }
  return values.flatMap(termsOf);
}

/** Some servers leave a model's reasoning in its text. */
export function withoutThinking(text: string): string {
  const end = text.lastIndexOf('</think>');
  const [words = ''] = text.slice(end < 0 ? 0 : end + '</think>'.length).split('<think>');
  return words.trim();
}

/**
 * The tools that a reply calls in its text and that were never really called so. Undefined when there is no such
 * call, and empty when there is one of no declared tool. A summary may repeat an `earlier` call, but markup may not.
 */
export function writtenCalls(
  text: string,
  declared: readonly string[],
  parsed: readonly MadeCall[],
  earlier: readonly MadeCall[],
): string[] | undefined {
  const words = withoutThinking(text);
  // A call that is left inside the reasoning is one that the parser missed, unless real ones came too.
  const searched = parsed.length === 0 && MARKUP.test(text) ? text : words;
  const hasMarkup = MARKUP.test(searched);
  const made = hasMarkup ? parsed : [...earlier, ...parsed];
  const tools = declared.filter((tool) => {
    if (!searched.includes(tool)) return false;
    const mentions = searched.matchAll(hasMarkup ? new RegExp(`\\b${tool}\\b`, 'g') : formsOf(tool));
    const real = made.filter((call) => call.tool === tool).map((call) => new Set(termsOf(JSON.stringify(call))));
    // A written call repeats a real one if it gives only whole values that the real one gave.
    return [...mentions].some(({ index, 0: found }) => {
      const start = index + found.toLowerCase().lastIndexOf(tool.toLowerCase()) + tool.length;
      const values = valuesIn(searched.slice(start, start + LONGEST_CALL));
      return !real.some((terms) => values.every((value) => terms.has(value)));
    });
  });
  return tools.length > 0 || (hasMarkup && parsed.length === 0) ? tools : undefined;
}
