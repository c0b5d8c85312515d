import type { HostTool, ReadContext } from '../../bridge/host.js';
import type { ToolMapping } from '../../engine/turn/mapping.js';
import { isObject, type JsonObject } from '../../protocol/json.js';

/** A tool that is one of Claude Code's under another name. `fields` go from the agent's names to the hooks'. */
export function renamed(name: string, fields?: ToolMapping['fields']): HostTool {
  return { becomes: [name], mapping: () => ({ name, fields }) };
}

/** For an agent that drops the hyphens of an MCP tool's name: the spelling that the user's hooks have, if any fits. */
export function spellAsHooksDo(name: string, { mcpNames }: Pick<ReadContext, 'mcpNames'>): string {
  const folded = (text: string): string => text.replaceAll('-', '_');
  const fitting = mcpNames.filter((known) => folded(name).startsWith(folded(known)));
  const [longest = ''] = fitting.sort((a, b) => b.length - a.length);
  return longest + name.slice(longest.length);
}

export function textIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function fieldsIn(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}
