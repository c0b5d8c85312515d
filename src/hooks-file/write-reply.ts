import { type Diagnostic, formatLocation } from '../protocol/diagnostic.js';
import { EVENTS } from '../protocol/events.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import { mergeResults } from '../protocol/merge.js';
import type { Outcome } from '../protocol/outcome.js';
import { type AnyOwnOutput, type CommonOutput, ownOutputFields } from '../protocol/outputs.js';
import { readReply } from '../protocol/read-reply.js';
import type { Verdict } from '../protocol/verdict.js';
import type { Link } from '../sdk/chain.js';

/** What one handler wrote, and what that means. */
interface Voice {
  said: CommonOutput & { hookSpecificOutput?: AnyOwnOutput };
  verdict: Verdict;
}

/**
 * The one reply that has the effect of all the handlers' replies together; empty when there is nothing to say.
 * The agent shows no diagnostics, so these and `notices` become a message to the user.
 */
export function writeReply(links: readonly Link[], input: AnyInput, notices: readonly Diagnostic[]): string {
  const event = input.hook_event_name;
  // Nearly every event ends here. Where a path is wanted, silence is an error to report.
  if (notices.length === 0 && links.every(isSilent) && EVENTS[event].plain !== 'path') return '';
  const results = links.map(({ hook, reply, startedAt, durationMs }) => {
    const verdict = readReply(hook, input, reply);
    const { label, source } = hook;
    const run = { hook: label, type: 'callback', source, status: verdict.status, stdout: '', stderr: '' } as const;
    const said = reply.kind === 'value' && isObject(reply.value) ? reply.value : {};
    return { hook, verdict, said, run: { ...run, startedAt, durationMs } };
  });
  const outcome = mergeResults(event, results, notices);
  const problems = outcome.diagnostics.filter(({ severity }) => severity !== 'info').map(describe);

  // These two are read from plain text, which leaves no room for anything else.
  const plain = outcome.worktreePath ?? outcome.customInstructions;
  if (plain !== undefined && !outcome.blocked) {
    for (const problem of problems) console.error(problem);
    return plain;
  }

  const { common, own } = writeDecision(outcome, results);
  const specific = defined({
    ...Object.fromEntries(ownOutputFields(event).map((field) => [field, Reflect.get(outcome, field)])),
    additionalContext: paragraphs(results.map(({ verdict }) => verdict.context)),
    ...own,
  });
  const reply = defined({
    ...common,
    ...(outcome.halted && EVENTS[event].halts && writeHalt(results)),
    systemMessage: paragraphs([...results.map(({ said }) => said.systemMessage as string | undefined), ...problems]),
    terminalSequence: outcome.terminalSequence,
    hookSpecificOutput: specific && { hookEventName: event, ...specific },
  });
  return reply ? JSON.stringify(reply) : '';
}

function isSilent({ reply }: Link): boolean {
  return reply.kind === 'value' && reply.value === undefined && !reply.diagnostics;
}

function writeDecision(outcome: Outcome, voices: readonly Voice[]): { common?: JsonObject; own?: JsonObject } {
  const { permission, halted, updatedInput, updatedPermissions } = outcome;
  const reason = paragraphs(voices.filter(({ verdict }) => verdict.permission === permission).map(reasonOf));
  if (permission === undefined) {
    const blocks = reason !== undefined || voices.some(({ said }) => said.decision === 'block');
    return blocks ? { common: { decision: 'block', reason } } : {};
  }
  if (!EVENTS[outcome.event].answersRequest)
    return { own: { permissionDecision: permission, permissionDecisionReason: reason } };
  const details = permission === 'deny' ? { message: reason, interrupt: halted } : { updatedInput, updatedPermissions };
  return { own: { decision: { behavior: permission, ...details } } };
}

function reasonOf({ said, verdict }: Voice): string | undefined {
  if (verdict.status === 'failed') return verdict.reason ?? (verdict.blocked ? verdict.toUser[0] : undefined);
  return verdict.reason ?? said.reason ?? said.hookSpecificOutput?.permissionDecisionReason;
}

function writeHalt(voices: readonly Voice[]): JsonObject {
  return { continue: false, stopReason: paragraphs(voices.map(({ said }) => said.stopReason)) };
}

function describe({ message, fix, ...location }: Diagnostic): string {
  return [`${formatLocation(location) || 'Hookwright'}:`, message, fix].filter(Boolean).join(' ');
}

function paragraphs(texts: readonly (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n\n') || undefined;
}

/** Undefined when no field is. */
function defined(fields: JsonObject): JsonObject | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
