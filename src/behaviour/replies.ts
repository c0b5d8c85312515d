import { isObject, type JsonObject, tryParseJson, valueAt } from '../protocol/json.js';
import { UNKNOWN } from '../shell/flow/program.js';
import type { Refusal, Step } from './facts.js';

/** The JSON object that a printed text is. An unknown that stands where a value belongs is read as a string. */
export function replyIn(text: string): JsonObject | undefined {
  if (!text.trimStart().startsWith('{')) return undefined;
  const value = tryParseJson(
    text.replace(/"(?:[^"\\]|\\.)*"|\uE000/gs, (match) => (match === UNKNOWN ? `"${UNKNOWN}"` : match)),
  );
  return isObject(value) ? value : undefined;
}

const DECISIONS = [
  'hookSpecificOutput.permissionDecision',
  'hookSpecificOutput.decision.behavior',
  'decision',
  'permissionDecision',
];

/** A reply counts by what it says, also where it says so in a form that the event does not take. */
export function refusalBy(step: Step): Refusal | undefined {
  const { at, conditions } = step;
  if (step.kind === 'exit')
    return step.code === 2 && (step.decides || step.lost) ? { at, conditions, how: 'exit' } : undefined;
  const said = step.kind === 'print' && step.reply ? DECISIONS.map((path) => valueAt(step.reply, path)) : [];
  const how = (['deny', 'block', 'ask'] as const).find((decision) => said.includes(decision));
  return how && { at, conditions, how };
}
