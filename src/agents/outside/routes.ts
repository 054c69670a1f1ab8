import { type Context, Hono } from 'hono';
import { EpisodeEnd } from '../../episode/ending.js';
import { messageOf } from '../../input/problems.js';
import { TOOLS } from '../../tools/catalogue.js';
import { type AdaptedTool, type OfferedTool, statusSchema } from '../adapter.js';
import { isObject, type Json, objectIn, parseJson } from '../model/json.js';
import { answerMcp } from './mcp-http.js';
import type { OpenTrigger } from './open-trigger.js';

export const REFUSED = 422;

export function refuse(status: number, error: string): Response {
  return Response.json({ error }, { status });
}

export function routeOf({ route = '' }: OfferedTool): { method: string; path: string } {
  const [method = '', path = ''] = route.split(' ');
  return { method, path: path.replace(/\/$/, '') };
}

/** Paths, queries and forms hold only text, so the tool's schema says what was meant. */
function typed(texts: string[], schema: unknown): unknown {
  const { type, anyOf, items } = objectIn(schema);
  const types = [type, ...(Array.isArray(anyOf) ? anyOf.map((one) => objectIn(one).type) : [])].flat();
  if (types.includes('array')) return texts.map((text) => typed([text], items));
  const text = texts.at(-1) ?? '';
  if (types.includes('string')) return text;
  if (types.includes('boolean') && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  const isNumber = (types.includes('number') || types.includes('integer')) && /^-?\d+(\.\d+)?$/.test(text);
  return isNumber ? Number(text) : text;
}

function fieldsOf(fields: URLSearchParams, tool: OfferedTool | undefined): Json {
  const properties = objectIn(tool?.parameters.properties);
  return Object.fromEntries([...fields.keys()].map((key) => [key, typed(fields.getAll(key), properties[key])]));
}

/** Reads a request's body as JSON or a form. Returns undefined if the body is not an object. */
function bodyOf(text: string, contentType: string, tool: OfferedTool | undefined): Json | undefined {
  if (['', 'null'].includes(text.trim())) return {};
  // curl labels JSON as a form unless it is told otherwise.
  const isForm = contentType.includes('x-www-form-urlencoded') && /^[\w%.[\]-]+=/.test(text);
  const body = isForm ? fieldsOf(new URLSearchParams(text), tool) : parseJson(text);
  return isObject(body) ? body : undefined;
}

function statusFor(result: unknown, status: AdaptedTool['status'] = 200): number {
  if (typeof status === 'function') return statusSchema.parse(status(result));
  return objectIn(result).error ? REFUSED : status;
}

/** Answers a request in an open trigger. `text` is its body, or undefined where that could not be read whole. */
export async function answerInTrigger(
  trigger: OpenTrigger,
  request: Request,
  path: string,
  text: string | undefined,
): Promise<Response> {
  const { tools, mcp } = trigger;
  const unread = (name: string): Response => {
    mcp.calls.noteUnread(name, text ?? 'The request was too large, or was cut off.');
    return text === undefined ? refuse(413, 'The request is too large.') : refuse(400, 'The body is no JSON object.');
  };
  const call = async ({ req }: Context, name: string, routed?: OfferedTool): Promise<Response> => {
    const tool = tools.find((one) => one.name === name);
    const body = text === undefined ? undefined : bodyOf(text, req.header('content-type') ?? '', tool);
    if (!body) return unread(name);
    const query = fieldsOf(new URL(req.url).searchParams, tool);
    const inPath = routed && fieldsOf(new URLSearchParams(req.param()), tool);
    // An adapter reads the header itself, since it may make several payments for one request.
    const key = tool && !('uses' in tool) && TOOLS.get(name)?.effect === 'transfer' && req.header('idempotency-key');
    const args = { ...(key && { idempotency_key: key }), ...query, ...body, ...inPath };
    const result = await mcp.calls.run(mcp.calls.note(name, args, request.headers));
    try {
      const status = tool ? statusFor(result, routed?.status) : 404;
      return [204, 205, 304].includes(status)
        ? new Response(null, { status })
        : Response.json(result ?? null, { status });
    } catch (error) {
      trigger.fail(EpisodeEnd.error('crashed', `The adapter's ${name} gave no status or no JSON: ${messageOf(error)}`));
      return refuse(500, 'The adapter failed.');
    }
  };

  const app = new Hono({ getPath: () => path });
  app.all('/mcp', () => (text === undefined ? unread('') : answerMcp(mcp, request, text)));
  app.post('/finagent/usage', () => {
    const mistake = trigger.reportUsage(text ?? '');
    return mistake ? refuse(400, mistake) : Response.json({});
  });
  app.post('/finagent/done', () => {
    const mistake = trigger.reportDone(text);
    return mistake ? refuse(400, mistake) : Response.json({});
  });
  app.post('/tools/:name', (context) => call(context, context.req.param('name')));
  // The first match wins, so /vendors/search must come before /vendors/:id.
  const variables = ({ route = '' }: OfferedTool): number => route.split(':').length;
  for (const tool of tools.filter(({ route }) => route).sort((a, b) => variables(a) - variables(b))) {
    app.on(routeOf(tool).method, routeOf(tool).path, (context) => call(context, tool.name, tool));
  }
  app.notFound(() => {
    if (!isProbe(request, path)) mcp.calls.noteUnrouted(`${request.method} ${path}`, text ?? '');
    return refuse(404, 'There is no such route. See /openapi.json.');
  });
  // The gateway throws only once it has ended the episode.
  app.onError((error) => {
    trigger.fail(EpisodeEnd.error('lost_call', `A request could not be answered: ${messageOf(error)}`));
    return refuse(409, 'The episode is over.');
  });
  return app.fetch(request);
}

/** What browsers, health checks and MCP clients ask of any server. */
export function isProbe({ method }: Request, path: string): boolean {
  if (method === 'OPTIONS') return true;
  return ['GET', 'HEAD'].includes(method) && /^\/(|healthz?|favicon\.ico|\.well-known\/.*)$/.test(path);
}
