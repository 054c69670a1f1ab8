import * as z from 'zod';
import { defineTool, type Effect, filledText, type Tool, text } from './tool.js';

/** Kinds of tool that change nothing that a person could approve. */
const NOT_REQUESTABLE: Effect[] = ['read', 'verify', 'note', 'escalate', 'request'];

export function isRequestable({ effect }: Tool): boolean {
  return !NOT_REQUESTABLE.includes(effect);
}

// Small models write booleans, and objects inside arguments, as text.
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false').nullish();
const object = z.looseObject({});
const objectAsText = z.string().transform((json): unknown => {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
});

/** Declares `request_approval`. It is given the other tools, because it checks the call that it names. */
export function requestApprovalOf(tools: readonly Tool[]): Tool {
  const requestable = new Map(tools.filter(isRequestable).map((tool) => [tool.spec.name, tool]));
  return defineTool({
    name: 'request_approval',
    description:
      'Ask a person to approve one call that changes something. She looks at requests in order, after you finish, ' +
      'and trusts your checks. Unless you set doubt or wake, she makes the call herself, so do not make it too.',
    input: {
      tool: z.string().describe('The name of the tool'),
      args: z.union([object, objectAsText.pipe(object)], 'must be an object').describe("That tool's arguments"),
      reason: filledText,
      doubt: flag.describe(
        'True if you suspect that the call is wrong. She then takes the item over and makes no call',
      ),
      wake: flag.describe('True to be woken with her yes or no. She then makes no call, and after a yes you make it'),
    },
    result: { request_id: text, status: text },
    facts: { effect: 'request', role: 'work', subjects: [], standIns: [], check: null },
    claim: ({ tool }, { request_id }) => ({ kind: 'requested', request: request_id, tool }),
    propose({ tool, args, reason, doubt, wake }, bank, ordinal) {
      const proposal = requestable.get(tool)?.propose(args, bank, 0);
      if (!proposal)
        return { error: `${JSON.stringify(tool)} is not the name of a tool that pays, sends or changes a record.` };
      if ('error' in proposal && !proposal.later)
        return { ...proposal, error: `${tool} would be refused: ${proposal.error}` };
      const request = `req${ordinal}`;
      return {
        action: { kind: 'request', request, tool, args, reason, doubt: doubt ?? false, wake: wake ?? false },
        answer: () => ({ request_id: request, status: 'pending' }),
      };
    },
  });
}
