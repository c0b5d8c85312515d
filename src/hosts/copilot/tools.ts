import type { Host, HostTool } from '../../bridge/host.js';
import { type JsonObject, withoutUndefined } from '../../protocol/json.js';
import { patchTool } from '../shared/patch.js';
import { converted, renamed } from '../shared/tools.js';
import { PATCH_TOOL } from './edge.js';

function shell(name: string): HostTool {
  return converted(
    name,
    ({ mode, ...rest }) => ({ ...rest, run_in_background: mode === 'async' || undefined }),
    ({ run_in_background, ...rest }) => ({ ...rest, mode: run_in_background ? 'async' : undefined }),
  );
}

/** `view_range` has the first line and the last, which is -1 for the end of the file. */
const VIEW = converted(
  'Read',
  ({ path, view_range, ...rest }) => {
    const [first, last]: number[] = Array.isArray(view_range) ? view_range : [];
    return { ...rest, file_path: path, offset: first, limit: first && last && last > 0 ? last - first + 1 : undefined };
  },
  ({ file_path, offset, limit, ...rest }) => {
    const first = Number(offset || 1);
    const range = [first, limit ? first + Number(limit) - 1 : -1];
    return { ...rest, path: file_path, view_range: offset || limit ? range : undefined };
  },
);

const TASK = converted(
  'Agent',
  ({ agent_type, mode, ...rest }) => ({
    ...rest,
    subagent_type: agent_type,
    run_in_background: mode === 'background' || undefined,
  }),
  ({ subagent_type, run_in_background, ...rest }) => ({
    // Copilot requires a name, which hooks know nothing of.
    name: subagent_type,
    ...rest,
    agent_type: subagent_type,
    mode: run_in_background ? 'background' : undefined,
  }),
);

const FETCH = converted(
  'WebFetch',
  (input) => ({ prompt: '', ...input }),
  (input) => ({ ...input, prompt: undefined }),
);

/** Copilot takes `paths`, and without them `path`. A search of several is a call for each. */
function search(name: string): HostTool {
  const pathsOf = ({ path, paths = path }: JsonObject): unknown[] =>
    Array.isArray(paths) && paths.length > 0 ? paths : [typeof paths === 'string' ? paths : path];
  const within = (input: JsonObject, path: unknown): JsonObject => ({ ...input, paths: undefined, path });
  const single = converted(
    name,
    (input) => within(input, pathsOf(input)[0]),
    ({ path, ...rest }) => ({ ...rest, paths: path }),
  );
  const calls = (input: JsonObject): { name: string; input: JsonObject }[] =>
    pathsOf(input).map((path) => ({ name, input: withoutUndefined(within(input, path)) }));
  return { ...single, mapping: (input) => (pathsOf(input).length > 1 ? { calls } : single.mapping(input)) };
}

export const TOOLS: Host['tools'] = {
  bash: shell('Bash'),
  powershell: shell('PowerShell'),
  view: VIEW,
  create: renamed('Write', { path: 'file_path', file_text: 'content' }),
  edit: renamed('Edit', { path: 'file_path', old_str: 'old_string', new_str: 'new_string' }),
  [PATCH_TOOL]: patchTool('patch'),
  grep: search('Grep'),
  rg: search('Grep'),
  glob: search('Glob'),
  web_fetch: FETCH,
  web_search: renamed('WebSearch'),
  task: TASK,
  skill: renamed('Skill'),
};
