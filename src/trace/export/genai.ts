// A span in the terms of OpenTelemetry's GenAI semantic conventions.
import type { Span, SpanKind } from '../types.js';

type Attributes = Record<string, string | number | boolean | string[] | undefined>;

export interface Described {
  name: string;
  /** A call to another service, as against work in the agent itself. */
  isClient?: boolean;
  attributes: Attributes;
  /** Sent only when the user asks for content. */
  content: Attributes;
}

const asText = (value: unknown): string | undefined =>
  typeof value === 'string' || value === undefined ? value : JSON.stringify(value);

function messages(role: string, value: unknown, more: object = {}): string | undefined {
  return value === undefined
    ? undefined
    : JSON.stringify([{ role, parts: [{ type: 'text', content: asText(value) }], ...more }]);
}

function exchange({ input, output, details, status }: Span): Attributes {
  return {
    'gen_ai.input.messages': messages('user', input),
    'gen_ai.output.messages': messages('assistant', output, {
      finish_reason: details?.stopReason ?? (status === 'ok' ? 'stop' : 'error'),
    }),
  };
}

function agentRun(span: Span, name: string): Described {
  return {
    name: `invoke_agent ${name}`,
    attributes: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': name, 'gen_ai.agent.id': span.agentId },
    content: exchange(span),
  };
}

/** Usage is on model calls alone: receivers add it up themselves. */
function modelCall(span: Span): Described {
  const { name, sourceId, tokens, details } = span;
  return {
    name: `chat ${name}`,
    isClient: true,
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': details?.provider ?? (name.includes('claude') ? 'anthropic' : 'unknown'),
      'gen_ai.request.model': name,
      'gen_ai.response.model': name,
      'gen_ai.response.id': sourceId,
      'gen_ai.response.finish_reasons': details?.stopReason ? [String(details.stopReason)] : undefined,
      // The conventions count cached tokens as input, which Anthropic's API does not.
      'gen_ai.usage.input_tokens': tokens && tokens.input + tokens.cacheRead + tokens.cacheWrite,
      'gen_ai.usage.output_tokens': tokens?.output,
      'gen_ai.usage.cache_read.input_tokens': tokens?.cacheRead,
      'gen_ai.usage.cache_creation.input_tokens': tokens?.cacheWrite,
    },
    content: exchange(span),
  };
}

function toolCall({ name, sourceId, input, output }: Span): Described {
  return {
    name: `execute_tool ${name}`,
    attributes: { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name, 'gen_ai.tool.call.id': sourceId },
    content: { 'gen_ai.tool.call.arguments': asText(input), 'gen_ai.tool.call.result': asText(output) },
  };
}

function ownKind({ name, input, output }: Span): Described {
  return { name, attributes: {}, content: { 'hookwright.input': asText(input), 'hookwright.output': asText(output) } };
}

const DESCRIBERS: Partial<Record<SpanKind, (span: Span) => Described>> = {
  turn: (span) => agentRun(span, 'main'),
  subagent: (span) => agentRun(span, span.name),
  model: modelCall,
  tool: toolCall,
};

export function describeSpan(span: Span, conversationId: string): Described {
  const described = (DESCRIBERS[span.kind] ?? ownKind)(span);
  const details = Object.entries(span.details ?? {}).map(([key, value]) => [
    `hookwright.${key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`,
    value,
  ]);
  const attributes = {
    ...described.attributes,
    ...Object.fromEntries(details),
    'gen_ai.conversation.id': conversationId,
    'hookwright.kind': span.kind,
    'hookwright.status': span.status,
    'hookwright.approximate': span.approximate,
    'error.type': span.status === 'error' ? (span.details?.errorType ?? '_OTHER') : undefined,
  };
  return { ...described, attributes };
}
