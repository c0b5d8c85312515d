// Other agents give a tool's result as text. Hooks expect it in the shape that Claude Code's tool has.

import type { MappedCall, ToolMapping } from '../../engine/turn/mapping.js';
import { asText, isObject, type JsonObject, valueAt } from '../../protocol/json.js';
import { type BuiltInTool, isMcpTool, type ToolOutputs } from '../../protocol/tools.js';

const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);
const asBlocks = (text: string): [{ type: 'text'; text: string }] => [{ type: 'text', text }];

// biome-ignore format: one row a tool
const SHAPES: { [Name in BuiltInTool]?: (text: string, input: Record<string, string>) => Partial<ToolOutputs[Name]> } = {
  Bash: (stdout) => ({ stdout, stderr: '', interrupted: false }),
  Read: (content, { file_path }) => ({ type: 'text', file: { filePath: file_path, content, numLines: content.split('\n').length } }),
  Write: (_, { file_path, content }) => ({ type: 'create', filePath: file_path, content }),
  Edit: (_, { file_path, old_string, new_string }) => ({ filePath: file_path, oldString: old_string, newString: new_string }),
  Glob: (text) => ({ filenames: linesOf(text), numFiles: linesOf(text).length }),
  Grep: (content) => ({ filenames: [], numFiles: 0, content }),
  WebFetch: (result, { url }) => ({ url, code: 200, result }),
  WebSearch: (text, { query }) => ({ query, results: [text] }),
  Agent: (text) => ({ status: 'completed', content: asBlocks(text) }),
};

/** Where those shapes keep the text. */
const TEXT_FIELDS = ['file.content', 'result', 'results', 'content', 'filenames', 'text'];

export const TEXT_RESULTS: NonNullable<ToolMapping['output']> = {
  toHooks(output: unknown, { name, input }: MappedCall): unknown {
    const text = asText(output);
    if (isMcpTool(name)) return asBlocks(text);
    const shape = Object.hasOwn(SHAPES, name) ? SHAPES[name as BuiltInTool] : undefined;
    return shape ? shape(text, input as Record<string, string>) : text;
  },
  fromHooks: textOf,
};

function textOf(response: unknown): string {
  if (Array.isArray(response)) return response.map(textOf).join('\n');
  if (!isObject(response)) return asText(response);
  if ('stdout' in response) return outputOfCommand(response);
  const part = TEXT_FIELDS.map((path) => valueAt(response, path)).find((value) => value !== undefined);
  return part === undefined ? asText(response) : textOf(part);
}

function outputOfCommand({ stdout, stderr }: JsonObject): string {
  return [stdout, stderr].filter(Boolean).map(asText).join('\n');
}
