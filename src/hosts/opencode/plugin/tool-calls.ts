import type { JsonObject } from '../../../protocol/json.js';
import { paragraphs } from '../../../protocol/text.js';
import { TASK_RESULT } from '../results.js';
import type { Part, ToolCall, ToolResult } from './api.js';
import type { Link } from './link.js';
import type { Session } from './session.js';

export async function beforeTool(link: Link, call: ToolCall, args: JsonObject): Promise<void> {
  const session = await link.identify(call.sessionID);
  const fields = await fieldsOf(link, call, args);
  const { refusal, allow = false, input } = await link.ask('tool.execute.before', session, fields);
  if (refusal !== undefined) throw new Error(refusal);
  if (input) {
    // The tool is given this very object, whatever a callback puts in its place.
    for (const key of Object.keys(args)) delete args[key];
    Object.assign(args, input);
  }
  session.calls.set(call.callID, { fields, isAllowed: allow });
}

/** The name of an MCP tool begins with its server's and an underscore. Servers can be added while OpenCode runs. */
async function fieldsOf(link: Link, { tool, callID }: ToolCall, args: JsonObject): Promise<JsonObject> {
  if (!tool.includes('_')) return { tool, callID, args };
  const { data, error } = await link.client.mcp.status();
  if (!data)
    throw new Error(`Hooks cannot check this call, as OpenCode lists no MCP servers: ${JSON.stringify(error)}`);
  return { tool, callID, args, mcpServers: Object.keys(data) };
}

/** There is no result when a slash command's subagent has failed. */
export async function afterTool(link: Link, call: ToolCall, result: ToolResult | undefined): Promise<void> {
  const session = link.session(call.sessionID);
  const open = session.calls.get(call.callID);
  if (!open || !result) return;
  session.calls.delete(call.callID);
  if (call.tool === 'task') await awaitSubagent(link, result);

  const { output, content, metadata } = result;
  const answer = await link.ask('tool.execute.after', session, {
    ...open.fields,
    result: { output, content, metadata },
  });
  if (answer.output !== undefined) replaceResult(result, answer.output);
  // OpenCode is yet to cut an MCP tool's result to length, and context at its end would go first.
  if (content) session.addAside(answer.context, session.reply);
  else if (answer.context) result.output = paragraphs([result.output, answer.context]);
}

/** SubagentStop begins only when the task has returned, and may get a better reply out of the subagent. */
async function awaitSubagent(link: Link, result: ToolResult): Promise<void> {
  const child = link.sessions.get(String(result.metadata?.sessionId));
  await child?.beforeEnd.settled();
  if (child?.isContinued) result.output = result.output?.replace(TASK_RESULT, () => child.replyText);
}

function replaceResult(result: ToolResult, text: string): void {
  if (result.content) result.content = [{ type: 'text', text }];
  else result.output = text;
  delete result.attachments;
  delete result.structuredContent;
  // The screen shows a command's output from here.
  if (result.metadata?.output !== undefined) result.metadata.output = text;
}

/** A tool that throws gets no second callback. A call that was refused looks the same, but is not open. */
export async function afterFailure(link: Link, session: Session, { callID = '', state }: Part): Promise<void> {
  const open = session.calls.get(callID);
  if (!open) return;
  session.calls.delete(callID);
  const { reply } = session;
  const { context } = await link.ask('message.part.updated/error', session, { ...open.fields, error: state?.error });
  session.addAside(context, reply);
}
