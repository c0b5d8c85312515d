import { EVENTS, type EventName } from './events.js';
import { isObject, type JsonObject } from './json.js';
import { toolFacts } from './tools.js';

/** The object that holds `tool_name` and `tool_input`: the input itself, or the first call of a batch. */
export function toolCallIn(event: EventName, fields: JsonObject): JsonObject | undefined {
  const [batched]: unknown[] = Array.isArray(fields.tool_calls) ? fields.tool_calls : [];
  if (isObject(batched)) return batched;
  return EVENTS[event].match === 'tool_name' ? fields : undefined;
}

/** Claude Code gives hooks absolute paths, and guards rely on that. The call is changed in place. */
export function makePathAbsolute({ tool_name, tool_input }: JsonObject, resolve: (path: string) => string): void {
  const subject = toolFacts(tool_name)?.subject;
  if (subject?.kind !== 'path' || !isObject(tool_input)) return;
  const path = tool_input[subject.field];
  if (typeof path === 'string' && !/^[~/]/.test(path)) tool_input[subject.field] = resolve(path);
}

/** What an event is about: the command, path or URL of a tool call, or else the prompt. */
export function subjectOf({ tool_name, tool_input, prompt }: JsonObject): string | undefined {
  if (!isObject(tool_input)) return typeof prompt === 'string' ? prompt : undefined;
  const subject = tool_input[toolFacts(tool_name)?.subject?.field ?? ''];
  return typeof subject === 'string' ? subject : JSON.stringify(tool_input);
}
