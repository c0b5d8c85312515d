import { fieldsOf, type JsonObject } from '../../protocol/json.js';
import { type Fact, type Statement, toFact } from './fact.js';
import { amountOf, idOf, textOf } from './fields.js';
import { readAssistant, readUser } from './from-messages.js';
import { seenBlock } from './results.js';

function readStopSummary(entry: JsonObject): Statement[] {
  const listed = (field: unknown): unknown[] => (Array.isArray(field) ? field : []);
  const failures = listed(entry.failedHookErrorIndexes);
  const blocks = listed(entry.hookErrors).filter((_, index) => !failures.includes(index));
  const goesOn = blocks.length + listed(entry.hookAdditionalContext).length > 0 && !entry.preventedContinuation;
  return [
    ...blocks.map((reason, index) => seenBlock('Stop', textOf(reason), { entryId: `${entry.uuid}:${index}` })),
    goesOn ? { type: 'resume' } : { type: 'stop', status: 'ok', isFinal: true },
  ];
}

/** A refused prompt has no entry of its own: this notice quotes it. */
function readPromptNotice(entry: JsonObject): Statement[] {
  const { kind, event, reasonAt, reasonEnd, promptAt } = fieldsOf(entry.promptHookNotice);
  if (kind !== 'blocked' || typeof entry.content !== 'string') return [];
  const { content } = entry;
  const entryId = idOf(entry.uuid);
  return [
    { type: 'prompt', text: textOf(content.slice(amountOf(promptAt) ?? content.length)) ?? '', entryId },
    seenBlock(textOf(event) ?? 'UserPromptSubmit', textOf(content.slice(amountOf(reasonAt), amountOf(reasonEnd))), {
      entryId,
    }),
    { type: 'stop', status: 'blocked', isFinal: true },
  ];
}

function readSystem(entry: JsonObject): Statement[] {
  switch (entry.subtype) {
    case 'compact_boundary': {
      const { trigger, durationMs, preTokens } = fieldsOf(entry.compactMetadata);
      const sizes = { durationMs: amountOf(durationMs), tokensBefore: amountOf(preTokens) };
      return [{ type: 'compact-end', trigger: textOf(trigger), ...sizes }];
    }
    case 'api_error': {
      const { status, message } = fieldsOf(entry.error);
      const retryId = idOf(entry.uuid) ?? String(entry.timestamp);
      return [{ type: 'api-error', text: textOf(message) ?? '', httpStatus: amountOf(status), retryId }];
    }
    case 'stop_hook_summary':
      return readStopSummary(entry);
    default:
      return readPromptNotice(entry);
  }
}

function readAttachment(entry: JsonObject): Statement[] {
  const { type, hookEvent, toolUseID, blockingError, message } = fieldsOf(entry.attachment);
  const block = (reason: unknown): Statement =>
    seenBlock(textOf(hookEvent) ?? 'hook', textOf(reason), { toolId: idOf(toolUseID), entryId: idOf(entry.uuid) });
  if (type === 'hook_blocking_error') return [block(fieldsOf(blockingError).blockingError)];
  if (type === 'hook_stopped_continuation') return [block(message), { type: 'stop', status: 'blocked', isFinal: true }];
  return [];
}

const READERS = new Map<unknown, (entry: JsonObject, isSubagent: boolean) => Statement[]>([
  ['user', readUser],
  ['assistant', readAssistant],
  ['system', readSystem],
  ['attachment', readAttachment],
]);

/** What one transcript entry says; most say nothing. Undefined when it has something to say but no time. */
export function factsOfEntry(entry: JsonObject, line: number, fileAgentId?: string): Fact[] | undefined {
  const agentId = fileAgentId ?? (entry.isSidechain ? (idOf(entry.agentId) ?? 'sidechain') : undefined);
  const statements = READERS.get(entry.type)?.(entry, agentId !== undefined) ?? [];
  if (statements.length === 0) return [];
  const at = typeof entry.timestamp === 'string' ? amountOf(Date.parse(entry.timestamp)) : undefined;
  if (at === undefined) return undefined;
  const origin = { at, line, agentId, promptId: idOf(entry.promptId), cwd: idOf(entry.cwd) };
  return statements.map((statement) => toFact(origin, statement));
}
