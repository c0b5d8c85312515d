// Records and transcripts are written by other programs, so each field is read for what it is, or not at all.
import { isObject, type JsonObject } from '../../protocol/json.js';
import { sanitiseText } from '../capture/sanitise.js';
import type { Statement } from './fact.js';

const LATEST_DATE_MS = 8.64e15;

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? sanitiseText(value) : undefined;
}

export function idOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A count, a duration or a time. */
export function amountOf(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 0 && value <= LATEST_DATE_MS ? value : undefined;
}

export function fieldsOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The text of a message's content, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return sanitiseText(content);
  const texts = objectsOf(content).flatMap(({ text }) => (typeof text === 'string' ? [text] : []));
  return sanitiseText(texts.join('\n'));
}

/** The subagent that a tool's response names. */
export function launchedBy(response: unknown): Statement<'tool-end'>['launched'] {
  const { agentId, isAsync } = fieldsOf(response);
  return typeof agentId === 'string' ? { agentId, isBackground: isAsync === true } : undefined;
}

const BLOCK_LEAD = /^PreToolUse:\S+ hook error: /;

/** The reason, when a tool's result is how Claude Code tells the model of a hook's block. */
export function blockReasonIn(result: string): string | undefined {
  return BLOCK_LEAD.test(result) ? result.replace(BLOCK_LEAD, '') : undefined;
}

export function seenBlock(
  event: string,
  reason: string | undefined,
  ids: { toolId?: string; entryId?: string },
): Statement {
  return { type: 'hook', event, reason, status: 'blocked', output: reason, details: { decision: 'block' }, ...ids };
}
