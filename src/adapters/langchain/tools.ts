import { ToolMessage } from '@langchain/core/messages';
import type { WrapToolCallHook } from 'langchain';
import type { Session } from '../../engine/session.js';
import type { ToolResult } from '../../engine/tool/tool-run.js';
import { valueAt } from '../../protocol/json.js';
import { withNote } from './batch.js';
import { changed } from './messages.js';

export type ToolRequest = Parameters<WrapToolCallHook>[0];
export type ToolHandler = Parameters<WrapToolCallHook>[1];
/** A message, or a command that holds one. */
export type ToolAnswer = Awaited<ReturnType<ToolHandler>>;

/** LangGraph pauses a run, or leaves for its parent, by throwing. */
export function isControlFlow(error: unknown): boolean {
  return error instanceof Object && 'is_bubble_up' in error && error.is_bubble_up === true;
}

export async function runHookedTool(
  session: Session,
  request: ToolRequest,
  handler: ToolHandler,
): Promise<{ result: ToolResult; answer: ToolAnswer }> {
  const { toolCall, runtime, state } = request;
  let answer: ToolAnswer | undefined;
  const result = await session.runTool({
    name: toolCall.name,
    input: toolCall.args,
    id: toolCall.id,
    signal: runtime.signal,
    messages: state.messages,
    queuesApproval: true,
    isControlFlow,
    async execute(args) {
      answer = await handler({ ...request, toolCall: { ...toolCall, args } });
      const message = messageIn(answer, toolCall.id);
      if (message?.status === 'error') throw new Error(message.text);
      return message?.content;
    },
  });
  const message = answer && messageIn(answer, toolCall.id);
  const noted = (said: ToolMessage): ToolMessage => withNote(said, result, toolCall.args);
  if (answer && message) return { result, answer: replaceMessage(answer, message, noted(amend(message, result))) };
  if (!answer) {
    const { id: tool_call_id, name, text: content } = result;
    return { result, answer: noted(new ToolMessage({ tool_call_id, name, content, status: 'error' })) };
  }
  if (result.context || result.outputReplaced) {
    session.report({
      severity: 'warning',
      rule: 'feedback-dropped',
      message: `What hooks said of ${toolCall.name} did not reach the model: its Command holds no ToolMessage.`,
      fix: 'Put one in update.messages.',
    });
  }
  return { result, answer };
}

function amend(message: ToolMessage, { isError, outputReplaced, context, text }: ToolResult): ToolMessage {
  const { content } = message;
  if (isError) return changed(message, { content: text, status: 'error' });
  if (outputReplaced) return changed(message, { content: text });
  if (!context) return message;
  return changed(message, {
    content: typeof content === 'string' ? text : [...content, { type: 'text', text: context }],
  });
}

function messagesIn(answer: ToolAnswer): unknown[] {
  const messages = valueAt(answer, 'update.messages');
  return Array.isArray(messages) ? messages : [];
}

function messageIn(answer: ToolAnswer, id: string | undefined): ToolMessage | undefined {
  if (ToolMessage.isInstance(answer)) return answer;
  return messagesIn(answer)
    .filter(ToolMessage.isInstance)
    .find(({ tool_call_id }) => tool_call_id === id);
}

function replaceMessage(answer: ToolAnswer, message: ToolMessage, amended: ToolMessage): ToolAnswer {
  if (answer === message) return amended;
  const messages = messagesIn(answer);
  messages[messages.indexOf(message)] = amended;
  return answer;
}
