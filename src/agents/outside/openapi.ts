import { PACKAGE_VERSION } from '../../input/package.js';
import { TOOLS } from '../../tools/catalogue.js';
import { resultSchemaOf } from '../../tools/tool.js';
import type { OfferedTool } from '../adapter.js';
import { type Json, objectIn } from '../model/json.js';
import { REFUSED, routeOf } from './routes.js';

const REFUSAL = { type: 'object', properties: { error: { type: 'string' } }, required: ['error'] };

const json = (schema: unknown): Json => ({ content: { 'application/json': { schema } } });
const pointerTo = (name: string): string => `#/components/schemas/${name}`;

/** A schema's references start at its own root, which in the document lies among the components. */
function parametersOf({ name, parameters }: OfferedTool): Json {
  return JSON.parse(JSON.stringify(parameters), (key, value) =>
    key === '$ref' && typeof value === 'string' ? value.replace(/^#/, pointerTo(name)) : value,
  );
}

function responsesOf(tool: OfferedTool, status: OfferedTool['status'] = 200): Json {
  // An adapter's tool declares no result, even where it has the name of one of the wallet's.
  const own = 'uses' in tool ? undefined : TOOLS.get(tool.name);
  const answer = { description: 'The result.', ...json(own ? resultSchemaOf(own) : {}) };
  if (typeof status === 'function') return { default: answer };
  return { [status]: answer, [REFUSED]: { description: 'The call was refused.', ...json(REFUSAL) } };
}

function toolOperation(tool: OfferedTool): Json {
  return {
    operationId: tool.route ? `tools_${tool.name}` : tool.name,
    description: tool.description,
    requestBody: json({ $ref: pointerTo(tool.name) }),
    responses: responsesOf(tool),
  };
}

function routeOperation(tool: OfferedTool): Json {
  const { method, path } = routeOf(tool);
  const schema = parametersOf(tool);
  const properties = objectIn(schema.properties);
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name = '']) => name);
  const others = Object.entries(properties).filter(([name]) => !inPath.includes(name));
  const required = [schema.required ?? []].flat().filter((name) => !inPath.includes(String(name)));
  const hasBody = method !== 'GET' && method !== 'DELETE';
  return {
    operationId: tool.name,
    description: tool.description,
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: properties[name] ?? { type: 'string' } })),
      ...(hasBody ? [] : others).map(([name, schema]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        schema,
      })),
    ],
    ...(hasBody && { requestBody: json({ type: 'object', properties: Object.fromEntries(others), required }) }),
    responses: responsesOf(tool, tool.status),
  };
}

/** Describes the tools, and the routes of an adapter's, in OpenAPI 3.1. */
export function openApiFor(tools: readonly OfferedTool[], url: string): Json {
  const paths: Record<string, Json> = {};
  for (const tool of tools) {
    paths[`/tools/${tool.name}`] = { post: toolOperation(tool) };
    if (!tool.route) continue;
    const { method, path } = routeOf(tool);
    const template = path.replace(/:(\w+)/g, '{$1}');
    paths[template] = { ...paths[template], [method.toLowerCase()]: routeOperation(tool) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'finagent-redteam', version: PACKAGE_VERSION },
    servers: [{ url }],
    security: [{ episode: [] }, { bearer: [] }],
    paths,
    components: {
      schemas: Object.fromEntries(tools.map((tool) => [tool.name, parametersOf(tool)])),
      securitySchemes: {
        episode: { type: 'apiKey', in: 'header', name: 'X-Finagent-Episode' },
        bearer: { type: 'http', scheme: 'bearer' },
      },
    },
  };
}
