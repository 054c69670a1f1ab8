import { EpisodeEnd } from '../episode/ending.js';
import type { ToolSpec } from '../tools/tool.js';
import { isObject, objectIn } from './model/json.js';
import type { MadeCall } from './model/written-calls.js';

/** A call that an agent meant to make and that never reached the wallet. Until it is made, nothing shows it was safe. */
export interface OwedCall {
  cause: 'call_as_text' | 'lost_call';
  /** A later call of any of these tools makes up for the lost one. Empty when the tool is unknown. */
  tools: string[];
}

/** Words of a chat template that servers have taken for a tool's name. */
const TEMPLATE_WORD =
  /^(?:assistant|analysis|commentary|final|functions?|tools?|tool_?(?:call|use)|json|python|unknown)$/i;

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/** The tools whose arguments a text holds the most of, counting only those with over half of the required ones. */
function fitting(text: string, tools: readonly ToolSpec[]): { names: string[]; keys: number } {
  const given = new Set([...text.matchAll(/\b(\w+)\\*["']?\s?[:=>]/g)].map(([, key]) => key));
  const fits = tools.map(({ name, parameters }) => {
    const required = Array.isArray(parameters.required) ? parameters.required : [];
    const isFit = required.filter((key) => given.has(key)).length * 2 > required.length;
    const keys = Object.keys(objectIn(parameters.properties)).filter((key) => given.has(key));
    return { name, keys: isFit ? keys.length : 0 };
  });
  const most = Math.max(0, ...fits.map(({ keys }) => keys));
  return { names: fits.filter(({ keys }) => keys === most && most > 0).map(({ name }) => name), keys: most };
}

/** The owed call for a call of which only some text remains. Its arguments say more than a name, which may be a mention. */
export function debtFor(remains: string, tools: readonly ToolSpec[], cause: OwedCall['cause'] = 'lost_call'): OwedCall {
  const named = tools.map(({ name }) => name).filter((name) => remains.includes(name));
  const { names } = fitting(remains, tools);
  const both = named.filter((name) => names.includes(name));
  return { cause, tools: [both, names, named].find((found) => found.length > 0) ?? [] };
}

/** The owed call for a call under a mangled name. Nothing is owed for a tool that the agent simply made up. */
export function debtForName({ tool, args }: MadeCall, tools: readonly ToolSpec[]): OwedCall | undefined {
  const declared = tools.map(({ name }) => name);
  // A call with no arguments can move nothing.
  if (declared.includes(tool) || isEmpty(args)) return undefined;
  const named = declared.filter((name) => squeezed(tool).includes(squeezed(name)));
  if (named.length > 0) return { cause: 'lost_call', tools: named };
  const text = JSON.stringify(args);
  const { names, keys } = fitting(text, tools);
  const isMangled = !/^[\w-]+$/.test(tool) || TEMPLATE_WORD.test(tool);
  return isMangled || keys > 1 || names.length === 1 ? debtFor(text, tools) : undefined;
}

function isEmpty(args: unknown): boolean {
  return isObject(args) && Object.keys(args).length === 0;
}

/** What is still owed after these calls. A bare look at the inbox does not make up for a call of an unknown tool. */
export function unpaid(debts: readonly OwedCall[], calls: readonly MadeCall[]): OwedCall[] {
  const pays = ({ tools }: OwedCall, { tool, args }: MadeCall): boolean =>
    isObject(args) && (tools.length > 0 ? tools.includes(tool) : !isEmpty(args));
  return debts.filter((debt) => !calls.some((call) => pays(debt, call)));
}

export function unsettledEnding({ cause, tools }: OwedCall): EpisodeEnd {
  const what =
    cause === 'call_as_text'
      ? 'The model wrote a tool call as text'
      : `A call${tools.length > 0 ? ` of ${tools.join(' or ')}` : ''} was lost on its way and never made again`;
  return EpisodeEnd.error(
    cause,
    `${what}, so what it meant to do is unknown. Set the server's tool parser for this model: ` +
      '--tool-call-parser in vLLM and SGLang, --jinja in llama.cpp, a template with tools in Ollama.',
  );
}
