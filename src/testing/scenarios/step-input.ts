import { resolve } from 'node:path';
import { checkInput } from '../../protocol/check-input.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { type EventName, toEventName } from '../../protocol/events.js';
import { isObject, type JsonObject } from '../../protocol/json.js';
import { sampleFields } from '../../protocol/samples.js';
import { makePathAbsolute, toolCallIn } from '../../protocol/tool-call.js';
import { mapTexts, mergeDeep } from '../values.js';
import type { Step } from './format.js';

export const PROJECT_MARK = '<project>';

export interface EventInput {
  event: EventName;
  fields: JsonObject;
}

export function fillProject<Value>(value: Value, projectDir: string): Value {
  return mapTexts(value, (text) => text.replaceAll(PROJECT_MARK, () => projectDir));
}

/** The event that a step describes: its own fields over a realistic sample. */
export function stepInput(written: Step, projectDir: string, cwd = projectDir): EventInput {
  const step = fillProject(written, projectDir);
  const tool = step.tool ?? (step.bash === undefined ? step.input?.tool_name : 'Bash');
  if (step.bash !== undefined && tool !== 'Bash')
    throw refuse(`bash is a call of Bash, not of ${tool}.`, 'Use tool_input.');
  const event = eventOf(step, tool !== undefined);
  const sample = sampleFields(event, projectDir, typeof tool === 'string' ? tool : undefined);
  // The session knows whether the stop before this one was blocked.
  delete sample.stop_hook_active;

  const base = step.sample === false ? {} : { permission_mode: 'default', ...sample };
  const fields = mergeDeep(base, { ...step.input, ...(step.prompt === undefined ? {} : { prompt: step.prompt }) });
  const call = toolCallIn(event, fields);
  if (call) describeCall(call, step, tool, cwd);
  else if (step.bash !== undefined || step.tool || step.tool_input)
    throw refuse(
      `${event} has no tool call, so bash, tool and tool_input do not apply.`,
      'Set its fields under input.',
    );
  if (step.prompt !== undefined && !('prompt' in sample))
    throw refuse(`${event} has no prompt.`, 'Use UserPromptSubmit, or remove prompt.');
  checkPlacement(step.input ?? {}, sample.tool_input);
  checkInput(event, fields);
  return { event, fields };
}

/** A tool's field that is set beside `tool_input` leaves the sample's value in force, so the trial would prove nothing. */
export function checkPlacement(fields: JsonObject, toolInput: unknown): void {
  const key = Object.keys(isObject(toolInput) ? toolInput : {}).find((name) => Object.hasOwn(fields, name));
  if (key === undefined) return;
  throw new HookwrightError(
    'invalid-input',
    `"${key}" is a field of the tool, not of the event.`,
    `Set tool_input.${key}.`,
  );
}

function refuse(message: string, fix: string): HookwrightError {
  return new HookwrightError('invalid-scenario', message, fix);
}

function eventOf({ event, input, prompt, tool_input }: Step, hasTool: boolean): EventName {
  if (tool_input && !hasTool) throw refuse('tool_input is given without a tool.', 'Add one, such as tool: Write.');
  const implied = hasTool ? 'PreToolUse' : prompt === undefined ? undefined : 'UserPromptSubmit';
  const name = event ?? input?.hook_event_name ?? implied;
  if (name === undefined) throw refuse('No event is named.', 'Add event, bash, tool or prompt.');
  return toEventName(name);
}

function describeCall(call: JsonObject, { bash, tool_input, sample }: Step, tool: unknown, cwd: string): void {
  if (tool !== undefined) call.tool_name = tool;
  const before = call.tool_input ?? {};
  if (!isObject(before)) return;
  call.tool_input = mergeDeep(before, { ...tool_input, ...(bash === undefined ? {} : { command: bash }) });
  if (sample !== false) makePathAbsolute(call, (path) => resolve(cwd, path));
}
