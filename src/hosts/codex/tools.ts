import type { Host, HostTool } from '../../bridge/host.js';
import { patchTool } from '../shared/patch.js';
import { fieldsIn, renamed } from '../shared/tools.js';

const PLAN: HostTool = {
  becomes: ['TodoWrite'],
  mapping: () => ({
    name: 'TodoWrite',
    input: {
      toHooks: ({ plan }) => ({
        todos: listIn(plan).map(({ step, status }) => ({ content: step, activeForm: step, status })),
      }),
      fromHooks: ({ todos }, original) => ({
        ...original,
        plan: listIn(todos).map(({ content, status }) => ({ step: content, status })),
      }),
    },
  }),
};

function listIn(value: unknown): ReturnType<typeof fieldsIn>[] {
  return Array.isArray(value) ? value.map(fieldsIn) : [];
}

export const TOOLS: Host['tools'] = {
  Bash: renamed('Bash'),
  apply_patch: patchTool('command'),
  view_image: renamed('Read', { path: 'file_path' }),
  spawn_agent: renamed('Agent', { message: 'prompt', agent_type: 'subagent_type' }),
  update_plan: PLAN,
};
