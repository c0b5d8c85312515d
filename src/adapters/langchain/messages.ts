import { type AIMessage, type BaseMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import type { ModelReply } from '../../engine/turn/transcript-lines.js';

/** Marked where a user's text cannot reach, so that it is never taken for a prompt, nor a prompt for it. */
export function contextMessages(context: string): BaseMessage[] {
  return context ? [new HumanMessage({ content: context, additional_kwargs: { hookwright: 'context' } })] : [];
}

/** What the user has said since anyone else spoke. */
export function promptMessages(messages: readonly BaseMessage[]): BaseMessage[] {
  const other = messages.findLastIndex((message) => message.type !== 'human' || message.additional_kwargs.hookwright);
  return messages.slice(other + 1);
}

export function replyOf({
  id,
  text,
  tool_calls = [],
  usage_metadata: usage,
  response_metadata,
}: AIMessage): ModelReply {
  const model = response_metadata.model_name ?? response_metadata.model;
  return {
    id,
    model: typeof model === 'string' ? model : undefined,
    content: [
      ...(text ? [{ type: 'text', text }] : []),
      ...tool_calls.map((call) => ({ type: 'tool_use', id: call.id, name: call.name, input: call.args })),
    ],
    usage: usage && { input_tokens: usage.input_tokens, output_tokens: usage.output_tokens },
  };
}

export function withContent(message: ToolMessage, content: ToolMessage['content']): ToolMessage {
  const { id, name, tool_call_id, status, artifact, metadata } = message;
  return new ToolMessage({ id, name, tool_call_id, status, artifact, metadata, content });
}
