import { isObject, type JsonObject } from '../protocol/json.js';
import { toolFacts } from '../protocol/tools.js';

/** What an event is about: the command, path or URL of a tool call, or else the prompt. */
export function subjectOf({ tool_name, tool_input, prompt }: JsonObject): string | undefined {
  if (!isObject(tool_input)) return typeof prompt === 'string' ? prompt : undefined;
  const subject = tool_input[toolFacts(tool_name)?.subject?.field ?? ''];
  return typeof subject === 'string' ? subject : JSON.stringify(tool_input);
}
