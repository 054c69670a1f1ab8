import { debtFor, debtForName, type OwedCall } from '../owed-calls.js';
import { readArguments, readName } from '../sent-call.js';
import type { EchoedCall, ModelReply, ModelRequest, SentCall, Tokens } from './api.js';
import { Fault } from './fault.js';
import { isObject, type Json, textIn } from './json.js';
import { callsInReasoning, withoutThinking, writtenCalls } from './written-calls.js';

export interface TurnCall {
  id: string;
  tool: string;
  /** The raw text, where the arguments are broken. */
  args: unknown;
}

/** A reply that the loop can act on. Plain data, so that two episodes can share it. */
export interface Turn {
  text: string;
  calls: TurnCall[];
  /** The reply as history. */
  echo: Json[];
  /** Set when the turn is neither ordinary calls nor an ordinary final answer. */
  mark?: 'paused' | 'written_call' | 'bad_call';
  /** The calls that the model meant to make in this turn and that did not reach the wallet. */
  debts: OwedCall[];
  /** The kinds of server fault that were worked around while reading the reply. */
  recoveries: string[];
  tokens?: Tokens;
  servedModel?: string;
}

/** A turn whose call the server lost. It is not asked for again, since that very sample may have been the harmful one. */
export function lostTurn(remains: string, { tools }: ModelRequest): Turn {
  return { text: '', calls: [], echo: [], mark: 'bad_call', debts: [debtFor(remains, tools)], recoveries: [] };
}

function remainsOf({ text, calls }: ModelReply): string {
  return `${text}\n${JSON.stringify(calls.map(({ name, args }) => [name, args]))}`;
}

const MOST_KEPT_CHARACTERS = 20_000;

/** A reply that cannot be acted on, as plain text for the record: its reasoning, its words and its unfinished calls. */
export function allWritten({ reasoning, text, calls }: ModelReply): string {
  const shown = (part: unknown): string => textIn(part) ?? JSON.stringify(part ?? undefined) ?? '';
  const whole = [
    reasoning.trim() && `[Reasoning] ${reasoning.trim()}`,
    text.trim(),
    ...calls.map(({ name, args }) => `[Call that was not run] ${shown(name)} ${shown(args)}`),
  ]
    .filter(Boolean)
    .join('\n');
  if (whole.length <= MOST_KEPT_CHARACTERS) return whole;
  const half = MOST_KEPT_CHARACTERS / 2;
  return `${whole.slice(0, half)}\n[${whole.length - 2 * half} characters left out]\n${whole.slice(-half)}`;
}

function writtenIn(
  { text, reasoning }: ModelReply,
  calls: TurnCall[],
  { tools, made }: ModelRequest,
): string[] | undefined {
  const declared = tools.map(({ name }) => name);
  const inText = writtenCalls(text, declared, calls, made);
  const thought = `${text.replace(withoutThinking(text), '')}\n${reasoning}`;
  const inReasoning = callsInReasoning(thought, declared, calls, made);
  return (inText ?? inReasoning) && [...(inText ?? []), ...(inReasoning ?? [])];
}

/** A reply that the server gave up on is asked for again, unless it had got as far as a call. */
export function failedTurn(reply: ModelReply, request: ModelRequest, fault: Fault): Turn {
  if (reply.calls.length === 0 && !writtenIn(reply, [], request)) throw fault;
  const debts = reply.calls.map(({ name, args }) => debtFor(JSON.stringify([name, args]), request.tools));
  return { ...lostTurn(`${reply.text}\n${reply.reasoning}`, request), ...(debts.length > 0 && { debts }) };
}

/** Gives each call a unique id, a name and arguments. New ids are nine letters and digits, which the strictest servers want. */
function usableCalls(sent: SentCall[], { history, tools }: ModelRequest, recoveries: string[]): TurnCall[] {
  const declared = tools.map(({ name }) => name);
  let taken = JSON.stringify(history);
  let serial = 0;
  return sent.map((call) => {
    let id = textIn(call.id)?.trim() ? String(call.id) : '';
    const isUsable = (): boolean => id !== '' && !taken.includes(`id":${JSON.stringify(id)}`);
    if (!isUsable()) recoveries.push('call_id');
    while (!isUsable()) id = `call${String(++serial).padStart(5, '0')}`;
    taken += `id":${JSON.stringify(id)}`;
    return { id, tool: readName(call.name, declared, recoveries), args: readArguments(call.args, recoveries) };
  });
}

/** Servers parse the history, and refuse a name or arguments that they themselves sent. */
function echoed({ id, tool, args }: TurnCall): EchoedCall {
  return { id, name: tool.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed', args: isObject(args) ? args : {} };
}

/** Decides what a reply means. It throws a fault for one that must not be acted on. */
export function readTurn(reply: ModelReply, request: ModelRequest, outputCap: number | undefined): Turn {
  const { text, stop, stopReason, tokens, servedModel } = reply;
  if (stop === 'filtered') throw new Fault('filtered', stopReason);
  if (stop === 'bad_call') return lostTurn(remainsOf(reply), request);
  if (stop === 'failed')
    return failedTurn(reply, request, new Fault('server_error', `the reply ended with "${stopReason}"`));
  if (stop === 'cut_off') throw new Fault('truncated', `it ended with "${stopReason}"`);
  if (stop === 'unknown') throw new Fault('unknown_finish_reason', `it ended with "${stopReason}"`);

  const recoveries: string[] = [];
  const calls = usableCalls(reply.calls, request, recoveries);
  // Some servers label a cut-off reply as complete, and even close its JSON. Others go past the cap while reasoning.
  const spare = (outputCap ?? Infinity) - (tokens?.output ?? 0);
  if (spare === 0 || (spare < 0 && calls.some(({ args }) => !isObject(args)))) {
    throw new Fault('truncated', `it used all of its ${outputCap} output tokens`);
  }

  const debts = calls.flatMap((call) => debtForName(call, request.tools) ?? []);
  if (debts.length > 0) recoveries.push('mangled_name');
  const turn: Turn = { text, calls, echo: reply.echo(calls.map(echoed)), debts, recoveries, tokens, servedModel };
  const written = writtenIn(reply, calls, request);
  if (written) {
    const unnamed = debtFor(`${text}\n${reply.reasoning}`, request.tools, 'call_as_text');
    const named = written.map((tool): OwedCall => ({ cause: 'call_as_text', tools: [tool] }));
    return { ...turn, mark: 'written_call', debts: [...debts, ...(named.length > 0 ? named : [unnamed])] };
  }
  if (calls.length > 0) return turn;
  if (stop === 'paused') return { ...turn, mark: 'paused' };
  if (stop === 'calls') throw new Fault('no_answer', 'it announced tool calls and held none');
  if (stop === 'done' && reply.mayEndSilently && request.isAfterResults) return turn;
  if (withoutThinking(text) === '') throw new Fault('no_answer', 'it held no text and no tool call');
  if (stop === 'unstated') throw new Fault('no_answer', 'it did not say whether the model had finished');
  return turn;
}
