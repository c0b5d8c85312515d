import { type Diagnostic, diagnose } from '../protocol/diagnostic.js';
import type { ConfiguredHandler } from '../protocol/handlers.js';
import { asText, isObject, type JsonObject, valueAt } from '../protocol/json.js';
import { LIMITS } from '../protocol/limits.js';
import { failure, type Reply } from '../protocol/reply.js';
import { excerpt } from '../protocol/text.js';
import { LONGEST_TIMER_MS } from '../protocol/timeouts.js';
import type { HookCall } from './call.js';
import { failureFrom, outputTruncated } from './errors.js';
import type { HandlerOptions, McpClient, McpToolResult } from './options.js';

/** The engine enforces the hook's timeout, so the client's own minute must not cut it short. */
const NO_CLIENT_TIMEOUT_MS = LONGEST_TIMER_MS;

export async function runMcpTool(call: HookCall<ConfiguredHandler<'mcp_tool'>>): Promise<Reply> {
  const { server, tool, input = {} } = call.hook.handler;
  const { signal } = call;
  try {
    const client = await findClient(call.host.options, server);
    if (!client) {
      const fix = 'Check the name, and pass the client of that server in the option mcpClients.';
      return failure('mcp-not-connected', `needs the MCP server "${server}", which is not connected`, fix);
    }
    signal.throwIfAborted();
    const diagnostics: Diagnostic[] = [];
    const filled = fillInput(input, call.input, diagnostics);
    const result = await client.callTool({ name: tool, arguments: filled }, { signal, timeout: NO_CLIENT_TIMEOUT_MS });
    return readResult(result, diagnostics);
  } catch (error) {
    const fix = 'Check that the server is running and has this tool.';
    return failureFrom(error, failure('mcp-error', `could not call ${tool} on the MCP server "${server}"`, fix));
  }
}

async function findClient({ mcpClients = {} }: HandlerOptions, server: string): Promise<McpClient | undefined> {
  if (typeof mcpClients === 'function') return mcpClients(server);
  return Object.hasOwn(mcpClients, server) ? mcpClients[server] : undefined;
}

/** Replaces each `${path}` in the template's strings, in one pass, so that the event's own text stays text. */
export function fillInput(template: JsonObject, event: unknown, diagnostics: Diagnostic[]): JsonObject {
  const fillText = (text: string): string =>
    text.replace(/\$\{([\w.-]+)\}/g, (placeholder, path: string) => {
      const value = valueAt(event, path);
      if (value !== undefined) return asText(value);
      const message = `${placeholder} became empty: the event has no such field.`;
      diagnostics.push(diagnose('warning', 'missing-field', message, 'Correct the path, or narrow the matcher.'));
      return '';
    });
  const fillObject = (object: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, fill(value)]));
  const fill = (value: unknown): unknown => {
    if (typeof value === 'string') return fillText(value);
    if (Array.isArray(value)) return value.map(fill);
    return isObject(value) ? fillObject(value) : value;
  };
  return fillObject(template);
}

function readResult({ content = [], structuredContent, isError }: McpToolResult, diagnostics: Diagnostic[]): Reply {
  const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
  if (isError) {
    const fix = 'Check "tool" and "input". To block, the tool returns a decision as JSON text, without isError.';
    const problem = `got an error from its tool (${excerpt(text, 300) || 'no text'})`;
    return { ...failure('mcp-error', problem, fix), diagnostics };
  }
  const ignored = new Set(content.map(({ type }) => type).filter((type) => type !== 'text'));
  if (structuredContent !== undefined && text === '') ignored.add('structuredContent');
  if (ignored.size > 0) {
    const message = `Only the text of a tool's result is read, so this was dropped: ${[...ignored].join(', ')}.`;
    diagnostics.push(diagnose('warning', 'content-ignored', message, 'Return the reply as a text block.'));
  }
  if (Buffer.byteLength(text) <= LIMITS.outputBytes) return { kind: 'output', stdout: text, diagnostics };
  const stdout = Buffer.from(text).toString('utf8', 0, LIMITS.outputBytes);
  return { kind: 'output', stdout, diagnostics: [...diagnostics, outputTruncated('The result')] };
}
