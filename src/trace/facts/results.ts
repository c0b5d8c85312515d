// What the result of a tool tells, in a record and in a transcript alike.
import { fieldsOf } from '../../protocol/json.js';
import type { Statement } from './fact.js';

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
