import type { Host } from '../../bridge/host.js';
import type { JsonObject } from '../../protocol/json.js';
import { patchTool } from '../shared/patch.js';
import { converted, renamed } from '../shared/tools.js';

/** The built-in subagents that Claude Code has under other names. */
const AGENT_TYPES = [
  { own: 'general', seen: 'general-purpose' },
  { own: 'explore', seen: 'Explore' },
];

export function agentTypeForHooks(type: string): string {
  return AGENT_TYPES.find(({ own }) => own === type)?.seen ?? type;
}

/** Hooks see `workdir` as the event's `cwd`, and a rewrite must not move the command to another folder. */
const SHELL = converted(
  'Bash',
  ({ workdir: _, ...input }) => input,
  (rewritten, { workdir }) => ({ ...rewritten, workdir }),
);

/** It returns the page itself, so it has no prompt. */
const FETCH = converted(
  'WebFetch',
  (input) => ({ ...input, prompt: '' }),
  ({ prompt: _, ...input }) => input,
);

const TASK = converted(
  'Agent',
  (input) => ({ ...input, subagent_type: agentTypeForHooks(String(input.subagent_type)) }),
  ({ subagent_type: type = 'general', ...input }) => ({
    ...input,
    subagent_type: AGENT_TYPES.find(({ seen }) => seen === type)?.own ?? type,
  }),
);

const FILE = { filePath: 'file_path' };

export const TOOLS: Host['tools'] = {
  bash: SHELL,
  read: renamed('Read', FILE),
  write: renamed('Write', FILE),
  edit: renamed('Edit', { ...FILE, oldString: 'old_string', newString: 'new_string', replaceAll: 'replace_all' }),
  apply_patch: patchTool('patchText'),
  glob: renamed('Glob'),
  grep: renamed('Grep', { include: 'glob' }),
  webfetch: FETCH,
  websearch: renamed('WebSearch'),
  task: TASK,
  skill: renamed('Skill', { name: 'skill' }),
  todowrite: renamed('TodoWrite'),
  question: renamed('AskUserQuestion'),
  list_mcp_resources: renamed('ListMcpResourcesTool'),
  read_mcp_resource: renamed('ReadMcpResourceTool'),
};

/** Spells a call so that hooks read it as OpenCode will. It does the same as before. */
export function withoutAmbiguity(tool: string, input: JsonObject): JsonObject {
  if (!Object.hasOwn(TOOLS, tool)) return input;
  const plain = { ...input };
  // To OpenCode, `~` is a folder like any other.
  for (const field of ['filePath', 'path'])
    if (String(input[field]).startsWith('~')) plain[field] = `./${input[field]}`;
  if (typeof input.patchText === 'string') plain.patchText = plainPatch(input.patchText);
  return plain;
}

/** OpenCode skips an indented header, and a move that does not directly follow its update. */
function plainPatch(patch: string): string {
  const isSkipped = (line: string, previous = ''): boolean =>
    /^[\s\u0085]+\*\*\* (?:\w+ File|Move to):/.test(line) ||
    (line.startsWith('*** Move to:') && !previous.startsWith('*** Update File:'));
  return patch
    .split('\n')
    .filter((line, index, lines) => !isSkipped(line, lines[index - 1]))
    .map((line) => line.replace(/^(\*\*\* (?:\w+ File|Move to):\s*)~/, '$1./~'))
    .join('\n');
}
