import { AIMessage } from '@langchain/core/messages';
import type { WrapModelCallHook } from 'langchain';
import type { Session } from '../../engine/session.js';
import { valueAt } from '../../protocol/json.js';
import { PromptGuard } from '../shared/prompt-guard.js';
import { reportUnhooked } from '../shared/unhooked.js';
import { replyOf } from './messages.js';
import { isControlFlow } from './tools.js';

export type ModelRequest = Parameters<WrapModelCallHook>[0];
export type ModelHandler = Parameters<WrapModelCallHook>[1];
export type ModelAnswer = Awaited<ReturnType<ModelHandler>>;

/** Calls the model, and tells the session of its reply or its failure. */
export async function askModel(session: Session, request: ModelRequest, handler: ModelHandler): Promise<ModelAnswer> {
  const reportRemote = (tool: unknown): void => {
    const name = String(valueAt(tool, 'name') ?? valueAt(tool, 'type'));
    reportUnhooked(session, name, "the model's provider runs it", 'Give the agent a tool of your own in its place.');
  };
  request.tools.filter((tool) => !('invoke' in tool)).forEach(reportRemote);
  const startedAt = Date.now();
  try {
    const response = await handler(request);
    // With a response format, the reply comes in a list.
    const reply = [response, valueAt(response, 'messages.0')].find(AIMessage.isInstance);
    if (reply) PromptGuard.of(session).recordReply({ ...replyOf(reply), startedAt });
    // A later middleware may have added such a tool, and then only its use shows.
    reply?.contentBlocks.filter(({ type }) => type === 'server_tool_call').forEach(reportRemote);
    return response;
  } catch (error) {
    if (!isControlFlow(error)) await session.failTurn(error, { signal: request.runtime.signal });
    throw error;
  }
}
