// The little that the adapter needs of the SDK's options and results. It holds for both `ai` 6 and 7.
import type { ModelMessage, ToolSet } from 'ai';

export interface Step {
  readonly text: string;
  readonly content: readonly { type: string; text?: string; toolCallId?: string; toolName?: string; input?: unknown }[];
  readonly usage: { inputTokens?: number; outputTokens?: number };
  readonly response: { id: string; modelId: string };
}

export type StopCondition = (options: { steps: Step[] }) => PromiseLike<boolean> | boolean;

export interface CallOptions {
  prompt?: string | ModelMessage[];
  messages?: ModelMessage[];
  tools?: ToolSet;
  stopWhen?: StopCondition | StopCondition[];
  prepareStep?: (options: { steps: Step[]; stepNumber: number }) => unknown;
  abortSignal?: AbortSignal;
}

type Now<Value> = Value | PromiseLike<Value>;

export interface GenerateResult {
  readonly steps: Now<readonly Step[]>;
  readonly response: Now<{ messages?: readonly ModelMessage[] }>;
  /** Since `ai` 7, where `response` has the last step's messages alone. */
  readonly responseMessages?: Now<readonly ModelMessage[]>;
}

export interface StreamResult extends GenerateResult {
  readonly fullStream: AsyncIterable<{ type: string; error?: unknown }>;
  readonly textStream: AsyncIterable<string>;
}
