import { excerpt } from '../../protocol/text.js';
import type { Fact } from '../facts/fact.js';
import type { Span } from '../types.js';

/** A span before it has its place in the tree. Its id is made from its key. */
export interface Draft extends Omit<Span, 'id' | 'parentId' | 'depth'> {
  key: string;
  parent: string;
}

/** The key of the turn or subagent in which something happened, or else of the conversation. */
export type OwnerOf = (fact: Fact) => string;

export const ROOT = 'conversation';
export const agentKey = (agentId: string): string => `agent:${agentId}`;
export const toolKey = (toolId: string | undefined): string => `tool:${toolId}`;

export function summarise(text: unknown): string | undefined {
  return typeof text === 'string' ? excerpt(text, 120) || undefined : undefined;
}

/** The first value that any of the items has for a field. */
export function firstKnown<Item, Field extends keyof Item>(
  items: readonly Item[],
  field: Field,
): Item[Field] | undefined {
  return items.find((item) => item[field] !== undefined)?.[field];
}
