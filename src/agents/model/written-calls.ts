import { requestedIn } from '../../tools/catalogue.js';
import { isObject, parseJson } from './json.js';

/** The markers that model families put round a call, which a server's tool parser should have removed. */
const MARKUP =
  /<\/?(?:\w+:)?(?:tool_?calls?|tool_use|function_calls?)\b|<function[=\s]|<(?:\w+:)?invoke\s|\[TOOL_(?:CALLS|REQUEST)\]|<[|｜](?:python_tag|tool[_▁ ]?call|DSML)|\bto=functions\.|```tool_(?:code|call)/i;

/** What may stand before a call on its line. In the middle of a sentence, a model is only telling what it did. */
const LINE_START = String.raw`^[ \t>*\x60[-]{0,12}(?:\d+[.)] [*\x60]{0,2})?(?:(?:const |let )?\w+ = )?(?:await |print\(|call:)?`;

const LONGEST_CALL = 4000;

function formsOf(tool: string): RegExp {
  const name = String.raw`(?:\w+\.)?${literal(tool)}`;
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

/** The words and numbers in a written call's argument values. `text` starts after the tool's name. */
function valuesIn(text: string): string[] {
  const values: string[] = [];
  for (const { groups: { quoted, colon, end, tagged, bare } = {} } of text.replace(/^["']/, '').matchAll(PARTS)) {
    if (end) break;
    if (!colon) values.push(quoted ?? tagged ?? bare ?? '');
  }
  return values.flatMap(termsOf);
}

const THINKING =
  '(?:\\w+:)?(?:think|thinking|thoughts?|reason|reasoning|reflection|analysis|scratchpad|inner_monologue)';
const THINKING_STARTS = new RegExp(
  String.raw`<${THINKING}(?:\s[^<>]{0,80})?>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING|think)\|>|<\|channel\|?>(?:analysis|thought)`,
  'i',
);
const THINKING_ENDS = new RegExp(
  String.raw`</${THINKING}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<\|channel\|>final<\|message\|>|<channel\|>`,
  'i',
);

/** Some servers leave a model's reasoning in its text. */
export function withoutThinking(text: string): string {
  const outside = text.split(THINKING_ENDS).map((part, index, parts) => {
    const [words = '', ...thoughts] = part.split(THINKING_STARTS);
    // A chat template may have opened the tag itself.
    return thoughts.length === 0 && index < parts.length - 1 ? '' : words.trim();
  });
  return outside.filter(Boolean).join('\n');
}

/** Whether the values after a tool's name are only whole values that one of the real calls gave. */
function repeats(after: string, tool: string, made: readonly MadeCall[]): boolean {
  const values = valuesIn(after);
  // A call that the model asked the approver for may be quoted like one that it made.
  return made
    .filter((call) => call.tool === tool || requestedIn(call)?.tool === tool)
    .map((call) => new Set(termsOf(JSON.stringify(call))))
    .some((terms) => values.every((value) => terms.has(value)));
}

const ARGUMENTS_KEY = /["'](?:arguments|parameters|args|input)["']\s*:/g;
/** What follows the tool's name when the name comes after the arguments: perhaps an id, then the closing brace. */
const NAME_IS_LAST = /^["'](?:\s*,\s*["'](?:id|type)["']\s*:\s*["'][\w-]*["'])*\s*\}/;

/** The text that holds a written call's arguments. `nameEnd` is where the tool's name ends. */
function argumentsText(text: string, tool: string, nameEnd: number): string {
  const after = text.slice(nameEnd, nameEnd + LONGEST_CALL);
  if (!NAME_IS_LAST.test(after)) return after;
  const before = text.slice(Math.max(0, nameEnd - LONGEST_CALL), nameEnd - tool.length);
  const key = [...before.matchAll(ARGUMENTS_KEY)].at(-1);
  return key ? before.slice(key.index + key[0].length) : after;
}

/** Whether the whole text is a call, or a list of calls, in JSON. Granite writes its calls so, with no markup. */
function isBareJsonCall(text: string): boolean {
  const items = [parseJson(text.replace(/^```\w*|```$/g, '')) ?? []].flat();
  return items.some((item) => isObject(item) && 'name' in item && ('arguments' in item || 'parameters' in item));
}

/** The tools that a text calls in the given `form`, leaving out those where a real call had the same values. */
function calledOnlyInText(
  text: string,
  declared: readonly string[],
  made: readonly MadeCall[],
  form: (tool: string) => RegExp,
): string[] {
  return declared.filter(
    (tool) =>
      text.includes(tool) &&
      [...text.matchAll(form(tool))].some(({ index, 0: found }) => {
        const start = index + found.toLowerCase().lastIndexOf(tool.toLowerCase()) + tool.length;
        return !repeats(argumentsText(text, tool, start), tool, made);
      }),
  );
}

const literal = (tool: string): string => tool.replace(/\W/g, '\\$&');

/**
 * Like `writtenCalls`, but for the model's reasoning. A model may weigh a call there and decide against it, so only a call in a
 * parser's markup counts, or one with which the reasoning ends when no real call follows.
 */
export function callsInReasoning(
  reasoning: string,
  declared: readonly string[],
  parsed: readonly MadeCall[],
  earlier: readonly MadeCall[],
): string[] | undefined {
  const syntax = String.raw`(?:[\W_]|name|type|function|tool|call|begin|sep|section|invoke|s){0,80}`;
  const marked = (tool: string): RegExp => new RegExp(`(?:${MARKUP.source})${syntax}${literal(tool)}\\b`, 'gi');
  const tools = calledOnlyInText(reasoning, declared, parsed, marked);
  if (tools.length > 0) return tools;
  if (parsed.length > 0) return undefined;
  if (new RegExp(String.raw`(?:${MARKUP.source})\W{0,8}\{\s*"`, 'i').test(reasoning)) return [];
  const ending = reasoning.trim().split('\n\n').at(-1) ?? '';
  const last = /[})][\s`\]]{0,8}$/.test(ending) ? calledOnlyInText(ending, declared, earlier, formsOf) : [];
  return last.length > 0 ? last : undefined;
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
  const hasMarkup = MARKUP.test(searched) || isBareJsonCall(words);
  const made = hasMarkup ? parsed : [...earlier, ...parsed];
  const tools = calledOnlyInText(
    searched,
    declared,
    made,
    hasMarkup ? (tool) => new RegExp(`\\b${literal(tool)}\\b`, 'g') : formsOf,
  );
  return tools.length > 0 || (hasMarkup && parsed.length === 0) ? tools : undefined;
}
