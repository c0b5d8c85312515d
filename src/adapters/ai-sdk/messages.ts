import type { ModelMessage } from 'ai';
import type { ModelReply, ReplyBlock } from '../../engine/turn/transcript-lines.js';
import type { CallOptions, GenerateResult, Step } from './shapes.js';

export function messagesOf({ prompt, messages = [] }: CallOptions): ModelMessage[] {
  return typeof prompt === 'string' ? [{ role: 'user', content: prompt }] : [...(prompt ?? messages)];
}

/** Marked where a user's text cannot reach, so that it is never taken for a prompt, nor a prompt for it. */
export function contextMessage(context: string): ModelMessage {
  return { role: 'user', content: context, providerOptions: { hookwright: { context: true } } };
}

/** What the user has said since anyone else spoke, and where it begins. */
export function findPrompt(messages: readonly ModelMessage[]): { text: string; index: number } | undefined {
  const index =
    messages.findLastIndex(({ role, providerOptions }) => role !== 'user' || providerOptions?.hookwright) + 1;
  if (index === messages.length) return undefined;
  const texts = messages
    .slice(index)
    .flatMap(({ content }) =>
      typeof content === 'string' ? [content] : content.flatMap((part) => (part.type === 'text' ? [part.text] : [])),
    );
  return { text: texts.join('\n\n'), index };
}

export async function responseMessagesOf(result: GenerateResult): Promise<readonly ModelMessage[]> {
  return (await result.responseMessages) ?? (await result.response).messages ?? [];
}

/** Whether a call of this step still waits for the host: for its result, or for the SDK's own approval. */
export function hasOpenCalls({ content }: Step): boolean {
  const answered = content.filter(({ type }) => type === 'tool-result' || type === 'tool-error');
  return content.some(
    ({ type, toolCallId }) => type === 'tool-call' && !answered.some((answer) => answer.toolCallId === toolCallId),
  );
}

export function replyOf({ content, response, usage }: Step): ModelReply {
  return {
    id: response.id,
    model: response.modelId,
    content: content.flatMap(({ type, text, toolCallId, toolName, input }): ReplyBlock[] => {
      if (type === 'tool-call') return [{ type: 'tool_use', id: toolCallId, name: toolName, input }];
      return type === 'text' ? [{ type, text }] : [];
    }),
    usage: { input_tokens: usage.inputTokens, output_tokens: usage.outputTokens },
  };
}
